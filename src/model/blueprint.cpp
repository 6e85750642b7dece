#include "model/blueprint.hpp"

#include <algorithm>
#include <optional>

#include "animation/property_layout.hpp"
#include "maquette/model/mesh_model.hpp"
#include "model/model_graph.hpp"

namespace maquette::detail {

Blueprint::Blueprint(const ModelGraph& graph)
    : animations_(graph.Animations), device_(Access::Get(graph.Device).Backend.get()), lights_(graph.Lights) {
    const Skeleton& skeleton = animations_->GetSkeleton();
    for (const BoneNode* bone : graph.Bones) skeletonIndices_.push_back(bone->SkeletonIndex);
    for (LightData& light : lights_)
        light.Bone = static_cast<int>(skeletonIndices_[static_cast<std::size_t>(light.Bone)]);

    for (const CameraNode* camera : graph.Cameras) cameras_.push_back(camera->Data);
    TakeVisibility(graph);

    std::vector<std::optional<std::uint32_t>> firstJoints(graph.Skins.size());
    std::uint32_t jointCount = 0;
    meshes_.reserve(graph.Meshes.size());
    for (const MeshNode* node : graph.Meshes) {
        const BoneNode* bone = node->GetPlacingBone();
        const int firstWeight = skeleton.GetMorphWeightOffset(static_cast<int>(meshes_.size()));
        Mesh mesh{.Name = node->Name,
                  .Bone = bone != nullptr ? bone->SkeletonIndex : 0,
                  .VisibilityBone = bone != nullptr ? node->GetVisibilityBone()->SkeletonIndex : 0,
                  .Skin = node->Skin,
                  .FirstMorphWeight = static_cast<std::uint32_t>(firstWeight),
                  .MorphWeightCount = static_cast<std::uint32_t>(node->MorphWeights.size()),
                  .Extent = node->Extent,
                  .Instances = node->Instances};
        if (mesh.Instances && mesh.MorphWeightCount == 0 && !mesh.Extent->IsEmpty()) {
            mesh.InstancesBox = mesh.Instances->Enclose(mesh.Extent->GetMorphed({}));
        }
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
        TakeKinds(*node, meshes_.size() - 1);
    }

    rest_.Bones.assign(skeleton.GetRestTransforms().begin(), skeleton.GetRestTransforms().end());
    rest_.MorphWeights.assign(skeleton.GetRestMorphWeights().begin(), skeleton.GetRestMorphWeights().end());
    rest_.Palettes.resize(jointCount);
    rest_.PropertyValues.resize(GetProperties().GetValueCount());
    rest_.Hidden = invisible_;
    rest_.MeshBounds.resize(meshes_.size(), EmptyBox);
    Complete(rest_);
}

void Blueprint::TakeKinds(const MeshNode& node, std::size_t index) {
    KindedMesh kinded{.Index = index};
    for (const PartNode* part : node.Parts) {
        if (!part->Kind) continue;
        kinded.Kinds.push_back(part->Kind);
        if (part->Kind->IsChanging()) changes_ = true;
    }
    if (kinded.Kinds.empty()) return;
    if (node.HasPlainParts() && !node.Extent->IsEmpty())
        kinded.OtherParts = node.Extent->GetMorphed(node.RestMorphWeights);
    kinded.RestMorphWeights = node.RestMorphWeights;
    kinded.JointCount = node.Skin >= 0 ? node.Graph->Skins[static_cast<std::size_t>(node.Skin)]->Joints.size() : 0;
    meshes_[index].Extent = kinded.Extent = std::make_shared<MeshExtent>(*node.Extent);
    FitToKinds(kinded);
    kinded_.push_back(std::move(kinded));
}

void Blueprint::FitToKinds(const KindedMesh& kinded) const {
    BoundingBox box = kinded.OtherParts;
    for (const std::shared_ptr<PartLevels>& kind : kinded.Kinds) box = Merge(box, kind->GetBounds());
    // An extent takes the cube around a sphere, so the sphere need only reach the box's farthest faces.
    const Vector3 half = (box.Max - box.Min) / 2;
    const BoundingSphere cube(box.Min + half, std::max({half.X, half.Y, half.Z}) * 1.0001F);
    kinded.Extent->FitAround(cube, kinded.RestMorphWeights, kinded.JointCount);
    Mesh& mesh = meshes_[kinded.Index];
    mesh.KindsBox = box;
    if (mesh.Instances) mesh.InstancesBox = mesh.Instances->Enclose(box);
}

void Blueprint::UpdateMeshes(double time) const {
    for (const KindedMesh& kinded : kinded_) {
        for (const std::shared_ptr<PartLevels>& kind : kinded.Kinds) {
            if (!kind->IsChanging()) continue;
            kind->GetSource()->Update(time);
            kind->Refresh({meshes_[kinded.Index].Name, device_});
            FitToKinds(kinded);
        }
    }
}

void Blueprint::TakeVisibility(const ModelGraph& graph) {
    const auto properties = PropertyLayout::GetAll(GetProperties());
    const bool animated = std::ranges::count(properties, ChannelKind::Visibility, &AnimatedProperty::Kind) > 0;
    if (!animated && std::ranges::all_of(graph.Bones, &BoneNode::Visible)) return;
    invisible_.resize(graph.Bones.size());
    for (const BoneNode* bone : graph.Bones) invisible_[bone->SkeletonIndex] = bone->Visible ? 0 : 1;
}

void Blueprint::FindHidden(ModelPose& pose) const {
    std::ranges::copy(invisible_, pose.Hidden.begin());
    for (const AnimatedProperty& property : PropertyLayout::GetAll(GetProperties())) {
        if (property.Kind != ChannelKind::Visibility) continue;
        std::uint8_t& hidden = pose.Hidden[static_cast<std::size_t>(property.Target)];
        hidden = GetProperties().IsVisible(pose.PropertyValues, property.Target, hidden == 0) ? 0 : 1;
    }
    const std::span<const int> parents = animations_->GetSkeleton().GetParents();
    for (std::size_t bone = 0; bone < parents.size(); ++bone) {
        if (parents[bone] >= 0) pose.Hidden[bone] |= pose.Hidden[static_cast<std::size_t>(parents[bone])];
    }
}

BoundingBox Blueprint::GetBounds(const ModelPose& pose, const Mesh& mesh) const {
    if (mesh.Extent->IsEmpty() || pose.IsHidden(mesh.VisibilityBone)) return EmptyBox;
    const std::span<const float> weights = mesh.GetWeights(pose);
    const bool hasKinds = !IsEmpty(mesh.KindsBox);
    if (mesh.Skin >= 0) {
        const BoundingBox skinned = mesh.Extent->GetSkinned(GetPalette(pose, mesh), weights);
        // A MeshModel without blend weights stays on the bone.
        return hasKinds ? Merge(skinned, pose.Bones[mesh.Bone].Transform(mesh.KindsBox)) : skinned;
    }
    BoundingBox local = hasKinds && weights.empty() ? mesh.KindsBox : mesh.Extent->GetMorphed(weights);
    if (hasKinds) local = Merge(local, mesh.KindsBox);
    if (mesh.Instances) local = weights.empty() ? mesh.InstancesBox : mesh.Instances->Enclose(local);
    return pose.Bones[mesh.Bone].Transform(local);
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
    if (!invisible_.empty()) FindHidden(pose);
    pose.Bounds = EmptyBox;
    for (std::size_t index = 0; index < meshes_.size(); ++index) {
        pose.MeshBounds[index] = GetBounds(pose, meshes_[index]);
        pose.Bounds = Merge(pose.Bounds, pose.MeshBounds[index]);
    }
}

}  // namespace maquette::detail
