#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette {

namespace detail {
struct PackedClip;
}
using detail::PackedClip;

/// The per-frame loops, each on the best instruction set of the machine. They check nothing: their callers do.
namespace animation_kernels {

/// Makes `pose` the clip at a time, with what it does not animate taken from `beneath`.
void Sample(const PackedClip& clip, float seconds, const Pose& beneath, Pose& pose);

void Blend(Pose& pose, const Pose& other, float amount);
/// Each bone goes by `amount` times its entry in `mask`, which is as long as a plane.
void BlendMasked(Pose& pose, const Pose& other, float amount, const float* mask);

/// Adds to the bones and morph weights how `sample` differs from `reference`. Rotations are added in each bone's own
/// space.
void AddDifference(Pose& pose, const Pose& sample, const Pose& reference);

/// What replaces a bone's local transform, or goes before it.
struct BoneOverride {
    int Bone = 0;
    bool IsOffset = false;
    AffineMatrix Transform;
};

/// Bones are composed a batch at a time, so that their local transforms stay in the nearest cache.
inline constexpr std::size_t BatchBones = 64;

struct Hierarchy {
    std::span<const int> Parents;
    /// For each batch, the places in it of its bones, in an order that has parents first.
    const std::uint8_t* Order = nullptr;
    std::span<const int> ExactBones;  ///< Ascending.
    const AffineMatrix* ExactTransforms = nullptr;
    std::span<const BoneOverride> Overrides;  ///< Ascending.
};

void Compose(const Hierarchy& hierarchy, const Pose& pose, AffineMatrix* absolute);

void ComputePalette(std::span<const int> joints, const AffineMatrix* inverseBindMatrices, const AffineMatrix* absolute,
                    AffineMatrix* palette);

struct JointBox {
    BoundingBox Box;  ///< Of the vertices that it moves.
    std::size_t Joint = 0;
};

/// The box around all the boxes, when `reach` has been added to their corners and their joints have moved them. There
/// must be at least one.
BoundingBox BoundJoints(std::span<const JointBox> boxes, const BoundingBox& reach, const AffineMatrix* palette);

}  // namespace animation_kernels
}  // namespace maquette
