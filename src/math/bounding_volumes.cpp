#include <algorithm>
#include <cmath>
#include <limits>

#include "maquette/math/math.hpp"
#include "math/checks.hpp"

namespace maquette {
namespace {

ContainmentType ContainsIf(bool inside) { return inside ? ContainmentType::Contains : ContainmentType::Disjoint; }

/// For shapes that are known to meet.
ContainmentType WhollyIf(bool inside) { return inside ? ContainmentType::Contains : ContainmentType::Intersects; }

bool Holds(const BoundingBox& outer, const BoundingBox& inner) {
    return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
           inner.Max.X <= outer.Max.X && inner.Max.Y <= outer.Max.Y && inner.Max.Z <= outer.Max.Z;
}

bool Holds(const BoundingSphere& sphere, const std::array<Vector3, 8>& corners) {
    return std::all_of(corners.begin(), corners.end(), [&](const Vector3& corner) {
        return Vector3::DistanceSquared(corner, sphere.Center) <= sphere.Radius * sphere.Radius;
    });
}

/// The sphere between the pair of points, extreme along X, Y or Z, that are furthest apart.
BoundingSphere SpanWidestPair(std::span<const Vector3> points) {
    BoundingSphere widest(points.front(), 0);
    for (const auto axis : {&Vector3::X, &Vector3::Y, &Vector3::Z}) {
        Vector3 low = points.front(), high = low;
        for (const Vector3& point : points) {
            if (point.*axis < low.*axis) low = point;
            if (point.*axis > high.*axis) high = point;
        }
        const float radius = Vector3::Distance(low, high) / 2;
        if (radius >= widest.Radius) widest = {Vector3::Lerp(low, high, 0.5F), radius};
    }
    return widest;
}

}  // namespace

BoundingBox BoundingBox::CreateFromPoints(std::span<const Vector3> points) {
    detail::CheckHasPoints(points);
    BoundingBox box(points.front(), points.front());
    for (const Vector3& point : points) box = CreateMerged(box, {point, point});
    return box;
}

BoundingBox BoundingBox::CreateFromSphere(const BoundingSphere& sphere) {
    return {sphere.Center - Vector3(sphere.Radius), sphere.Center + Vector3(sphere.Radius)};
}

void BoundingBox::GetCorners(std::span<Vector3> corners) const { detail::CopyCorners(GetCorners(), corners); }

ContainmentType BoundingBox::Contains(const BoundingBox& box) const {
    return Intersects(box) ? WhollyIf(Holds(*this, box)) : ContainmentType::Disjoint;
}

ContainmentType BoundingBox::Contains(const BoundingFrustum& frustum) const {
    if (!Intersects(frustum)) return ContainmentType::Disjoint;
    return WhollyIf(Holds(*this, CreateFromPoints(frustum.GetCorners())));
}

ContainmentType BoundingBox::Contains(const BoundingSphere& sphere) const {
    return Intersects(sphere) ? WhollyIf(Holds(*this, CreateFromSphere(sphere))) : ContainmentType::Disjoint;
}

ContainmentType BoundingBox::Contains(const Vector3& point) const { return ContainsIf(Holds(*this, {point, point})); }

bool BoundingBox::Intersects(const BoundingFrustum& frustum) const { return frustum.Intersects(*this); }

bool BoundingBox::Intersects(const BoundingSphere& sphere) const {
    const Vector3 closest = Vector3::Clamp(sphere.Center, Min, Max);
    return Vector3::DistanceSquared(closest, sphere.Center) <= sphere.Radius * sphere.Radius;
}

PlaneIntersectionType BoundingBox::Intersects(const Plane& plane) const { return plane.Intersects(*this); }

std::optional<float> BoundingBox::Intersects(const Ray& ray) const { return ray.Intersects(*this); }

BoundingSphere BoundingSphere::CreateFromBoundingBox(const BoundingBox& box) {
    return {Vector3::Lerp(box.Min, box.Max, 0.5F), Vector3::Distance(box.Min, box.Max) / 2};
}

BoundingSphere BoundingSphere::CreateFromFrustum(const BoundingFrustum& frustum) {
    const std::array<Vector3, 8> corners = frustum.GetCorners();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (std::isinf(corners.back().LengthSquared())) return {corners.front(), infinity};
    if (std::isinf(corners.front().LengthSquared())) return {corners.back(), infinity};  // Reversed depth.
    return CreateFromPoints(corners);
}

BoundingSphere BoundingSphere::CreateFromPoints(std::span<const Vector3> points) {
    detail::CheckHasPoints(points);
    BoundingSphere sphere = SpanWidestPair(points);  // Ritter's method.
    for (const Vector3& point : points) sphere = CreateMerged(sphere, {point, 0});
    return sphere;
}

BoundingSphere BoundingSphere::CreateMerged(const BoundingSphere& original, const BoundingSphere& additional) {
    const float distance = Vector3::Distance(original.Center, additional.Center);
    if (distance + additional.Radius <= original.Radius) return original;
    if (distance + original.Radius <= additional.Radius) return additional;
    const float radius = (distance + original.Radius + additional.Radius) / 2;
    return {Vector3::Lerp(original.Center, additional.Center, (radius - original.Radius) / distance), radius};
}

BoundingSphere BoundingSphere::Transform(const Matrix& matrix) const {
    const float longestSquared = std::max(
        {matrix.GetRight().LengthSquared(), matrix.GetUp().LengthSquared(), matrix.GetBackward().LengthSquared()});
    return {Vector3::Transform(Center, matrix), Radius * std::sqrt(longestSquared)};
}

ContainmentType BoundingSphere::Contains(const BoundingBox& box) const {
    return Intersects(box) ? WhollyIf(Holds(*this, box.GetCorners())) : ContainmentType::Disjoint;
}

ContainmentType BoundingSphere::Contains(const BoundingFrustum& frustum) const {
    return Intersects(frustum) ? WhollyIf(Holds(*this, frustum.GetCorners())) : ContainmentType::Disjoint;
}

ContainmentType BoundingSphere::Contains(const BoundingSphere& sphere) const {
    const float distance = Vector3::Distance(Center, sphere.Center);
    return distance <= Radius + sphere.Radius ? WhollyIf(distance <= Radius - sphere.Radius)
                                              : ContainmentType::Disjoint;
}

ContainmentType BoundingSphere::Contains(const Vector3& point) const {
    return ContainsIf(Vector3::DistanceSquared(point, Center) < Radius * Radius);
}

bool BoundingSphere::Intersects(const BoundingBox& box) const { return box.Intersects(*this); }

bool BoundingSphere::Intersects(const BoundingFrustum& frustum) const { return frustum.Intersects(*this); }

bool BoundingSphere::Intersects(const BoundingSphere& sphere) const {
    const float reach = Radius + sphere.Radius;
    return Vector3::DistanceSquared(Center, sphere.Center) < reach * reach;
}

PlaneIntersectionType BoundingSphere::Intersects(const Plane& plane) const { return plane.Intersects(*this); }

std::optional<float> BoundingSphere::Intersects(const Ray& ray) const { return ray.Intersects(*this); }

}  // namespace maquette
