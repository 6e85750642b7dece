#include "maquette/model/skinned_model.hpp"

#include <cmath>
#include <vector>

#include "model/model_graph.hpp"

namespace maquette {

struct detail::SkinnedModelState {
    maquette::Model Model;
    // Working memory for SetPose.
    maquette::Pose Pose;
    std::vector<AffineMatrix> Absolute;
};

SkinnedModel::SkinnedModel(const Model& model) : Handle(std::make_shared<detail::SkinnedModelState>()) {
    if (!model) throw ArgumentNullException("A SkinnedModel needs a model.");
    GetState().Model = model;
    detail::Access::Get(model).LendsClips = true;
}

Model SkinnedModel::GetModel() const { return GetState().Model; }

ModelMeshCollection SkinnedModel::GetParts() const { return GetState().Model.GetMeshes(); }

std::span<const AnimationClip> SkinnedModel::GetClips() const { return GetState().Model.GetAnimations()->GetClips(); }

const AnimationClip& SkinnedModel::GetClip(std::string_view name) const {
    return GetClips()[static_cast<std::size_t>(GetState().Model.GetAnimations()->GetClipIndex(name))];
}

void SkinnedModel::SetPose(const AnimationClip& clip, float seconds, bool loop) {
    if (!std::isfinite(seconds)) throw ArgumentOutOfRangeException("The time of a pose must be finite.");
    if (loop && clip.GetDuration() > 0) {
        seconds = std::fmod(seconds, clip.GetDuration());
        if (seconds < 0) seconds += clip.GetDuration();
    }
    detail::SkinnedModelState& state = GetState();
    detail::ModelGraph& graph = detail::Access::Get(state.Model);
    clip.Sample(seconds, state.Pose);
    state.Absolute.resize(graph.Bones.size());
    graph.Animations->GetSkeleton().Compose(state.Pose, state.Absolute);

    for (detail::BoneNode* bone : graph.Bones) {
        const auto index = static_cast<int>(bone->SkeletonIndex);
        bone->Transform =
            InstanceData{state.Pose.GetTranslation(index), state.Pose.GetRotation(index), state.Pose.GetScale(index)}
                .GetTransform();
    }
    ++graph.PoseRevision;
    for (detail::SkinNode* skin : graph.Skins) skin->UpdatePalette(state.Absolute);
}

void SkinnedModel::Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const {
    GetState().Model.Draw(world, view, projection);
}

}  // namespace maquette
