#include "posed_model.hpp"

#include <algorithm>
#include <span>

namespace maquette::command {

PosedModel::PosedModel(const ModelData& model, const AnimationSet& animations, std::optional<int> clip, float time)
    : Bones(model.Bones.size()), Cameras(model.Cameras) {
    const Skeleton& skeleton = animations.GetSkeleton();
    Pose pose(skeleton);
    if (clip) {
        const AnimationClip& played = animations.GetClips()[static_cast<std::size_t>(*clip)];
        Time = std::clamp(time, 0.0F, played.GetDuration());
        played.Sample(Time, pose);
    }
    skeleton.Compose(pose, Bones);
    MorphWeights.assign(pose.GetMorphWeights().begin(), pose.GetMorphWeights().end());

    const AnimatedProperties& properties = skeleton.GetProperties();
    const std::span<const float> values = pose.GetPropertyValues();
    for (const BoneData& bone : model.Bones) {
        const bool isVisible = properties.IsVisible(values, static_cast<int>(Shown.size()), bone.Visible);
        Shown.push_back(isVisible && (bone.Parent < 0 || Shows(bone.Parent)));
    }
    int index = 0;
    for (CameraData& camera : Cameras) properties.Apply(values, index++, camera);
}

}  // namespace maquette::command
