#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/ray.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// Finds meshes by where they are. Those that keep still cost nothing from frame to frame, and are found in less than
/// linear time.
class SpatialGraph {
public:
    /// A small number that the caller chooses, and may use again after Remove.
    using Leaf = std::uint32_t;

    /// Adds the leaf, or moves it. The box is not empty, but overflow may have left it infinite or NaN.
    void Set(Leaf leaf, const BoundingBox& bounds);
    /// Does nothing to a leaf that is not in the graph.
    void Remove(Leaf leaf);
    /// Of a leaf that is in the graph.
    BoundingBox GetBounds(Leaf leaf) const;

    /// Call it once a frame. It reorganises the graph for speed: searches are right without it.
    void Settle();

    // These append to `found`, in no set order.

    /// The leaves whose boxes ViewVolume::MaySee accepts.
    void Cull(const ViewVolume& volume, std::vector<Leaf>& found) const;
    void FindOverlapping(const BoundingBox& box, std::vector<Leaf>& found) const;

private:
    std::vector<BoundingBox> boxes_;
};

}  // namespace maquette::detail
