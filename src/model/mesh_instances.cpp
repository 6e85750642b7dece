#include "model/mesh_instances.hpp"

#include <algorithm>
#include <cmath>

#include "model/mesh_extent.hpp"

namespace maquette::detail {

MeshInstances::MeshInstances(std::span<const InstanceData> instances, const Vector3& center) : center_(center) {
    transforms_.reserve(instances.size());
    for (const InstanceData& instance : instances) {
        const Matrix transform = instance.GetTransform();
        transforms_.push_back(AffineMatrix::FromMatrix(transform));
        stretch_ = std::max(stretch_, TransformAround({{}, 1}, transform).Radius);
    }
}

BoundingBox MeshInstances::Enclose(const BoundingBox& box) const {
    BoundingBox all = EmptyBox;
    for (const AffineMatrix& transform : transforms_) all = Merge(all, transform.Transform(box));
    return all;
}

BoundingSphere MeshInstances::Enclose(const BoundingSphere& sphere) const {
    const BoundingBox centers = Enclose(BoundingBox{sphere.Center, sphere.Center});
    BoundingSphere all;
    all.Center = (centers.Min + centers.Max) / 2;
    for (const AffineMatrix& transform : transforms_) {
        const BoundingSphere one = TransformAround(sphere, transform.ToMatrix());
        all.Radius = std::max(all.Radius, (Vector3::Distance(one.Center, all.Center) + one.Radius) * 1.000001F);
    }
    return all;
}

BoundingSphere MeshInstances::GetOneWithin(const BoundingSphere& whole) const {
    // Each instance that can be undone gives such a sphere, and the largest gives the smallest.
    const AffineMatrix& largest =
        *std::ranges::max_element(transforms_, {}, [](const AffineMatrix& one) { return std::abs(one.Determinant()); });
    const BoundingSphere one = TransformAround(whole, Matrix::Invert(largest.ToMatrix()));
    if (std::isfinite(one.Center.LengthSquared() + one.Radius)) return one;
    return {{}, Unbounded};
}

}  // namespace maquette::detail
