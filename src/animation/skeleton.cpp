#include "maquette/animation/skeleton.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "animation/kernels.hpp"
#include "animation/pose_layout.hpp"
#include "animation/unit_quaternion.hpp"
#include "core/name_lookup.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

std::vector<int> FindMorphWeightOffsets(const ModelData& model) {
    std::vector<int> offsets{0};
    offsets.reserve(model.Meshes.size() + 1);
    std::size_t total = 0;
    for (const MeshData& mesh : model.Meshes) {
        total += mesh.MorphWeights.size();
        if (total > std::numeric_limits<int>::max()) throw ArgumentException("The model has too many morph weights.");
        offsets.push_back(static_cast<int>(total));
    }
    return offsets;
}

Pose MakeRestPose(const ModelData& model, int morphWeightCount, const AnimatedProperties& properties) {
    Pose pose = PoseLayout::Make(static_cast<int>(model.Bones.size()), morphWeightCount, properties.GetValueCount());
    const std::size_t stride = PoseLayout::GetStride(pose);
    for (std::size_t index = 0; index < model.Bones.size(); ++index) {
        const auto write = [&](std::size_t plane, std::initializer_list<float> values) {
            for (const float value : values) PoseLayout::GetPlanes(pose)[plane++ * stride + index] = value;
        };
        const BoneData& bone = model.Bones[index];
        const auto rotation = ToUnitQuaternion(bone.Rotation.X, bone.Rotation.Y, bone.Rotation.Z, bone.Rotation.W);
        write(PoseLayout::Translation, {bone.Translation.X, bone.Translation.Y, bone.Translation.Z});
        write(PoseLayout::Scale, {bone.Scale.X, bone.Scale.Y, bone.Scale.Z});
        write(PoseLayout::Rotation, {rotation[0], rotation[1], rotation[2], rotation[3]});
    }
    auto weight = PoseLayout::GetScalars(pose).begin();
    for (const MeshData& mesh : model.Meshes) {
        weight = std::copy(mesh.MorphWeights.begin(), mesh.MorphWeights.end(), weight);
    }
    return pose;
}

/// A bone must wait for its parent's product, and files list a limb from top to bottom. Going level by level instead
/// lets the processor work on several limbs at once.
std::vector<std::uint8_t> OrderByDepth(std::span<const int> parents) {
    std::vector<int> depths;
    depths.reserve(parents.size());
    for (const int parent : parents) depths.push_back(parent < 0 ? 0 : depths[static_cast<std::size_t>(parent)] + 1);

    std::vector<std::uint8_t> order(parents.size());
    for (std::size_t first = 0; first < order.size(); first += animation_kernels::BatchBones) {
        const auto batch =
            std::span(order).subspan(first, std::min(animation_kernels::BatchBones, order.size() - first));
        std::iota(batch.begin(), batch.end(), std::uint8_t{0});
        std::sort(batch.begin(), batch.end(), [&](std::uint8_t a, std::uint8_t b) {
            return std::pair(depths[first + a], a) < std::pair(depths[first + b], b);
        });
    }
    return order;
}

}  // namespace

Skeleton::Skeleton(const ModelData& model)
    : properties_(model),
      morphWeightOffsets_(FindMorphWeightOffsets(model)),
      restPose_(std::make_shared<const Pose>(MakeRestPose(model, morphWeightOffsets_.back(), properties_))),
      restTransforms_(model.Bones.size()) {
    names_.reserve(model.Bones.size());
    parents_.reserve(model.Bones.size());
    for (const BoneData& bone : model.Bones) {
        const int index = GetBoneCount();
        if (bone.Parent < -1 || bone.Parent >= index) {
            throw ArgumentException(fmt::format("The parent of bone {} (\"{}\") is {}, which is not an earlier bone.",
                                                index, bone.Name, bone.Parent));
        }
        names_.push_back(bone.Name);
        parents_.push_back(bone.Parent);
        if (bone.ExactTransform) {
            exactBones_.push_back(index);
            exactTransforms_.push_back(AffineMatrix::FromMatrix(*bone.ExactTransform));
        }
    }
    meshNames_.reserve(model.Meshes.size());
    for (const MeshData& mesh : model.Meshes) {
        meshNames_.push_back(mesh.Name);
        const std::size_t end = morphTargetNames_.size() + mesh.MorphWeights.size();
        morphTargetNames_.insert(morphTargetNames_.end(), mesh.MorphTargetNames.begin(), mesh.MorphTargetNames.end());
        morphTargetNames_.resize(end);
    }
    composeOrder_ = OrderByDepth(parents_);
    Compose(*restPose_, restTransforms_);
}

std::string_view Skeleton::GetBoneName(int bone) const {
    if (bone < 0 || bone >= GetBoneCount()) {
        throw ArgumentOutOfRangeException(fmt::format("There is no bone {} in a model of {}.", bone, GetBoneCount()));
    }
    return names_[static_cast<std::size_t>(bone)];
}

int Skeleton::GetBoneIndex(std::string_view name) const { return detail::FindByName(names_, name, "bone"); }

int Skeleton::GetMorphWeightCount(int mesh) const {
    const int offset = GetMorphWeightOffset(mesh);
    return morphWeightOffsets_[static_cast<std::size_t>(mesh) + 1] - offset;
}

int Skeleton::GetMorphWeightOffset(int mesh) const {
    if (mesh < 0 || mesh >= GetMeshCount()) {
        throw ArgumentOutOfRangeException(fmt::format("There is no mesh {} in a model of {}.", mesh, GetMeshCount()));
    }
    return morphWeightOffsets_[static_cast<std::size_t>(mesh)];
}

void Skeleton::Compose(const Pose& pose, std::span<AffineMatrix> absolute) const {
    if (pose.GetBoneCount() != GetBoneCount() || absolute.size() < parents_.size()) {
        throw ArgumentException(fmt::format("The skeleton has {} bones, but the pose has {} and there is room for {}.",
                                            GetBoneCount(), pose.GetBoneCount(), absolute.size()));
    }
    animation_kernels::Compose({parents_, composeOrder_.data(), exactBones_, exactTransforms_.data()}, pose,
                               absolute.data());
}

}  // namespace maquette
