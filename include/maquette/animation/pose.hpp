#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "maquette/math/quaternion.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

class Skeleton;

namespace detail {
struct PoseLayout;
}

/// Each bone's translation, rotation and scale relative to its parent, each mesh's morph weights, and the values of the
/// AnimatedProperties. They are kept as a structure of arrays, so that many bones are worked on at once. Assigning to a
/// pose reuses its memory.
class Pose {
public:
    /// No bones. AnimationClip::Sample gives it those of the clip's skeleton.
    Pose() = default;
    /// The rest pose.
    explicit Pose(const Skeleton& skeleton);

    int GetBoneCount() const { return lines_.empty() ? 0 : boneCount_; }

    // These three throw ArgumentOutOfRangeException.

    Vector3 GetTranslation(int bone) const;
    Quaternion GetRotation(int bone) const;
    Vector3 GetScale(int bone) const;

    /// The weights of all meshes. A mesh's start at Skeleton::GetMorphWeightOffset.
    std::span<const float> GetMorphWeights() const { return std::span(scalars_).first(CountMorphWeights()); }
    /// For Skeleton::GetProperties to apply.
    std::span<const float> GetPropertyValues() const { return std::span(scalars_).subspan(CountMorphWeights()); }

    /// Moves towards `other`: 0 keeps this pose and 1 gives the other. Rotations turn evenly along the short arc.
    /// Throws ArgumentException if the poses differ in their counts, or `amount` is not from 0 to 1.
    void Blend(const Pose& other, float amount);

private:
    friend struct detail::PoseLayout;

    /// Sixteen bones' values of one component: a cache line, and the widest vector that the kernels use.
    struct alignas(64) Line {
        float Lanes[16];
    };

    std::size_t CountMorphWeights() const { return scalars_.empty() ? 0 : static_cast<std::size_t>(morphWeightCount_); }

    std::vector<Line> lines_;
    std::vector<float> scalars_;  // The morph weights, then the property values.
    int boneCount_ = 0;
    int morphWeightCount_ = 0;
};

}  // namespace maquette
