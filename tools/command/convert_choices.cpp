#include "convert_choices.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "maquette/animation/animation_set.hpp"

namespace maquette::command {
namespace {

void FreezeBone(BoneData& bone, const ChannelData& channel, const Skeleton& skeleton, const Pose& pose) {
    if (channel.Kind == ChannelKind::Visibility) {
        bone.Visible = skeleton.GetProperties().IsVisible(pose.GetPropertyValues(), channel.Target, bone.Visible);
        return;
    }
    bone.Translation = pose.GetTranslation(channel.Target);
    bone.Rotation = pose.GetRotation(channel.Target);
    bone.Scale = pose.GetScale(channel.Target);
    bone.ExactTransform.reset();
}

void FreezeTarget(ModelData& model, const ChannelData& channel, const Skeleton& skeleton, const Pose& pose) {
    const AnimatedProperties& properties = skeleton.GetProperties();
    const std::span<const float> values = pose.GetPropertyValues();
    const auto target = static_cast<std::size_t>(channel.Target);
    switch (GetTarget(channel.Kind)) {
        case ChannelTarget::Bone: return FreezeBone(model.Bones[target], channel, skeleton, pose);
        case ChannelTarget::Mesh: {
            std::vector<float>& weights = model.Meshes[target].MorphWeights;
            const auto offset = static_cast<std::size_t>(skeleton.GetMorphWeightOffset(channel.Target));
            std::copy_n(pose.GetMorphWeights().subspan(offset).begin(), weights.size(), weights.begin());
            return;
        }
        case ChannelTarget::Material: {
            MaterialData& material = model.Materials[target];
            properties.Apply(values, channel.Target, material.Pbr);
            return properties.Apply(values, channel.Target, channel.Map, material.GetMap(channel.Map).Transform);
        }
        case ChannelTarget::Light: return properties.Apply(values, channel.Target, model.Lights[target].Light);
        case ChannelTarget::Camera: return properties.Apply(values, channel.Target, model.Cameras[target]);
    }
}

}  // namespace

void KeepVariant(ModelData& model, int variant) {
    for (const VariantPart& choice : model.Variants[static_cast<std::size_t>(variant)].Parts) {
        PartData& part = model.Parts[static_cast<std::size_t>(choice.Part)];
        part.Material = choice.Material;
        if (choice.Vertices >= 0) part.Vertices = choice.Vertices;
    }
    model.Variants.clear();
}

void KeepClip(ModelData& model, int clip) {
    ClipData kept = std::move(model.Clips[static_cast<std::size_t>(clip)]);
    model.Clips = {std::move(kept)};
}

void FreezeClip(ModelData& model, float time) {
    const AnimationSet animations(model);
    const AnimationClip& played = animations.GetClips()[0];
    Pose pose(animations.GetSkeleton());
    played.Sample(std::clamp(time, 0.0F, played.GetDuration()), pose);
    for (const ChannelData& channel : model.Clips[0].Channels) {
        FreezeTarget(model, channel, animations.GetSkeleton(), pose);
    }
    model.Clips.clear();
}

}  // namespace maquette::command
