#pragma once

#include <span>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/pose.hpp"

namespace maquette {

struct PackedClip;

/// The per-frame loops, each on the best instruction set of the machine. They check nothing: their callers do.
namespace animation_kernels {

/// Writes what the clip animates, and leaves the rest of the pose alone.
void Sample(const PackedClip& clip, float seconds, Pose& pose);

void Blend(Pose& pose, const Pose& other, float amount);

/// As in Skeleton, whose members these are.
struct Hierarchy {
    std::span<const int> Parents;
    std::span<const int> ExactBones;
    const AffineMatrix* ExactTransforms = nullptr;
};

void Compose(const Hierarchy& hierarchy, const Pose& pose, AffineMatrix* absolute);

void ComputePalette(std::span<const int> joints, const AffineMatrix* inverseBindMatrices, const AffineMatrix* absolute,
                    AffineMatrix* palette);

}  // namespace animation_kernels
}  // namespace maquette
