#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "maquette/math/bounding_box.hpp"
#include "scene/box_ray.hpp"
#include "scene/box_tree.hpp"
#include "scene/view_volume.hpp"

namespace maquette::detail {

/// Finds meshes by where they are. Those that keep still are in a tree: they cost nothing from frame to frame, and are
/// found in less than linear time. Those that move are loose, in a flat array that every search scans.
class SpatialGraph {
public:
    /// A small number that the caller chooses, and may use again after Remove.
    using Leaf = std::uint32_t;

    /// A loose leaf returns to the tree once it has kept still through this many calls of Settle.
    static constexpr std::uint16_t FramesToRest = 30;

    /// Adds the leaf, or moves it. The box is not empty, but overflow may have left it infinite or NaN.
    void Set(Leaf leaf, const BoundingBox& bounds) {
        if (!TryMove(leaf, bounds)) SetLoose(leaf, bounds);
    }
    /// Set, if the leaf is loose. Returns whether it is.
    bool TryMove(Leaf leaf, const BoundingBox& bounds) {
        if (leaf >= places_.size() || !IsLoose(places_[leaf])) return false;
        const std::uint32_t index = ToLooseIndex(places_[leaf]);
        loose_[index / BoxBlock::Width].Set(index % BoxBlock::Width, bounds);
        lastMoves_[index] = frame_;
        return true;
    }
    /// Does nothing to a leaf that is not in the graph.
    void Remove(Leaf leaf);
    /// Of a leaf that is in the graph.
    BoundingBox GetBounds(Leaf leaf) const;

    /// Call it once a frame. It reorganises the graph for speed: searches are right without it. Its work is bounded,
    /// unless much of the graph has just come or gone.
    void Settle();

    // These append to `found`, in no set order, and return how many boxes they tested.

    /// The leaves whose boxes ViewVolume::MaySee accepts.
    std::size_t Cull(const ViewVolume& volume, std::vector<Leaf>& found) const;
    /// A NaN in a leaf's box sets no limit.
    std::size_t FindOverlapping(const BoundingBox& box, std::vector<Leaf>& found) const;
    /// The leaves whose boxes BoxRay::Enter accepts.
    std::size_t FindAlong(const BoxRay& ray, std::vector<Leaf>& found) const;

    /// All the memory that it holds, used or not.
    std::size_t CountBytes() const;

private:
    // A place is Absent, or a BoxTree::Place, or LooseBit with an index among the loose leaves.
    static constexpr std::uint32_t LooseBit = 1U << 31;
    static constexpr std::uint32_t Absent = LooseBit - 1;

    static bool IsLoose(std::uint32_t place) { return place >= LooseBit; }
    static std::uint32_t ToLooseIndex(std::uint32_t place) { return place - LooseBit; }

    /// For a leaf that is absent or in the tree.
    void SetLoose(Leaf leaf, const BoundingBox& bounds);
    NumberedBox GetLoose(std::uint32_t index) const;
    void PutLoose(std::uint32_t index, const NumberedBox& leaf, std::uint16_t lastMove);
    void AddLoose(const NumberedBox& leaf, std::uint16_t lastMove);
    void RemoveLoose(std::uint32_t index);
    void RemoveFromTree(BoxTree::Place place);
    void Rebuild();
    void SortLoose();
    void ReturnRestingLeaves();
    /// Leaves room for `count` loose leaves, and for a few of the rest to start moving.
    void FitLoose(std::size_t count);

    std::vector<std::uint32_t> places_;  // By leaf.
    BoxTree tree_;
    std::vector<BoxBlock> loose_;
    std::vector<std::uint16_t> lastMoves_;  // The frame, for each loose leaf.
    std::uint16_t frame_ = 0;               // It wraps, which can only make a leaf wait a little longer.
    std::uint32_t sweep_ = 0;               // The next loose leaf to be asked whether it rests.
    std::size_t count_ = 0;
    std::size_t added_ = 0;  // In this frame.
    std::size_t addedBefore_ = 0;
    std::size_t loosenedSinceSort_ = 0;
    std::size_t mostLoose_ = 0;  // Of late.
};

}  // namespace maquette::detail
