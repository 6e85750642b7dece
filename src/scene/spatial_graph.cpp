#include "scene/spatial_graph.hpp"

#include <algorithm>
#include <utility>

#include "scene/box_search.hpp"

namespace maquette::detail {
namespace {

/// Fewer loose leaves than this cost next to nothing, in time or in memory.
constexpr std::size_t FewLeaves = 256;
constexpr std::size_t MostSweptInAFrame = 2048;
constexpr std::size_t MostReturnedInAFrame = 256;
/// Room for loose leaves is given back when it has gone unused for this long.
constexpr std::uint16_t FramesToTrim = 512;

template <typename T>
void SetCapacity(std::vector<T>& items, std::size_t capacity) {
    std::vector<T> moved;
    moved.reserve(capacity);
    moved.assign(items.begin(), items.end());
    items = std::move(moved);
}

}  // namespace

void SpatialGraph::Remove(Leaf leaf) {
    if (leaf >= places_.size() || places_[leaf] == Absent) return;
    if (IsLoose(places_[leaf])) {
        RemoveLoose(ToLooseIndex(places_[leaf]));
    } else {
        RemoveFromTree(places_[leaf]);
    }
    places_[leaf] = Absent;
    --count_;
}

BoundingBox SpatialGraph::GetBounds(Leaf leaf) const {
    const std::uint32_t place = places_[leaf];
    return (IsLoose(place) ? GetLoose(ToLooseIndex(place)) : tree_.Get(place)).Box;
}

void SpatialGraph::Settle() {
    // A level that has just been loaded, as against particles that come and go all the time.
    const bool isFlooded = added_ > std::max({FewLeaves, count_ / 4, 4 * addedBefore_});
    const bool isDeserted = tree_.GetRoom() > 4 * (count_ + 4 * FewLeaves);
    addedBefore_ = std::exchange(added_, 0);
    if (isFlooded || isDeserted) Rebuild();
    tree_.Reserve(count_);
    if (loosenedSinceSort_ > places_.size() / 8 + FewLeaves) SortLoose();

    mostLoose_ = std::max(mostLoose_, lastMoves_.size());
    ReturnRestingLeaves();
    if (++frame_ % FramesToTrim != 0) return;
    if (lastMoves_.capacity() > 4 * mostLoose_ + count_ / 16 + 2 * FewLeaves) FitLoose(2 * mostLoose_);
    mostLoose_ = 0;
}

std::size_t SpatialGraph::Cull(const ViewVolume& volume, std::vector<Leaf>& found) const {
    return SearchBoxes(tree_, loose_, volume, found);
}

std::size_t SpatialGraph::FindOverlapping(const BoundingBox& box, std::vector<Leaf>& found) const {
    return SearchBoxes(tree_, loose_, box, found);
}

std::size_t SpatialGraph::FindAlong(const BoxRay& ray, std::vector<Leaf>& found) const {
    return SearchBoxes(tree_, loose_, ray, found);
}

std::size_t SpatialGraph::CountBytes() const {
    return tree_.CountBytes() + places_.capacity() * sizeof(std::uint32_t) + loose_.capacity() * sizeof(BoxBlock) +
           lastMoves_.capacity() * sizeof(std::uint16_t);
}

void SpatialGraph::SetLoose(Leaf leaf, const BoundingBox& bounds) {
    if (leaf >= places_.size()) {
        if (leaf >= places_.capacity()) places_.reserve(leaf + leaf / std::size_t{4} + FewLeaves);
        places_.resize(leaf + std::size_t{1}, Absent);
    }
    if (places_[leaf] == Absent) {
        ++count_;
        ++added_;
    } else if (tree_.Get(places_[leaf]).Box == bounds) {
        return;
    } else {
        RemoveFromTree(places_[leaf]);
    }
    AddLoose({bounds, leaf}, frame_);
}

NumberedBox SpatialGraph::GetLoose(std::uint32_t index) const {
    const BoxBlock& block = loose_[index / BoxBlock::Width];
    return {block.Get(index % BoxBlock::Width), block.Ids[index % BoxBlock::Width]};
}

void SpatialGraph::PutLoose(std::uint32_t index, const NumberedBox& leaf, std::uint16_t lastMove) {
    loose_[index / BoxBlock::Width].Set(index % BoxBlock::Width, leaf.Box);
    loose_[index / BoxBlock::Width].Ids[index % BoxBlock::Width] = leaf.Id;
    lastMoves_[index] = lastMove;
    places_[leaf.Id] = LooseBit + index;
}

void SpatialGraph::AddLoose(const NumberedBox& leaf, std::uint16_t lastMove) {
    const auto index = static_cast<std::uint32_t>(lastMoves_.size());
    if (index == lastMoves_.capacity()) FitLoose(std::min(std::size_t{2} * index, count_ + count_ / 2));
    if (index % BoxBlock::Width == 0) loose_.emplace_back();
    lastMoves_.emplace_back();
    PutLoose(index, leaf, lastMove);
    ++loosenedSinceSort_;
}

void SpatialGraph::RemoveLoose(std::uint32_t index) {
    const auto last = static_cast<std::uint32_t>(lastMoves_.size() - 1);
    PutLoose(index, GetLoose(last), lastMoves_[last]);
    loose_.back().Set(last % BoxBlock::Width, EmptyBox);
    if (last % BoxBlock::Width == 0) loose_.pop_back();
    lastMoves_.pop_back();
}

void SpatialGraph::RemoveFromTree(BoxTree::Place place) {
    tree_.Remove(place, places_);
    // The last few of a node come loose too, and soon find fuller nodes.
    const BoxTree::Place first = place - place % BoxBlock::Width;
    for (std::uint32_t lane = tree_.CountStragglers(place); lane-- > 0;) {
        AddLoose(tree_.Get(first + lane), static_cast<std::uint16_t>(frame_ - FramesToRest));
        tree_.Remove(first + lane, places_);
    }
}

void SpatialGraph::Rebuild() {
    std::vector<NumberedBox> leaves;
    leaves.reserve(count_);
    for (Leaf leaf = 0; leaf < places_.size(); ++leaf) {
        if (places_[leaf] != Absent) leaves.push_back({GetBounds(leaf), leaf});
    }
    const auto firstRefused = std::partition(leaves.begin(), leaves.end(),
                                             [](const NumberedBox& leaf) { return BoxTree::Accepts(leaf.Box); });
    const std::span<const NumberedBox> refused(firstRefused, leaves.end());
    tree_ = BoxTree({leaves.begin(), firstRefused}, count_, places_);
    loose_.clear();
    lastMoves_.clear();
    FitLoose(refused.size());
    for (const NumberedBox& leaf : refused) AddLoose(leaf, frame_);
}

/// A box lies across six cache lines. Programs tend to move objects in the order in which they made them, and in that
/// order sixteen boxes share those lines.
void SpatialGraph::SortLoose() {
    std::uint32_t next = 0;
    for (const std::uint32_t place : places_) {
        if (!IsLoose(place)) continue;
        const std::uint32_t index = ToLooseIndex(place);
        const NumberedBox displaced = GetLoose(next);
        const std::uint16_t itsLastMove = lastMoves_[next];
        PutLoose(next++, GetLoose(index), lastMoves_[index]);
        PutLoose(index, displaced, itsLastMove);
    }
    loosenedSinceSort_ = 0;
}

void SpatialGraph::ReturnRestingLeaves() {
    std::size_t returned = 0;
    std::size_t turns = std::min(lastMoves_.size(), MostSweptInAFrame);
    for (; turns > 0 && returned < MostReturnedInAFrame; --turns) {
        if (sweep_ >= lastMoves_.size()) sweep_ = 0;
        const bool rests = static_cast<std::uint16_t>(frame_ - lastMoves_[sweep_]) >= FramesToRest;
        if (rests && BoxTree::Accepts(GetLoose(sweep_).Box)) {
            const NumberedBox leaf = GetLoose(sweep_);
            RemoveLoose(sweep_);
            tree_.Insert(leaf, places_);
            ++returned;
        } else {
            ++sweep_;
        }
    }
}

void SpatialGraph::FitLoose(std::size_t count) {
    const std::size_t blocks = (count + count_ / 16 + FewLeaves) / BoxBlock::Width;
    SetCapacity(loose_, blocks);
    SetCapacity(lastMoves_, blocks * BoxBlock::Width);
}

}  // namespace maquette::detail
