#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/containment.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

/// The points `p` for which `Dot(Normal, p) + D` is 0.
struct Plane : detail::Value<Plane> {
    Vector3 Normal;
    float D = 0;

    constexpr Plane() = default;
    constexpr Plane(const Vector3& normal, float d) : Normal(normal), D(d) {}
    constexpr Plane(float a, float b, float c, float d) : Normal(a, b, c), D(d) {}
    constexpr explicit Plane(const Vector4& value) : Plane(value.X, value.Y, value.Z, value.W) {}
    /// The normalised plane through three points, which run counter-clockwise as seen from its front.
    Plane(const Vector3& a, const Vector3& b, const Vector3& c);

    constexpr float Dot(const Vector4& value) const { return Vector4::Dot({Normal, D}, value); }
    /// The signed distance to a point, when the plane is normalised.
    constexpr float DotCoordinate(const Vector3& point) const { return DotNormal(point) + D; }
    constexpr float DotNormal(const Vector3& direction) const { return Vector3::Dot(Normal, direction); }

    /// The same plane with a normal of length 1.
    static Plane Normalize(const Plane& value);
    void Normalize() { *this = Normalize(*this); }
    /// The plane through the transformed points. A matrix that scales leaves it unnormalised.
    static Plane Transform(const Plane& plane, const Matrix& matrix);
    static Plane Transform(const Plane& plane, const Quaternion& rotation);

    PlaneIntersectionType Intersects(const BoundingBox& box) const;
    PlaneIntersectionType Intersects(const BoundingFrustum& frustum) const;
    /// The plane must be normalised.
    PlaneIntersectionType Intersects(const BoundingSphere& sphere) const;

    constexpr void Dot(const Vector4& value, float& result) const { result = Dot(value); }
    constexpr void DotCoordinate(const Vector3& point, float& result) const { result = DotCoordinate(point); }
    constexpr void DotNormal(const Vector3& direction, float& result) const { result = DotNormal(direction); }
    static void Normalize(const Plane& value, Plane& result) { result = Normalize(value); }
    static void Transform(const Plane& plane, const Matrix& matrix, Plane& result) {
        result = Transform(plane, matrix);
    }
    static void Transform(const Plane& plane, const Quaternion& rotation, Plane& result) {
        result = Transform(plane, rotation);
    }
    void Intersects(const BoundingBox& box, PlaneIntersectionType& result) const { result = Intersects(box); }
    void Intersects(const BoundingSphere& sphere, PlaneIntersectionType& result) const { result = Intersects(sphere); }

    constexpr bool operator==(const Plane&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

static_assert(detail::IsPlainData<Plane, 16>);

}  // namespace maquette
