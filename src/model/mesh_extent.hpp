#pragma once

#include <limits>
#include <span>
#include <vector>

#include "animation/affine_checks.hpp"
#include "animation/kernels.hpp"
#include "maquette/animation/affine_matrix.hpp"
#include "maquette/asset/model_data.hpp"
#include "maquette/math/bounding_sphere.hpp"

namespace maquette::detail {

/// Beyond any view, yet far from overflowing when it is transformed.
inline constexpr float Unbounded = 1e18F;

/// Holds nothing, and is the start of a merge.
inline constexpr BoundingBox EmptyBox{Vector3(std::numeric_limits<float>::max()),
                                      Vector3(std::numeric_limits<float>::lowest())};

constexpr bool IsEmpty(const BoundingBox& box) { return box.Min.X > box.Max.X; }

constexpr BoundingBox Merge(const BoundingBox& left, const BoundingBox& right) {
    return {Vector3::Min(left.Min, right.Min), Vector3::Max(left.Max, right.Max)};
}

struct VertexWindow;

/// Bounds a mesh in any pose, at a cost that does not grow with its vertices.
class MeshExtent {
public:
    using JointBox = animation_kernels::JointBox;

    /// Of a mesh whose vertices are unknown. It is so large that it is never culled.
    MeshExtent();
    MeshExtent(const ModelData& model, const MeshData& mesh);

    /// From now on the vertices are known only to lie in `sphere` under these morph weights, and to be moved by any of
    /// the joints. It allocates only for more joints than it had.
    void FitAround(const BoundingSphere& sphere, std::span<const float> morphWeights, std::size_t jointCount);

    bool IsEmpty() const { return detail::IsEmpty(box_); }

    /// In mesh space. The mesh must not be empty.
    BoundingBox GetMorphed(std::span<const float> morphWeights) const;
    /// In model space. A skinned vertex is a weighted mean of where its joints would each put it, so it lies inside
    /// the box around the joints' own boxes.
    BoundingBox GetSkinned(std::span<const AffineMatrix> palette, std::span<const float> morphWeights) const;

    /// The farthest that a vertex moves between two sets of weights.
    float GetMorphTravel(std::span<const float> from, std::span<const float> to) const;

    /// The joint that carries the most weight. Whether it mirrors decides which side of a skinned mesh is its front.
    std::size_t GetLeadingJoint() const { return leadingJoint_; }

    // These are in mesh space, before morphing.

    const BoundingBox& GetBox() const { return box_; }
    std::span<const JointBox> GetJointBoxes() const { return joints_; }
    /// For each morph target, the least and the most that a weight of 1 adds to any vertex.
    std::span<const BoundingBox> GetMorphDeltas() const { return morphDeltas_; }

private:
    void AddMorphTargets(const VertexData& vertices);
    void AddJoints(std::span<const VertexWindow> windows);
    /// The least and the most that these weights add to any vertex.
    BoundingBox GetMorphReach(std::span<const float> morphWeights) const;

    BoundingBox box_ = EmptyBox;
    std::vector<BoundingBox> morphDeltas_;
    std::vector<JointBox> joints_;
    std::size_t leadingJoint_ = 0;
};

/// Holds a mesh's vertices under its rest morph weights, in mesh space.
BoundingSphere ComputeSphere(const ModelData& model, const MeshData& mesh);

/// BoundingSphere::Transform scales by the longest row, which is too little under shear. This bounds the true stretch,
/// and is exact when the rows or the columns are at right angles.
BoundingSphere TransformAround(const BoundingSphere& sphere, const Matrix& m);

}  // namespace maquette::detail
