#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "maquette/asset/vertex_format.hpp"

namespace maquette::fx::shader {

/// In capitals, and with one name for each meaning: SV_Position is POSITION 0, and SV_Target1 is COLOR 1.
struct Semantic {
    std::string Name;
    int Index = 0;

    auto operator<=>(const Semantic&) const = default;
};

Semantic ParseSemantic(std::string_view text);
/// Whether it ends in _centroid.
bool IsCentroid(std::string_view text);
std::string ToString(const Semantic& semantic);

/// The vertex element that it names, if it is one of XNA's.
std::optional<VertexElementUsage> FindUsage(const Semantic& semantic);

}  // namespace maquette::fx::shader
