#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "maquette/math/vector3.hpp"

namespace maquette::modeling::gallery {

enum class Backdrop : std::uint8_t { None, Plain, Checks };

struct Lamp {
    std::string Json;  ///< A light of KHR_lights_punctual.
    Vector3 Position;
    Vector3 Target;
};

/// One picture: three finials in a row, which differ in one feature.
struct Exhibit {
    std::string Name;
    /// The JSON members of each one's material, from the left. Texture 0 is the arrow.
    std::array<std::string, 3> Materials;
    gallery::Backdrop Backdrop = gallery::Backdrop::None;
    std::vector<Lamp> Lamps;
};

/// The distance between the finials. The middle one stands at the origin.
inline constexpr float Spacing = 2.3F;

std::vector<Exhibit> MakeExhibits();

}  // namespace maquette::modeling::gallery
