#include "animate_ozz.hpp"

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include <bit>
#include <vector>

#include "harness.hpp"

namespace maquette::bench {
namespace {

namespace offline = ozz::animation::offline;

ozz::unique_ptr<ozz::animation::Skeleton> BuildSkeleton(const ModelData& model) {
    offline::RawSkeleton raw;
    // In depth-first order, a joint that moves as its siblings are added is never needed again.
    std::vector<offline::RawSkeleton::Joint*> joints;
    joints.reserve(model.Bones.size());
    for (const BoneData& bone : model.Bones) {
        auto& siblings = bone.Parent < 0 ? raw.roots : joints[static_cast<std::size_t>(bone.Parent)]->children;
        joints.push_back(&siblings.emplace_back());
        joints.back()->transform = ozz::math::Transform::identity();
    }
    return offline::SkeletonBuilder()(raw);
}

offline::RawAnimation ToRawAnimation(const ClipData& clip, std::size_t jointCount) {
    offline::RawAnimation raw;
    raw.duration = clip.Duration;
    raw.tracks.resize(jointCount);
    for (const ChannelData& channel : clip.Channels) {
        offline::RawAnimation::JointTrack& track = raw.tracks[static_cast<std::size_t>(channel.Target)];
        const float* v = channel.Values.data();
        for (const float time : channel.Times) {
            if (channel.Kind == ChannelKind::Rotation) track.rotations.push_back({time, {v[0], v[1], v[2], v[3]}});
            if (channel.Kind == ChannelKind::Translation) track.translations.push_back({time, {v[0], v[1], v[2]}});
            if (channel.Kind == ChannelKind::Scale) track.scales.push_back({time, {v[0], v[1], v[2]}});
            v += channel.Kind == ChannelKind::Rotation ? 4 : 3;
        }
    }
    return raw;
}

}  // namespace

struct OzzCrowd::State {
    std::size_t JointCount = 0;
    ozz::unique_ptr<ozz::animation::Skeleton> Skeleton;
    std::vector<ozz::unique_ptr<ozz::animation::Animation>> Clips;
    std::unique_ptr<ozz::animation::SamplingJob::Context[]> Contexts;
    std::vector<ozz::math::SoaTransform> Local;
    std::vector<ozz::math::Float4x4> Absolute;
};

OzzCrowd::OzzCrowd(const ModelData& model, std::size_t characterCount, float iframeInterval)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.JointCount = model.Bones.size();
    state.Skeleton = BuildSkeleton(model);
    Require(state.Skeleton != nullptr, "ozz refuses the skeleton");
    offline::AnimationBuilder builder;
    builder.iframe_interval = iframeInterval;
    for (const ClipData& clip : model.Clips) {
        state.Clips.push_back(builder(ToRawAnimation(clip, state.JointCount)));
        Require(state.Clips.back() != nullptr, "ozz refuses a clip");
    }
    state.Contexts = std::make_unique<ozz::animation::SamplingJob::Context[]>(characterCount);
    for (std::size_t i = 0; i < characterCount; ++i) state.Contexts[i].Resize(state.Skeleton->num_joints());
    state.Local.resize(static_cast<std::size_t>(state.Skeleton->num_soa_joints()));
    state.Absolute.resize(characterCount * state.JointCount);
}

OzzCrowd::~OzzCrowd() = default;

void OzzCrowd::Animate(std::size_t character, std::size_t clip, float seconds) {
    State& state = *state_;
    ozz::animation::SamplingJob sampling;
    sampling.animation = state.Clips[clip].get();
    sampling.context = &state.Contexts[character];
    sampling.ratio = seconds / sampling.animation->duration();
    sampling.output = {state.Local.data(), state.Local.size()};
    ozz::animation::LocalToModelJob composing;
    composing.skeleton = state.Skeleton.get();
    composing.input = {state.Local.data(), state.Local.size()};
    composing.output = {&state.Absolute[character * state.JointCount], state.JointCount};
    if (!sampling.Run() || !composing.Run()) Require(false, "ozz refuses a job");
}

Matrix OzzCrowd::GetAbsolute(std::size_t character, std::size_t joint) const {
    return std::bit_cast<Matrix>(state_->Absolute[character * state_->JointCount + joint]);
}

}  // namespace maquette::bench
