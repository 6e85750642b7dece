#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "maquette/math/containment.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// A sphere. It does not contain the points of its surface, and spheres that only touch do not intersect.
struct BoundingSphere : detail::Value<BoundingSphere> {
    Vector3 Center;
    float Radius = 0;

    constexpr BoundingSphere() = default;
    /// Throws ArgumentException when `radius` is negative.
    constexpr BoundingSphere(const Vector3& center, float radius) : Center(center), Radius(radius) {
        if (radius < 0) RefuseRadius(radius);
    }

    static BoundingSphere CreateFromBoundingBox(const BoundingBox& box);
    /// The radius is infinite when the frustum is.
    static BoundingSphere CreateFromFrustum(const BoundingFrustum& frustum);
    /// A close fit, not the smallest. Throws ArgumentException when there are no points.
    static BoundingSphere CreateFromPoints(std::span<const Vector3> points);
    static BoundingSphere CreateMerged(const BoundingSphere& original, const BoundingSphere& additional);

    /// Scales the radius by the matrix's longest axis, which can be too little when the matrix shears.
    BoundingSphere Transform(const Matrix& matrix) const;

    ContainmentType Contains(const BoundingBox& box) const;
    ContainmentType Contains(const BoundingFrustum& frustum) const;
    ContainmentType Contains(const BoundingSphere& sphere) const;
    ContainmentType Contains(const Vector3& point) const;

    bool Intersects(const BoundingBox& box) const;
    bool Intersects(const BoundingFrustum& frustum) const;
    bool Intersects(const BoundingSphere& sphere) const;
    /// The plane must be normalised.
    PlaneIntersectionType Intersects(const Plane& plane) const;
    /// See Ray::Intersects.
    std::optional<float> Intersects(const Ray& ray) const;

    static void CreateFromBoundingBox(const BoundingBox& box, BoundingSphere& result) {
        result = CreateFromBoundingBox(box);
    }
    static void CreateMerged(const BoundingSphere& original, const BoundingSphere& additional, BoundingSphere& result) {
        result = CreateMerged(original, additional);
    }
    void Transform(const Matrix& matrix, BoundingSphere& result) const { result = Transform(matrix); }
    void Contains(const BoundingBox& box, ContainmentType& result) const { result = Contains(box); }
    void Contains(const BoundingSphere& sphere, ContainmentType& result) const { result = Contains(sphere); }
    void Contains(const Vector3& point, ContainmentType& result) const { result = Contains(point); }
    void Intersects(const BoundingBox& box, bool& result) const { result = Intersects(box); }
    void Intersects(const BoundingSphere& sphere, bool& result) const { result = Intersects(sphere); }
    void Intersects(const Plane& plane, PlaneIntersectionType& result) const { result = Intersects(plane); }
    void Intersects(const Ray& ray, std::optional<float>& result) const { result = Intersects(ray); }

    constexpr bool operator==(const BoundingSphere&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;

private:
    [[noreturn]] static void RefuseRadius(float radius);
};

static_assert(detail::IsPlainData<BoundingSphere, 16>);

}  // namespace maquette
