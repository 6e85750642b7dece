// From an Animator's clocks to a pose.

#include <fmt/core.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <utility>

#include "animation/animator_state.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace detail {
namespace {

class PoseMixer {
public:
    PoseMixer(const AnimationSet& animations, const AnimatorState& state, std::array<Pose, 5>& poses)
        : animations_(animations),
          state_(state),
          result_(poses[0]),
          layer_(poses[1]),
          track_(poses[2]),
          member_(poses[3]),
          added_(poses[4]) {}

    void MixAll() {
        MixLayer(state_.Layers[0], animations_.GetSkeleton().GetRestPose(), result_);
        for (const AnimatorLayer& layer : std::span(state_.Layers).subspan(1)) {
            if (layer.IsEmpty() || layer.Weight.Value == 0) continue;
            MixLayer(layer, result_, layer_);
            if (layer.Mask.empty()) {
                result_.Blend(layer_, layer.Weight.Value);
            } else {
                animation_kernels::BlendMasked(result_, layer_, layer.Weight.Value, layer.Mask.data());
            }
        }
    }

private:
    void MixLayer(const AnimatorLayer& layer, const Pose& beneath, Pose& pose) {
        MixTrack(layer, layer.Tracks[0], beneath, pose);
        for (const LayerTrack& track : std::span(layer.Tracks).subspan(1)) {
            MixTrack(layer, track, beneath, track_);
            pose.Blend(track_, track.Weight.Value);
        }
    }

    void MixTrack(const AnimatorLayer& layer, const LayerTrack& track, const Pose& beneath, Pose& pose) {
        if (track.MemberCount == 0) pose = beneath;
        float total = 0;
        for (const BlendMember& member : layer.GetMembers(track)) {
            if (member.Share == 0) continue;
            const bool isFirst = total == 0;
            Pose& sampled = isFirst ? pose : member_;
            ApplyClip(GetClipAt(animations_, member.Clip), track.Head, layer.Mode, beneath, sampled);
            total += member.Share;
            if (!isFirst) pose.Blend(member_, member.Share / total);
        }
    }

    void ApplyClip(const AnimationClip& clip, const Playhead& head, LayerMode mode, const Pose& beneath, Pose& pose) {
        const float seconds = ToClipTime(head, head.Position, clip);
        if (mode == LayerMode::Replace) {
            animation_kernels::Sample(AnimationAccess::GetPacked(clip), seconds, beneath, pose);
            if (state_.Root) state_.Root->Remove(AnimationAccess::GetFacts(clip), pose);
            return;
        }
        pose = beneath;
        clip.Sample(seconds, added_);
        if (mode != LayerMode::Additive) {
            animation_kernels::AddDifference(pose, added_, animations_.GetSkeleton().GetRestPose());
            return;
        }
        // A clip does not keep its first pose, which may be larger than all its keys.
        thread_local Pose start;
        clip.Sample(0, start);
        animation_kernels::AddDifference(pose, added_, start);
    }

    const AnimationSet& animations_;
    const AnimatorState& state_;
    Pose& result_;
    Pose& layer_;
    Pose& track_;
    Pose& member_;
    Pose& added_;
};

void RequireRoom(std::string_view what, std::size_t count, std::size_t room) {
    if (room < count) {
        throw ArgumentException(fmt::format("The model has {} {}, but there is room for {}.", count, what, room));
    }
}

}  // namespace
}  // namespace detail

void Animator::Evaluate(PoseScratch& scratch, std::span<AffineMatrix> absolute, std::span<float> morphWeights,
                        std::span<float> propertyValues) const {
    const Skeleton& skeleton = animations_->GetSkeleton();
    detail::RequireRoom("bones", skeleton.GetParents().size(), absolute.size());
    detail::RequireRoom("morph weights", skeleton.GetMorphTargetNames().size(), morphWeights.size());
    if (!propertyValues.empty()) {
        detail::RequireRoom("property values", skeleton.GetProperties().GetValueCount(), propertyValues.size());
    }
    // A crowd's matrices are in no cache. Asked for now, they arrive while the clips are sampled.
    const auto firstBones = std::as_bytes(absolute.first(std::min(absolute.size(), animation_kernels::BatchBones)));
    for (std::size_t offset = 0; offset < firstBones.size(); offset += 64) hwy::Prefetch(&firstBones[offset]);
    std::array<Pose, 5>& poses = detail::AnimationAccess::GetPoses(scratch);
    Pose& pose = poses[0];
    animation_kernels::Hierarchy hierarchy = detail::AnimationAccess::GetHierarchy(skeleton);
    if (state_) {
        detail::PoseMixer(*animations_, *state_, poses).MixAll();
        hierarchy.Overrides = state_->Bones;
    } else if (only_.Clip >= 0) {
        detail::GetClipAt(*animations_, only_.Clip).Sample(static_cast<float>(only_.Position), pose);
    } else {
        pose = skeleton.GetRestPose();
    }
    animation_kernels::Compose(hierarchy, pose, absolute.data());
    std::ranges::copy(pose.GetMorphWeights(), morphWeights.begin());
    if (!propertyValues.empty()) std::ranges::copy(pose.GetPropertyValues(), propertyValues.begin());
    if (!state_) return;
    for (const detail::MorphOverride& morph : state_->Morphs) morphWeights[morph.Index] = morph.Weight;
}

}  // namespace maquette
