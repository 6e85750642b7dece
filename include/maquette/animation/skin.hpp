#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"

namespace maquette {

struct SkinData;

/// The bones that deform a mesh. It is immutable, so any thread may use it, and it keeps nothing of the SkinData alive.
class Skin {
public:
    /// Throws ArgumentException if a joint is negative, or lacks its inverse bind matrix.
    explicit Skin(const SkinData& skin);

    const std::string& GetName() const { return name_; }
    /// The bone of each joint.
    std::span<const int> GetJoints() const { return joints_; }
    int GetJointCount() const { return static_cast<int>(joints_.size()); }
    /// For each joint, from mesh space to its bone's.
    std::span<const AffineMatrix> GetInverseBindMatrices() const { return inverseBindMatrices_; }

    /// Writes each joint's transform from mesh space to model space, given what Skeleton::Compose wrote. `palette` is
    /// written once, in order, and never read, so it may be write-combined GPU memory. The spans must not overlap.
    /// Throws ArgumentException if one is too short.
    void ComputePalette(std::span<const AffineMatrix> absolute, std::span<AffineMatrix> palette) const;

private:
    std::string name_;
    std::vector<int> joints_;
    std::vector<AffineMatrix> inverseBindMatrices_;
    std::size_t bonesNeeded_ = 0;
};

}  // namespace maquette
