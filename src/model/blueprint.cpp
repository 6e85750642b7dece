#include "model/blueprint.hpp"

#include <map>
#include <optional>
#include <tuple>

namespace maquette::detail {

Blueprint::Blueprint(const ModelData& model) : animations_(std::make_shared<const AnimationSet>(model)) {
    const Skeleton& skeleton = animations_->GetSkeleton();
    std::vector<std::optional<std::uint32_t>> firstJoints(model.Skins.size());
    std::uint32_t jointCount = 0;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool, std::size_t>, std::shared_ptr<const MeshExtent>> extents;

    meshes_.reserve(model.Meshes.size());
    for (const MeshData& data : model.Meshes) {
        auto& extent = extents[{data.FirstPart, data.PartCount, data.Skin >= 0, data.MorphWeights.size()}];
        if (!extent) extent = std::make_shared<const MeshExtent>(model, data);
        const int firstWeight = skeleton.GetMorphWeightOffset(static_cast<int>(meshes_.size()));
        Mesh mesh{.Bone = static_cast<std::size_t>(data.Bone),
                  .Skin = data.Skin,
                  .FirstMorphWeight = static_cast<std::uint32_t>(firstWeight),
                  .MorphWeightCount = static_cast<std::uint32_t>(data.MorphWeights.size()),
                  .Extent = extent};
        if (data.Skin >= 0) {
            const auto index = static_cast<std::size_t>(data.Skin);
            if (!firstJoints[index]) {
                firstJoints[index] = jointCount;
                skins_.push_back({&animations_->GetSkins()[index], jointCount});
                jointCount += static_cast<std::uint32_t>(model.Skins[index].Joints.size());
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
