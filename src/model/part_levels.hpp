#pragma once

#include <span>
#include <vector>

#include "model/part_geometry.hpp"

namespace maquette::detail {

/// The levels of detail of a part, as they stand.
class PartLevels {
public:
    struct Level {
        PartGeometry Geometry;  ///< With the part's morph targets and samplers, and no levels of its own.
        float Error = 0;        ///< A length in mesh space.
    };

    /// At least one and at most 32, finest first. The errors never fall. One may have no primitives.
    std::span<const Level> Get() const { return levels_; }

private:
    std::vector<Level> levels_;
};

}  // namespace maquette::detail
