// How an ObjectStore takes transforms and links to worlds, and those to the spatial graph.

#include <fmt/core.h>

#include "animation/affine_checks.hpp"
#include "scene/object_store.hpp"

namespace maquette::detail {

const AffineMatrix& ObjectStore::GetTransform(std::uint32_t slot) const {
    const std::uint32_t node = extras_[slot].Node;
    return node != NoIndex ? tree_[node].Transform : rows_[slot].World;
}

void ObjectStore::SetTransform(std::uint32_t slot, const AffineMatrix& transform) {
    if (const std::uint32_t node = extras_[slot].Node; node != NoIndex) {
        Unsettle(slot);
        tree_.SetTransform(node, transform);
        return;
    }
    rows_[slot].World = transform;
    Refit(slot);
}

std::uint32_t ObjectStore::GetParent(std::uint32_t slot) const {
    const std::uint32_t node = extras_[slot].Node;
    return node != NoIndex && tree_[node].Parent != NoIndex ? tree_[tree_[node].Parent].Slot : NoIndex;
}

int ObjectStore::GetParentBone(std::uint32_t slot) const {
    const std::uint32_t node = extras_[slot].Node;
    return node != NoIndex ? tree_[node].ParentBone : -1;
}

std::vector<std::uint32_t> ObjectStore::GetChildren(std::uint32_t slot) const {
    std::vector<std::uint32_t> children;
    if (extras_[slot].Node == NoIndex) return children;
    for (std::uint32_t node = tree_[extras_[slot].Node].FirstChild; node != NoIndex; node = tree_[node].Next) {
        children.push_back(tree_[node].Slot);
    }
    return children;
}

void ObjectStore::Attach(std::uint32_t slot, std::uint32_t parent, int bone) {
    const std::uint32_t node = Link(slot);
    const std::uint32_t parentNode = Link(parent);
    if (tree_.IsWithin(parentNode, node)) {
        throw ArgumentException(fmt::format("Hanging {} from {} would make a cycle.", Describe(slot),
                                            slot == parent ? "itself" : Describe(parent)));
    }
    Unsettle(slot);
    tree_.Attach(node, parentNode, bone);
}

void ObjectStore::Detach(std::uint32_t slot) {
    if (GetParent(slot) == NoIndex) return;
    Settle(slot);
    if (!CanPlace(rows_[slot].World.ToMatrix())) {
        throw InvalidOperationException(
            fmt::format("The world of {} has overflowed, so it cannot be left there.", Describe(slot)));
    }
    SetTransform(slot, rows_[slot].World);
    tree_.Detach(extras_[slot].Node);
}

AffineMatrix ObjectStore::GetParentWorld(std::uint32_t slot) {
    const std::uint32_t parent = GetParent(slot);
    const int bone = GetParentBone(slot);
    if (bone < 0) return rows_[parent].World;
    return Pose(parent).Bones[GetPoseIndex(parent, bone)] * rows_[parent].World;
}

void ObjectStore::SetHidden(std::uint32_t slot, bool hidden) {
    if (hidden != extras_[slot].Hidden) Unsettle(slot);
    extras_[slot].Hidden = hidden;
}

void ObjectStore::SetLeafHidden(Leaf leaf, bool hidden) {
    if (hidden != leaves_[leaf].Hidden) Unsettle(leafSlots_[leaf]);
    leaves_[leaf].Hidden = hidden;
    if (hidden) rows_[leafSlots_[leaf]].HasHiddenMeshes = true;
}

void ObjectStore::Settle() {
    UpdateChangingMeshes();
    PrepareUnsettled();
    for (const std::uint32_t slot : unsettled_) {
        if (extras_[slot].Unsettled) Settle(slot);
    }
    for (const std::uint32_t slot : unsettled_) extras_[slot].Listed = false;
    unsettled_.clear();
}

void ObjectStore::Settle(std::uint32_t slot) {
    if (unsettledCount_ == 0) return;
    if (extras_[slot].Node == NoIndex) {
        if (extras_[slot].Unsettled) Place(slot);
        return;
    }
    std::uint32_t highest = NoIndex;
    for (std::uint32_t node = extras_[slot].Node; node != NoIndex; node = tree_[node].Parent) {
        if (extras_[tree_[node].Slot].Unsettled) highest = node;
    }
    for (std::uint32_t node = highest; node != NoIndex; node = tree_.GetNextWithin(node, highest)) {
        Place(tree_[node].Slot);
    }
}

void ObjectStore::BeginFrame() {
    Settle();
    graph_.Settle();
    appearances_.Settle();
}

std::uint32_t ObjectStore::Link(std::uint32_t slot) {
    Extra& extra = extras_[slot];
    if (extra.Node == NoIndex) extra.Node = tree_.Add(slot, rows_[slot].World);
    rows_[slot].IsLinked = true;
    return extra.Node;
}

bool ObjectStore::CarriesOnBones(std::uint32_t slot) const {
    return extras_[slot].Node != NoIndex && tree_[extras_[slot].Node].ChildrenOnBones > 0;
}

void ObjectStore::Unsettle(std::uint32_t slot) {
    Extra& extra = extras_[slot];
    if (extra.Unsettled) return;
    if (!extra.Listed) unsettled_.push_back(slot);
    extra.Listed = extra.Unsettled = true;
    ++unsettledCount_;
}

/// Its parent must be settled.
void ObjectStore::Place(std::uint32_t slot) {
    Row& row = rows_[slot];
    row.Unseen = extras_[slot].Hidden;
    if (const std::uint32_t parent = GetParent(slot); parent != NoIndex) {
        rows_[slot].World = GetTransform(slot) * GetParentWorld(slot);
        const int bone = GetParentBone(slot);
        const bool onHiddenBone = bone >= 0 && GetPose(parent).IsHidden(GetPoseIndex(parent, bone));
        if (rows_[parent].Unseen || onHiddenBone) row.Unseen = true;
    } else {
        rows_[slot].World = GetTransform(slot);
    }
    if (row.IsAnimated) GetAnimated(slot).UpdateReach();
    Refit(slot);
    if (std::exchange(extras_[slot].Unsettled, false)) --unsettledCount_;
}

void ObjectStore::Refit(std::uint32_t slot) {
    const Row& row = rows_[slot];
    const std::vector<BoundingBox>& boxes =
        row.IsAnimated ? GetAnimated(slot).Reach : species_[row.Species].RestPose->MeshBounds;
    const WideMatrix world = WideMatrix::Load(row.World);
    Leaf leaf = row.FirstLeaf;
    for (const BoundingBox& box : boxes) {
        if (!row.Unseen && !leaves_[leaf].Hidden && !IsEmpty(box)) {
            graph_.Set(leaf, world.Transform(box));
        } else {
            graph_.Remove(leaf);
        }
        ++leaf;
    }
}

void ObjectStore::UpdateChangingMeshes() {
    for (const std::uint32_t index : species_.GetChanging()) {
        if (!species_.UpdateMeshes(index, time_)) continue;
        for (const std::uint32_t slot : species_[index].Members) {
            if (IsAnimated(slot)) NoteAnimatorChange(slot);
            Unsettle(slot);
        }
    }
}

}  // namespace maquette::detail
