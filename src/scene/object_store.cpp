#include "scene/object_store.hpp"

namespace maquette::detail {
namespace {

constexpr std::size_t ObjectsPerTask = 32;

}  // namespace

AffineMatrix ObjectStore::CheckWorld(const Matrix& world) {
    const AffineMatrix affine = AffineMatrix::FromMatrix(world);
    // Zero times a number is zero, unless the number is infinite or NaN.
    const Vector4 zeros = affine.X * 0 + affine.Y * 0 + affine.Z * 0;
    if (zeros != Vector4()) throw ArgumentException("An object's world transform is not finite: " + world.ToString());
    if (!IsAffine(world)) {
        throw ArgumentException("An object's world transform needs 0, 0, 0, 1 as its last column: " + world.ToString());
    }
    return affine;
}

std::uint32_t ObjectStore::Add(const std::shared_ptr<const Prototype>& prototype, const AffineMatrix& world) {
    if (freeSlots_.empty()) {
        const std::size_t count = rows_.size() + 1;
        worlds_.resize(count);
        bounds_.resize(count, EmptyBox);
        rows_.resize(count);
        freeSlots_.push_back(static_cast<std::uint32_t>(count - 1));
    }
    const std::uint32_t slot = freeSlots_.back();
    rows_[slot].Species = Join(prototype);
    freeSlots_.pop_back();
    SetWorld(slot, world);
    return slot;
}

void ObjectStore::Remove(std::uint32_t slot) {
    freeSlots_.push_back(slot);
    const Row row = rows_[slot];
    if (row.Animated != None) {
        rows_[animated_.back().Slot].Animated = row.Animated;
        std::swap(animated_[row.Animated], animated_.back());
        animated_.pop_back();
    }
    rows_[slot] = {.Generation = row.Generation + 1};
    bounds_[slot] = EmptyBox;

    Species& species = species_[row.Species];
    if (--species.Population > 0) return;
    speciesIndices_.erase(species.Prototype.get());
    species.Prototype = nullptr;
    freeSpecies_.push_back(row.Species);
}

void ObjectStore::SetWorld(std::uint32_t slot, const AffineMatrix& world) {
    worlds_[slot] = world;
    Refit(slot);
}

const Animator* ObjectStore::FindAnimator(std::uint32_t slot) const {
    return rows_[slot].Animated != None ? &animated_[rows_[slot].Animated].Animator : nullptr;
}

Animator& ObjectStore::ChangeAnimator(std::uint32_t slot) {
    Row& row = rows_[slot];
    if (row.Animated == None) {
        const Blueprint& blueprint = *GetPrototype(slot).Blueprint;
        animated_.push_back({Animator(blueprint.GetAnimations()), blueprint.GetRestPose(), slot});
        row.Animated = static_cast<std::uint32_t>(animated_.size() - 1);
    }
    anyStale_ = animated_[row.Animated].Stale = true;
    return animated_[row.Animated].Animator;
}

void ObjectStore::Advance(float seconds, const Executor& executor) {
    executor.ParallelFor(animated_.size(), ObjectsPerTask, [this, seconds](std::size_t first, std::size_t last) {
        for (Animated& animated : std::span(animated_).subspan(first, last - first)) {
            if (seconds > 0 && animated.Animator.IsChanging()) animated.Stale = true;
            animated.Animator.Advance(seconds);
            if (animated.Stale) Pose(animated);
        }
    });
    anyStale_ = false;
}

void ObjectStore::Refresh(const Executor& executor) {
    if (anyStale_) Advance(0, executor);
}

void ObjectStore::Refresh(std::uint32_t slot) {
    const std::uint32_t index = rows_[slot].Animated;
    if (index != None && animated_[index].Stale) Pose(animated_[index]);
}

const ModelPose& ObjectStore::GetPose(std::uint32_t slot) const {
    const std::uint32_t index = rows_[slot].Animated;
    return index != None ? animated_[index].Pose : GetPrototype(slot).Blueprint->GetRestPose();
}

std::uint32_t ObjectStore::Join(const std::shared_ptr<const Prototype>& prototype) {
    auto entry = speciesIndices_.find(prototype.get());
    if (entry == speciesIndices_.end()) {
        if (freeSpecies_.empty()) {
            species_.emplace_back();
            freeSpecies_.push_back(static_cast<std::uint32_t>(species_.size() - 1));
        }
        entry = speciesIndices_.emplace(prototype.get(), freeSpecies_.back()).first;
        freeSpecies_.pop_back();
        species_[entry->second].Prototype = prototype;
    }
    ++species_[entry->second].Population;
    return entry->second;
}

void ObjectStore::Pose(Animated& animated) {
    // Holds nothing from one call to the next. An executor does not say which of its threads a task runs on.
    thread_local PoseScratch scratch;
    animated.Animator.Evaluate(scratch, animated.Pose.Bones, animated.Pose.MorphWeights, animated.Pose.PropertyValues);
    GetPrototype(animated.Slot).Blueprint->Complete(animated.Pose);
    animated.Stale = false;
    Refit(animated.Slot);
}

void ObjectStore::Refit(std::uint32_t slot) {
    const BoundingBox& local = GetPose(slot).Bounds;
    bounds_[slot] = IsEmpty(local) ? EmptyBox : worlds_[slot].Transform(local);
}

}  // namespace maquette::detail
