#include "maquette/animation/pose.hpp"

#include <fmt/core.h>

#include "animation/kernels.hpp"
#include "animation/pose_layout.hpp"
#include "maquette/animation/skeleton.hpp"
#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

float Read(const Pose& pose, int bone, std::size_t plane) {
    if (bone < 0 || bone >= pose.GetBoneCount()) {
        throw ArgumentOutOfRangeException(
            fmt::format("There is no bone {} in a pose of {}.", bone, pose.GetBoneCount()));
    }
    return PoseLayout::GetPlanes(pose)[plane * PoseLayout::GetStride(pose) + static_cast<std::size_t>(bone)];
}

Vector3 ReadVector(const Pose& pose, int bone, std::size_t plane) {
    return {Read(pose, bone, plane), Read(pose, bone, plane + 1), Read(pose, bone, plane + 2)};
}

}  // namespace

Pose::Pose(const Skeleton& skeleton) : Pose(skeleton.GetRestPose()) {}

Vector3 Pose::GetTranslation(int bone) const { return ReadVector(*this, bone, PoseLayout::Translation); }

Quaternion Pose::GetRotation(int bone) const {
    const Vector3 axis = ReadVector(*this, bone, PoseLayout::Rotation);
    return {axis.X, axis.Y, axis.Z, Read(*this, bone, PoseLayout::Rotation + 3)};
}

Vector3 Pose::GetScale(int bone) const { return ReadVector(*this, bone, PoseLayout::Scale); }

void Pose::Blend(const Pose& other, float amount) {
    if (other.GetBoneCount() != GetBoneCount() || other.GetMorphWeights().size() != GetMorphWeights().size()) {
        throw ArgumentException(fmt::format(
            "A pose of {} bones and {} morph weights cannot be blended with one of {} and {}.", GetBoneCount(),
            GetMorphWeights().size(), other.GetBoneCount(), other.GetMorphWeights().size()));
    }
    if (other.scalars_.size() != scalars_.size()) {
        throw ArgumentException(fmt::format("A pose of {} property values cannot be blended with one of {}.",
                                            GetPropertyValues().size(), other.GetPropertyValues().size()));
    }
    if (!(amount >= 0 && amount <= 1)) {
        throw ArgumentOutOfRangeException(fmt::format("The amount of a blend is {}, not from 0 to 1.", amount));
    }
    if (amount == 1) {
        *this = other;
    } else if (amount > 0) {
        animation_kernels::Blend(*this, other, amount);
    }
}

}  // namespace maquette
