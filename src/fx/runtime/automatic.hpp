#pragma once

// Which parameters the renderer fills, and with what.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "fx/compiled_effect.hpp"
#include "maquette/asset/material_data.hpp"

namespace maquette::fx {

enum class AutomaticKind : std::uint8_t {
    None,
    Transform,
    InstanceTransforms,
    Bones,
    Map,
    HasMap,
    CameraPosition,
    Time,
    ViewportSize,
    VertexCount,
    DiffuseColor,
    EmissiveColor,
    SpecularColor,
    SpecularPower,
    Alpha,
    AlphaCutoff,
    BaseColor,
    Metallic,
    Roughness,
    Tint,
};

// A map is a PbrMap or one of these.
inline constexpr std::size_t SecondMap = PbrMapCount;
inline constexpr std::size_t ReflectedMap = PbrMapCount + 1;

struct Automatic {
    AutomaticKind Kind = AutomaticKind::None;
    /// Which of World, View and Projection a Transform is the product of.
    std::array<bool, 3> Factors{};
    bool Inverse = false;
    bool Transpose = false;
    std::size_t Map = 0;

    bool operator==(const Automatic&) const = default;
};

/// By its semantic, or else by its name. Either counts only if the parameter's type suits it.
Automatic FindAutomatic(const Parameter& parameter);

/// Its usual spelling, or empty.
std::string GetName(const Automatic& automatic);

}  // namespace maquette::fx
