// The bones and morph weights that a program sets over an Animator's clips.

#include <fmt/core.h>

#include <algorithm>

#include "animation/affine_checks.hpp"
#include "animation/animator_state.hpp"
#include "animation/arguments.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace detail {
namespace {

using animation_kernels::BoneOverride;

/// Replaces or inserts, in a list that ascends by `key`.
template <class Item, class Key>
void PutInOrder(std::vector<Item>& items, const Item& item, Key Item::*key) {
    const auto place = std::ranges::lower_bound(items, item.*key, {}, key);
    if (place != items.end() && (*place).*key == item.*key) {
        *place = item;
    } else {
        items.insert(place, item);
    }
}

BoneOverride MakeOverride(const Skeleton& skeleton, NameOrIndex bone, const Matrix& m, bool isOffset) {
    const int index = ResolveBone(skeleton, bone);
    if (!CanPlace(m)) {
        throw ArgumentException(fmt::format("The {} for bone {} (\"{}\") {}.", isOffset ? "offset" : "transform", index,
                                            skeleton.GetBoneName(index),
                                            m * 0 == Matrix() ? "has a projection" : "is not finite"));
    }
    return {index, isOffset, AffineMatrix::FromMatrix(m)};
}

// These two give an index among the weights of all meshes.

std::size_t ResolveMorph(const Skeleton& skeleton, std::string_view target) {
    return static_cast<std::size_t>(Resolve(skeleton.GetMorphTargetNames(), target, "morph target"));
}

std::size_t ResolveMorph(const Skeleton& skeleton, NameOrIndex mesh, NameOrIndex target) {
    const int index = mesh.IsName() ? Resolve(skeleton.GetMeshNames(), mesh, "mesh name") : mesh.GetIndex();
    const auto first = static_cast<std::size_t>(skeleton.GetMorphWeightOffset(index));
    const auto count = static_cast<std::size_t>(skeleton.GetMorphWeightCount(index));
    const auto names = skeleton.GetMorphTargetNames().subspan(first, count);
    return first + static_cast<std::size_t>(Resolve(names, target, "morph target"));
}

float MixMorphWeight(const Animator& animator, const Playhead& only, std::size_t index) {
    const AnimationSet& animations = animator.GetAnimations();
    const float rest = animations.GetSkeleton().GetRestMorphWeights()[index];
    float weight = rest;
    LayerMode mode = LayerMode::Replace;
    const auto applyClip = [&](const Playhead& head, int number) {
        const AnimationClip& clip = GetClipAt(animations, number);
        const ClipFacts& facts = AnimationAccess::GetFacts(clip);
        const std::size_t slot = facts.GetScalarSlot(index);
        if (!facts.Animates(slot)) return weight;
        const float value = facts.Sample(slot, ToClipTime(head, head.Position, clip));
        if (mode == LayerMode::Replace) return value;
        return weight + (value - (mode == LayerMode::Additive ? facts.GetStart(slot) : rest));
    };
    const AnimatorState* state = AnimationAccess::GetState(animator);
    if (state == nullptr) return only.Clip < 0 ? rest : applyClip(only, only.Clip);
    if (const MorphOverride* held = state->FindMorph(index)) return held->Weight;
    for (const AnimatorLayer& layer : state->Layers) {
        mode = layer.Mode;
        weight = layer.Mix(weight, 1, 0, applyClip);
    }
    return weight;
}

}  // namespace
}  // namespace detail

void Animator::SetBoneTransform(NameOrIndex bone, const Matrix& transform) {
    const auto change = detail::MakeOverride(animations_->GetSkeleton(), bone, transform, false);
    detail::PutInOrder(NeedState().Bones, change, &animation_kernels::BoneOverride::Bone);
}

void Animator::SetBoneOffset(NameOrIndex bone, const Matrix& offset) {
    const auto change = detail::MakeOverride(animations_->GetSkeleton(), bone, offset, true);
    detail::PutInOrder(NeedState().Bones, change, &animation_kernels::BoneOverride::Bone);
}

void Animator::ResetBone(NameOrIndex bone) {
    const int index = detail::ResolveBone(animations_->GetSkeleton(), bone);
    if (state_) std::erase_if(state_->Bones, [index](const auto& change) { return change.Bone == index; });
}

void Animator::SetMorphWeight(std::string_view target, float weight) {
    const std::span<const std::string> names = animations_->GetSkeleton().GetMorphTargetNames();
    const std::size_t first = detail::ResolveMorph(animations_->GetSkeleton(), target);
    detail::RequireFinite("The morph weight", weight, target);
    for (std::size_t index = first; index < names.size(); ++index) {
        if (names[index] == target)
            detail::PutInOrder(NeedState().Morphs, {index, weight}, &detail::MorphOverride::Index);
    }
}

void Animator::SetMorphWeight(NameOrIndex mesh, NameOrIndex target, float weight) {
    const std::size_t index = detail::ResolveMorph(animations_->GetSkeleton(), mesh, target);
    detail::RequireFinite("The morph weight", weight, animations_->GetSkeleton().GetMorphTargetNames()[index]);
    detail::PutInOrder(NeedState().Morphs, {index, weight}, &detail::MorphOverride::Index);
}

void Animator::ResetMorphWeight(std::string_view target) {
    const std::span<const std::string> names = animations_->GetSkeleton().GetMorphTargetNames();
    const std::string& name = names[detail::ResolveMorph(animations_->GetSkeleton(), target)];
    if (state_) std::erase_if(state_->Morphs, [&](const auto& morph) { return names[morph.Index] == name; });
}

void Animator::ResetMorphWeight(NameOrIndex mesh, NameOrIndex target) {
    const std::size_t index = detail::ResolveMorph(animations_->GetSkeleton(), mesh, target);
    if (state_) std::erase_if(state_->Morphs, [index](const auto& morph) { return morph.Index == index; });
}

float Animator::GetMorphWeight(std::string_view target) const {
    return detail::MixMorphWeight(*this, only_, detail::ResolveMorph(animations_->GetSkeleton(), target));
}

float Animator::GetMorphWeight(NameOrIndex mesh, NameOrIndex target) const {
    return detail::MixMorphWeight(*this, only_, detail::ResolveMorph(animations_->GetSkeleton(), mesh, target));
}

}  // namespace maquette
