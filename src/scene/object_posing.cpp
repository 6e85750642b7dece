// How an ObjectStore advances clips, and poses the objects that something needs.

#include "scene/object_store.hpp"

namespace maquette::detail {
namespace {

constexpr std::size_t PosesPerTask = 32;
constexpr std::size_t ClocksPerTask = 1024;
constexpr std::size_t ReachesPerTask = 256;

}  // namespace

const Animator* ObjectStore::FindAnimator(std::uint32_t slot) const {
    return IsAnimated(slot) ? &GetAnimated(slot).Animator : nullptr;
}

std::shared_ptr<Animator> ObjectStore::ShareAnimator(std::uint32_t slot) {
    std::uint32_t& index = extras_[slot].Animated;
    if (index == NoIndex) {
        Unsettle(slot);
        animated_.push_back(std::make_shared<AnimatedObject>(GetBlueprint(slot), slot));
        index = static_cast<std::uint32_t>(animated_.size() - 1);
        rows_[slot].IsAnimated = true;
    }
    return {animated_[index], &animated_[index]->Animator};
}

void ObjectStore::NoteAnimatorChange(std::uint32_t slot) {
    AnimatedObject& animated = GetAnimated(slot);
    animated.PoseIsStale = animated.ReachIsStale = true;
    Unsettle(slot);
}

void ObjectStore::Advance(float seconds, std::vector<std::uint32_t>& withEvents) {
    hasNews_.resize(animated_.size());
    executor_->ParallelFor(animated_.size(), ClocksPerTask, [this, seconds](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
            AnimatedObject& animated = *animated_[index];
            Animator& animator = animated.Animator;
            const bool changes = seconds > 0 && animator.IsChanging();
            animator.Advance(seconds);
            if (changes) animated.PoseIsStale = true;
            const bool moves = changes && (animator.HasRootMotion() || CarriesOnBones(animated.Slot));
            hasNews_[index] = moves || !animator.GetEvents().empty() ? 1 : 0;
        }
    });
    time_ += seconds;

    for (std::size_t index = 0; index < animated_.size(); ++index) {
        if (hasNews_[index] == 0) continue;
        const Animator& animator = animated_[index]->Animator;
        const std::uint32_t slot = animated_[index]->Slot;
        if (!animator.GetEvents().empty()) withEvents.push_back(slot);
        if (CarriesOnBones(slot)) Unsettle(slot);
        if (animator.HasRootMotion()) {
            SetTransform(slot, AffineMatrix::FromMatrix(animator.GetRootMotion()) * GetTransform(slot));
        }
    }
}

const ModelPose& ObjectStore::Pose(std::uint32_t slot) {
    if (IsAnimated(slot) && GetAnimated(slot).PoseIsStale) {
        GetAnimated(slot).UpdatePose();
        ++poseCount_;
    }
    return GetPose(slot);
}

void ObjectStore::PoseOwners(std::span<const Leaf> leaves) {
    if (animated_.empty()) return;
    toPose_.clear();
    std::uint32_t previous = NoIndex;
    for (const Leaf leaf : leaves) {
        const std::uint32_t slot = leafSlots_[leaf];
        if (std::exchange(previous, slot) != slot) ListIfStale(slot);
    }
    PoseListed();
}

void ObjectStore::PoseLightCarriers() {
    toPose_.clear();
    for (const std::uint32_t slot : lightCarriers_) {
        if (IsShown(slot)) ListIfStale(slot);
    }
    PoseListed();
}

BoundingBox ObjectStore::FindMeshBounds(std::uint32_t slot, std::uint32_t mesh) {
    if (species_[rows_[slot].Species].ChangingPose) UpdateChangingMeshes();
    Settle(slot);
    if (!IsShown(slot) || IsLeafHidden(GetFirstLeaf(slot) + mesh)) return EmptyBox;
    const BoundingBox& box = Pose(slot).MeshBounds[mesh];
    return IsEmpty(box) ? EmptyBox : rows_[slot].World.Transform(box);
}

void ObjectStore::ListIfStale(std::uint32_t slot) {
    if (IsAnimated(slot) && GetAnimated(slot).PoseIsStale) toPose_.push_back(&GetAnimated(slot));
}

void ObjectStore::PoseListed() {
    executor_->ParallelFor(toPose_.size(), PosesPerTask, [this](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index) {
            if (index + 1 < last) __builtin_prefetch(toPose_[index + 1]);
            toPose_[index]->UpdatePose();
        }
    });
    poseCount_ += toPose_.size();
}

/// Does in parallel what placing the unsettled objects would do one by one.
void ObjectStore::PrepareUnsettled() {
    if (animated_.empty() || unsettled_.empty()) return;
    executor_->ParallelFor(unsettled_.size(), ReachesPerTask, [this](std::size_t first, std::size_t last) {
        for (const std::uint32_t slot : std::span(unsettled_).subspan(first, last - first)) {
            if (IsAnimated(slot)) GetAnimated(slot).UpdateReach();
        }
    });
    toPose_.clear();
    for (const std::uint32_t slot : unsettled_) {
        if (CarriesOnBones(slot)) ListIfStale(slot);
    }
    PoseListed();
}

}  // namespace maquette::detail
