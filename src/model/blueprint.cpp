#include "model/blueprint.hpp"

#include <optional>

#include "model/model_graph.hpp"

namespace maquette::detail {

Blueprint::Blueprint(const ModelGraph& graph) : animations_(graph.Animations), lights_(graph.Lights) {
    const Skeleton& skeleton = animations_->GetSkeleton();
    for (const BoneNode* bone : graph.Bones) skeletonIndices_.push_back(bone->SkeletonIndex);
    for (LightData& light : lights_)
        light.Bone = static_cast<int>(skeletonIndices_[static_cast<std::size_t>(light.Bone)]);

    std::vector<std::optional<std::uint32_t>> firstJoints(graph.Skins.size());
    std::uint32_t jointCount = 0;
    meshes_.reserve(graph.Meshes.size());
    for (const MeshNode* node : graph.Meshes) {
        const BoneNode* bone = node->GetPlacingBone();
        const int firstWeight = skeleton.GetMorphWeightOffset(static_cast<int>(meshes_.size()));
        Mesh mesh{.Bone = bone != nullptr ? bone->SkeletonIndex : 0,
                  .Skin = node->Skin,
                  .FirstMorphWeight = static_cast<std::uint32_t>(firstWeight),
                  .MorphWeightCount = static_cast<std::uint32_t>(node->MorphWeights.size()),
                  .Extent = node->Extent};
        if (node->Skin >= 0) {
            const auto index = static_cast<std::size_t>(node->Skin);
            if (!firstJoints[index]) {
                firstJoints[index] = jointCount;
                skins_.push_back({&animations_->GetSkins()[index], jointCount});
                jointCount += static_cast<std::uint32_t>(graph.Skins[index]->Joints.size());
            }
            mesh.FirstJoint = *firstJoints[index];
        }
        meshes_.push_back(std::move(mesh));
    }

    rest_.Bones.assign(skeleton.GetRestTransforms().begin(), skeleton.GetRestTransforms().end());
    rest_.MorphWeights.assign(skeleton.GetRestMorphWeights().begin(), skeleton.GetRestMorphWeights().end());
    rest_.Palettes.resize(jointCount);
    rest_.MeshBounds.resize(meshes_.size(), EmptyBox);
    Complete(rest_);
}

std::span<const AffineMatrix> Blueprint::GetPalette(const ModelPose& pose, const Mesh& mesh) const {
    if (mesh.Skin < 0) return {};
    const Skin& skin = animations_->GetSkins()[static_cast<std::size_t>(mesh.Skin)];
    return std::span(pose.Palettes).subspan(mesh.FirstJoint, skin.GetJoints().size());
}

void Blueprint::Complete(ModelPose& pose) const {
    for (const UsedSkin& used : skins_) {
        used.Skin->ComputePalette(pose.Bones, std::span(pose.Palettes).subspan(used.FirstJoint));
    }
    pose.Bounds = EmptyBox;
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        const Mesh& mesh = meshes_[index];
        if (mesh.Extent->IsEmpty()) continue;
        const auto weights = std::span(pose.MorphWeights).subspan(mesh.FirstMorphWeight, mesh.MorphWeightCount);
        pose.MeshBounds[index] = mesh.Skin >= 0 ? mesh.Extent->GetSkinned(GetPalette(pose, mesh), weights)
                                                : pose.Bones[mesh.Bone].Transform(mesh.Extent->GetMorphed(weights));
        pose.Bounds = Merge(pose.Bounds, pose.MeshBounds[index]);
    }
}

}  // namespace maquette::detail
