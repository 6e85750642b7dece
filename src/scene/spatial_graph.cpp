#include "scene/spatial_graph.hpp"

namespace maquette::detail {

void SpatialGraph::Set(Leaf leaf, const BoundingBox& bounds) {
    if (leaf >= boxes_.size()) boxes_.resize(leaf + std::size_t{1}, EmptyBox);
    boxes_[leaf] = bounds;
}

void SpatialGraph::Remove(Leaf leaf) {
    if (leaf < boxes_.size()) boxes_[leaf] = EmptyBox;
}

BoundingBox SpatialGraph::GetBounds(Leaf leaf) const { return boxes_[leaf]; }

void SpatialGraph::Settle() {}

void SpatialGraph::Cull(const ViewVolume& volume, std::vector<Leaf>& found) const {
    for (Leaf leaf = 0; leaf < boxes_.size(); ++leaf) {
        if (volume.MaySee(boxes_[leaf])) found.push_back(leaf);
    }
}

void SpatialGraph::FindOverlapping(const BoundingBox& box, std::vector<Leaf>& found) const {
    for (Leaf leaf = 0; leaf < boxes_.size(); ++leaf) {
        if (!IsEmpty(boxes_[leaf]) && box.Intersects(boxes_[leaf])) found.push_back(leaf);
    }
}

}  // namespace maquette::detail
