#include "model/pose_reach.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "animation/animator_state.hpp"
#include "animation/bone_reach.hpp"

namespace maquette::detail {
namespace {

/// The least and the most that morphing can add to any vertex of a mesh.
BoundingBox FindMorphReach(const Blueprint::Mesh& mesh, const Animator& animator) {
    BoundingBox reach;
    const std::span<const BoundingBox> deltas = mesh.Extent->GetMorphDeltas();
    for (std::size_t target = 0; target < deltas.size(); ++target) {
        const ValueRange weights = FindMorphRange(animator, mesh.FirstMorphWeight + target);
        BoundingBox added = EmptyBox;
        for (const float weight : {weights.Low, weights.High}) {
            const Vector3 one = deltas[target].Min * weight;
            const Vector3 other = deltas[target].Max * weight;
            added = Merge(added, {Vector3::Min(one, other), Vector3::Max(one, other)});
        }
        reach = {reach.Min + added.Min, reach.Max + added.Max};
    }
    return reach;
}

bool IsSweptFor(const SkinReach& swept, const Blueprint::Mesh& mesh) {
    return swept.Skin == mesh.Skin && !swept.Extent.owner_before(mesh.Extent) &&
           !mesh.Extent.owner_before(swept.Extent) && swept.ExtentBox == mesh.Extent->GetBox();
}

/// A skinned vertex is a weighted mean of where its joints would each put it.
SkinReach SweepSkin(const Blueprint& blueprint, const Blueprint::Mesh& mesh, std::span<const BoneReach> bones) {
    const Skin& skin = blueprint.GetAnimations()->GetSkins()[static_cast<std::size_t>(mesh.Skin)];
    const std::span<const AffineMatrix> inverseBinds = skin.GetInverseBindMatrices();
    SkinReach swept{mesh.Extent, mesh.Extent->GetBox(), mesh.Skin, EmptyBox};
    for (const MeshExtent::JointBox& joint : mesh.Extent->GetJointBoxes()) {
        const BoneReach& bone = bones[static_cast<std::size_t>(skin.GetJoints()[joint.Joint])];
        swept.Box = Merge(swept.Box, bone.Sweep(joint.Box, inverseBinds[joint.Joint]));
        swept.Stretch = std::max(swept.Stretch, bone.Stretch * BoundStretch(inverseBinds[joint.Joint]));
    }
    return swept;
}

/// Covers the rounding of a real pose, and makes what overflowed unbounded.
BoundingBox AddMargin(const BoundingBox& box) {
    if (IsEmpty(box)) return EmptyBox;
    const Vector3 size = box.Max - box.Min;
    const float sides = size.X + size.Y + size.Z;
    if (!(sides < Unbounded)) return {Vector3(-Unbounded), Vector3(Unbounded)};
    const Vector3 far = Vector3::Max(box.Max, -box.Min);
    const Vector3 margin(sides * 1e-4F + (far.X + far.Y + far.Z) * 1e-5F);
    return {box.Min - margin, box.Max + margin};
}

BoundingBox FindMeshReach(const Blueprint::Mesh& mesh, const Animator& animator, const SharedReach& reach,
                          std::size_t index) {
    const BoundingBox morphs = FindMorphReach(mesh, animator);
    const bool hasKinds = !IsEmpty(mesh.KindsBox);
    if (mesh.Skin >= 0) {
        const SkinReach& swept = reach.Skins[index];
        const Vector3 margin(swept.Stretch * Vector3::Max(morphs.Max, -morphs.Min).Length());
        const BoundingBox skinned{swept.Box.Min - margin, swept.Box.Max + margin};
        // A MeshModel without blend weights stays on the bone.
        return hasKinds ? Merge(skinned, reach.Bones[mesh.Bone].Sweep(mesh.KindsBox)) : skinned;
    }
    BoundingBox local{mesh.Extent->GetBox().Min + morphs.Min, mesh.Extent->GetBox().Max + morphs.Max};
    if (hasKinds) local = mesh.MorphWeightCount == 0 ? mesh.KindsBox : Merge(local, mesh.KindsBox);
    if (mesh.Instances) local = mesh.MorphWeightCount == 0 ? mesh.InstancesBox : mesh.Instances->Enclose(local);
    return reach.Bones[mesh.Bone].Sweep(local);
}

bool HasAllSkins(const Blueprint& blueprint, const SharedReach& reach) {
    const std::vector<Blueprint::Mesh>& meshes = blueprint.GetMeshes();
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        if (meshes[index].Skin < 0) continue;
        if (index >= reach.Skins.size() || !IsSweptFor(reach.Skins[index], meshes[index])) return false;
    }
    return true;
}

void SweepSkins(const Blueprint& blueprint, SharedReach& reach) {
    const std::vector<Blueprint::Mesh>& meshes = blueprint.GetMeshes();
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        if (meshes[index].Skin < 0) continue;
        reach.Skins.resize(meshes.size());
        reach.Skins[index] = SweepSkin(blueprint, meshes[index], reach.Bones);
    }
}

void BoundMeshes(const Blueprint& blueprint, const Animator& animator, const SharedReach& reach,
                 std::span<BoundingBox> meshBounds) {
    const std::vector<Blueprint::Mesh>& meshes = blueprint.GetMeshes();
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const Blueprint::Mesh& mesh = meshes[index];
        const bool neverShows = mesh.Extent->IsEmpty() ||
                                (!reach.AnimatesVisibility && blueprint.GetRestPose().IsHidden(mesh.VisibilityBone));
        meshBounds[index] = neverShows ? EmptyBox : AddMargin(FindMeshReach(mesh, animator, reach, index));
    }
}

}  // namespace

void FindReach(const Blueprint& blueprint, const Animator& animator, std::span<BoundingBox> meshBounds) {
    ReachCache& cache = AnimationAccess::GetReaches(animator.GetAnimations());
    {
        const std::shared_lock lock(cache.Mutex);
        const SharedReach* reach = cache.Find(animator);
        if (reach != nullptr && HasAllSkins(blueprint, *reach)) {
            BoundMeshes(blueprint, animator, *reach, meshBounds);
            return;
        }
    }
    const std::lock_guard lock(cache.Mutex);
    SharedReach& reach = cache.Get(animator);
    SweepSkins(blueprint, reach);
    BoundMeshes(blueprint, animator, reach, meshBounds);
}

}  // namespace maquette::detail
