#pragma once

#include <span>
#include <vector>

#include "asset/part_surface.hpp"

namespace maquette::levels {

/// Lengths in mesh space, over a part's vertices.
struct Stray {
    float Largest = 0;
    float Mean = 0;
};

/// Measures how far a level strays from its part.
///
/// The simplifier sees only positions, and would call two triangles a perfect stand-in for a flat sheet that a morph
/// target or a skin is about to bend. So each vertex is matched with the nearest point of the level, and the two are
/// compared in every shape that the part takes, and in what is painted on them.
class LevelGauge {
public:
    /// `poses` are further places for the surface's vertices.
    LevelGauge(const PartSurface& surface, std::vector<std::vector<Vector3>> poses);

    /// `level` is a triangle list over the surface's vertices.
    Stray Measure(std::span<const std::uint32_t> level) const;

private:
    struct Match;
    class Matcher;

    float MeasureMatch(const Match& match) const;
    float MeasurePaint(const Match& match) const;

    const PartSurface& surface_;
    std::vector<std::vector<Vector3>> poses_;
    std::vector<std::uint32_t> corners_;  // Over SmoothTwins, so that they join wherever the texture does.
    NumberLists cornersOfVertex_;
    std::vector<Vector4> coordinates_;
    float lengthPerCoordinate_ = 0;
    std::vector<Vector4> colors_;
};

}  // namespace maquette::levels
