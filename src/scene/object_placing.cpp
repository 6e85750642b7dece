// How an ObjectStore takes transforms and links to worlds, and those to the spatial graph.

#include <fmt/core.h>

#include "scene/object_store.hpp"

namespace maquette::detail {

const AffineMatrix& ObjectStore::GetTransform(std::uint32_t slot) const {
    const std::uint32_t node = rows_[slot].Node;
    return node != NoIndex ? tree_[node].Transform : worlds_[slot];
}

void ObjectStore::SetTransform(std::uint32_t slot, const AffineMatrix& transform) {
    if (const std::uint32_t node = rows_[slot].Node; node != NoIndex) {
        Unsettle(slot);
        tree_.SetTransform(node, transform);
        return;
    }
    worlds_[slot] = transform;
    Refit(slot);
}

std::uint32_t ObjectStore::GetParent(std::uint32_t slot) const {
    const std::uint32_t node = rows_[slot].Node;
    return node != NoIndex && tree_[node].Parent != NoIndex ? tree_[tree_[node].Parent].Slot : NoIndex;
}

int ObjectStore::GetParentBone(std::uint32_t slot) const {
    const std::uint32_t node = rows_[slot].Node;
    return node != NoIndex ? tree_[node].ParentBone : -1;
}

std::vector<std::uint32_t> ObjectStore::GetChildren(std::uint32_t slot) const {
    std::vector<std::uint32_t> children;
    if (rows_[slot].Node == NoIndex) return children;
    for (std::uint32_t node = tree_[rows_[slot].Node].FirstChild; node != NoIndex; node = tree_[node].Next) {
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
    SetTransform(slot, worlds_[slot]);
    tree_.Detach(rows_[slot].Node);
}

AffineMatrix ObjectStore::GetParentWorld(std::uint32_t slot) {
    const std::uint32_t parent = GetParent(slot);
    const int bone = GetParentBone(slot);
    if (bone < 0) return worlds_[parent];
    return Pose(parent).Bones[GetPoseIndex(parent, bone)] * worlds_[parent];
}

void ObjectStore::SetHidden(std::uint32_t slot, bool hidden) {
    if (hidden != rows_[slot].Hidden) Unsettle(slot);
    rows_[slot].Hidden = hidden;
}

void ObjectStore::SetLeafHidden(Leaf leaf, bool hidden) {
    if (hidden != leaves_[leaf].Hidden) Unsettle(leaves_[leaf].Slot);
    leaves_[leaf].Hidden = hidden;
}

void ObjectStore::Settle() {
    UpdateChangingMeshes();
    PrepareUnsettled();
    for (const std::uint32_t slot : unsettled_) {
        if (rows_[slot].Unsettled) Settle(slot);
    }
    for (const std::uint32_t slot : unsettled_) rows_[slot].Listed = false;
    unsettled_.clear();
}

void ObjectStore::Settle(std::uint32_t slot) {
    if (unsettledCount_ == 0) return;
    if (rows_[slot].Node == NoIndex) {
        if (rows_[slot].Unsettled) Place(slot);
        return;
    }
    std::uint32_t highest = NoIndex;
    for (std::uint32_t node = rows_[slot].Node; node != NoIndex; node = tree_[node].Parent) {
        if (rows_[tree_[node].Slot].Unsettled) highest = node;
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
    Row& row = rows_[slot];
    if (row.Node == NoIndex) row.Node = tree_.Add(slot, worlds_[slot]);
    return row.Node;
}

bool ObjectStore::CarriesOnBones(std::uint32_t slot) const {
    return rows_[slot].Node != NoIndex && tree_[rows_[slot].Node].ChildrenOnBones > 0;
}

void ObjectStore::Unsettle(std::uint32_t slot) {
    Row& row = rows_[slot];
    if (row.Unsettled) return;
    if (!row.Listed) unsettled_.push_back(slot);
    row.Listed = row.Unsettled = true;
    ++unsettledCount_;
}

/// Its parent must be settled.
void ObjectStore::Place(std::uint32_t slot) {
    Row& row = rows_[slot];
    row.Shown = !row.Hidden;
    if (const std::uint32_t parent = GetParent(slot); parent != NoIndex) {
        worlds_[slot] = GetTransform(slot) * GetParentWorld(slot);
        const int bone = GetParentBone(slot);
        const bool onHiddenBone = bone >= 0 && GetPose(parent).IsHidden(GetPoseIndex(parent, bone));
        if (!rows_[parent].Shown || onHiddenBone) row.Shown = false;
    } else {
        worlds_[slot] = GetTransform(slot);
    }
    if (row.Animated != NoIndex) animated_[row.Animated]->UpdateReach();
    Refit(slot);
    if (std::exchange(row.Unsettled, false)) --unsettledCount_;
}

void ObjectStore::Refit(std::uint32_t slot) {
    const Row& row = rows_[slot];
    const std::vector<BoundingBox>& boxes =
        row.Animated != NoIndex ? animated_[row.Animated]->Reach : species_[row.Species].RestPose->MeshBounds;
    Leaf leaf = row.FirstLeaf;
    for (const BoundingBox& box : boxes) {
        if (row.Shown && !leaves_[leaf].Hidden && !IsEmpty(box)) {
            graph_.Set(leaf, worlds_[slot].Transform(box));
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
