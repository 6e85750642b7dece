#pragma once

#include <span>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/math/bounding_sphere.hpp"

namespace maquette::detail {

/// Where the GPU instances of a mesh are, relative to its bone. There is at least one.
class MeshInstances {
public:
    /// `center` is that of the mesh's vertices.
    MeshInstances(std::span<const InstanceData> instances, const Vector3& center);

    std::span<const AffineMatrix> GetTransforms() const { return transforms_; }
    /// The point of the mesh that each instance is sorted by.
    const Vector3& GetCenter() const { return center_; }
    /// No instance makes a length grow by more than this factor.
    float GetStretch() const { return stretch_; }

    // These hold every instance of a volume.

    BoundingBox Enclose(const BoundingBox& box) const;
    BoundingSphere Enclose(const BoundingSphere& sphere) const;

    /// Holds any mesh whose instances all lie in `whole`.
    BoundingSphere GetOneWithin(const BoundingSphere& whole) const;

private:
    std::vector<AffineMatrix> transforms_;
    Vector3 center_;
    float stretch_ = 0;
};

}  // namespace maquette::detail
