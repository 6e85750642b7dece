// An Object's bones and meshes.

#include <fmt/core.h>

#include <algorithm>

#include "scene/object_access.hpp"

namespace maquette {

using detail::ObjectAccess;

namespace {

/// What a checked handle of a bone or a mesh stands for.
struct Member {
    Member(const Object& object, int index)
        : Store(ObjectAccess::GetStore(object)), Slot(ObjectAccess::GetSlot(object)), Index(index) {}

    const detail::Blueprint& GetBlueprint() const { return Store.GetBlueprint(Slot); }
    const Skeleton& GetSkeleton() const { return GetBlueprint().GetAnimations()->GetSkeleton(); }
    std::size_t GetPoseIndex() const { return Store.GetPoseIndex(Slot, Index); }
    const detail::Blueprint::Mesh& GetMesh() const {
        return GetBlueprint().GetMeshes()[static_cast<std::size_t>(Index)];
    }
    detail::ObjectStore::Leaf GetLeaf() const { return Store.GetFirstLeaf(Slot) + static_cast<std::uint32_t>(Index); }

    detail::ObjectStore& Store;
    std::uint32_t Slot;
    int Index;
};

/// Null if no bone of the model has that place in its poses.
ObjectBone FindPosedBone(const Object& object, const detail::Blueprint& blueprint, std::size_t poseIndex) {
    const std::vector<std::size_t>& indices = blueprint.GetSkeletonIndices();
    // A loaded model's bones are already in that order.
    if (poseIndex < indices.size() && indices[poseIndex] == poseIndex) {
        return ObjectAccess::MakeBone(object, static_cast<int>(poseIndex));
    }
    const auto found = std::ranges::find(indices, poseIndex);
    if (found == indices.end()) return {};
    return ObjectAccess::MakeBone(object, static_cast<int>(found - indices.begin()));
}

}  // namespace

std::string ObjectBone::GetName() const {
    const Member bone(object_, index_);
    return bone.GetSkeleton().GetBoneNames()[bone.GetPoseIndex()];
}

ObjectBone ObjectBone::GetParent() const {
    const Member bone(object_, index_);
    const int parent = bone.GetSkeleton().GetParents()[bone.GetPoseIndex()];
    return parent >= 0 ? FindPosedBone(object_, bone.GetBlueprint(), static_cast<std::size_t>(parent)) : ObjectBone();
}

Matrix ObjectBone::GetWorld() const {
    const Member bone(object_, index_);
    bone.Store.Settle(bone.Slot);
    return (bone.Store.Pose(bone.Slot).Bones[bone.GetPoseIndex()] * bone.Store.GetWorld(bone.Slot)).ToMatrix();
}

Matrix ObjectBone::GetTransform() const {
    const Member bone(object_, index_);
    const std::vector<AffineMatrix>& posed = bone.Store.Pose(bone.Slot).Bones;
    const Matrix own = posed[bone.GetPoseIndex()].ToMatrix();
    const int parent = bone.GetSkeleton().GetParents()[bone.GetPoseIndex()];
    if (parent < 0) return own;
    const Matrix local = own * Matrix::Invert(posed[static_cast<std::size_t>(parent)].ToMatrix());
    // Under a parent that is scaled to nothing, any transform gives the same pose.
    return detail::CanPlace(local) ? AffineMatrix::FromMatrix(local).ToMatrix() : Matrix::Identity;
}

void ObjectBone::SetTransform(const Matrix& transform) {
    object_.GetAnimator()->SetBoneTransform(static_cast<int>(Member(object_, index_).GetPoseIndex()), transform);
}

void ObjectBone::SetOffset(const Matrix& offset) {
    object_.GetAnimator()->SetBoneOffset(static_cast<int>(Member(object_, index_).GetPoseIndex()), offset);
}

void ObjectBone::ResetTransform() {
    object_.GetAnimator()->ResetBone(static_cast<int>(Member(object_, index_).GetPoseIndex()));
}

std::string ObjectMesh::GetName() const { return Member(object_, index_).GetMesh().Name; }

ObjectBone ObjectMesh::GetBone() const {
    const Member mesh(object_, index_);
    return FindPosedBone(object_, mesh.GetBlueprint(), mesh.GetMesh().Bone);
}

std::optional<BoundingBox> ObjectMesh::GetBounds() const {
    const Member mesh(object_, index_);
    const BoundingBox bounds = mesh.Store.FindMeshBounds(mesh.Slot, static_cast<std::uint32_t>(index_));
    if (detail::IsEmpty(bounds)) return std::nullopt;
    return bounds;
}

bool ObjectMesh::GetVisible() const {
    const Member mesh(object_, index_);
    return !mesh.Store.IsLeafHidden(mesh.GetLeaf());
}

void ObjectMesh::SetVisible(bool visible) {
    const Member mesh(object_, index_);
    mesh.Store.SetLeafHidden(mesh.GetLeaf(), !visible);
}

}  // namespace maquette
