#pragma once

#include <cstdint>
#include <vector>

#include "asset/level_gauge.hpp"

namespace maquette::levels {

struct SimplifiedLevel {
    std::vector<std::uint32_t> Indices;  ///< A triangle list, as the part's own indices count.
    float Error = 0;
    float MeanError = 0;
};

/// Up to `count` levels, each with about half the triangles of the one before and at most three quarters. The errors
/// never fall. `keepsBorders` is for a part whose open edges meet another part's.
std::vector<SimplifiedLevel> SimplifyPart(const PartSurface& surface, const LevelGauge& gauge, int count,
                                          bool keepsBorders);

}  // namespace maquette::levels
