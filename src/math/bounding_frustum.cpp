#include "maquette/math/bounding_frustum.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/bounding_sphere.hpp"
#include "maquette/math/ray.hpp"
#include "math/checks.hpp"

namespace maquette {
namespace {

// Corners are homogeneous, with W = 0 at infinity, so that an infinite frustum takes the same paths as a finite one.
using Corners = std::array<Vector4, 8>;
using Planes = std::array<Plane, 6>;

struct Edge {
    std::size_t From, To;
};

/// Of a frustum or a box, whose corners come in the same order.
constexpr Edge Edges[] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6},
                          {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};

constexpr float Infinity = std::numeric_limits<float>::infinity();

Vector3 DropW(const Vector4& value) { return {value.X, value.Y, value.Z}; }

Plane ToUnitPlane(const Vector4& coefficients) {
    const Plane plane(coefficients);
    if (plane.Normal != Vector3::Zero) return Plane::Normalize(plane);
    constexpr float remote = 1e30F;  // Beyond any radius, yet safe to add and subtract.
    return {Vector3::Zero, plane.D == 0 ? 0 : std::copysign(remote, plane.D)};
}

/// Where two side planes meet `cap`, the near or the far plane. Cramer's rule, in doubles since it cancels heavily.
Vector4 FindCorner(const Plane& side1, const Plane& side2, const Plane& cap, const Plane& otherCap) {
    if (cap.Normal == Vector3::Zero) {
        const Vector3 direction = Vector3::Cross(side1.Normal, side2.Normal);
        return {otherCap.DotNormal(direction) < 0 ? direction : -direction, 0};
    }
    using Column = std::array<double, 3>;
    const auto determinant = [](const Column& a, const Column& b, const Column& c) {
        return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]);
    };
    const Column x{side1.Normal.X, side2.Normal.X, cap.Normal.X};
    const Column y{side1.Normal.Y, side2.Normal.Y, cap.Normal.Y};
    const Column z{side1.Normal.Z, side2.Normal.Z, cap.Normal.Z};
    const Column d{-side1.D, -side2.D, -cap.D};
    const double whole = determinant(x, y, z);
    return {static_cast<float>(determinant(d, y, z) / whole), static_cast<float>(determinant(x, d, z) / whole),
            static_cast<float>(determinant(x, y, d) / whole), 1};
}

/// How far in front of `plane` a point surely is: less what rounding may have added, so that touching counts as inside.
float GetClearance(const Plane& plane, const Vector4& point) {
    const Vector4 terms = Vector4(plane.Normal, plane.D) * point;
    return plane.Dot(point) - 1e-6F * Vector4::Dot(Vector4::Max(terms, -terms), Vector4::One);
}

bool IsInside(const Planes& planes, const Vector4& point) {
    return std::all_of(planes.begin(), planes.end(),
                       [&](const Plane& plane) { return GetClearance(plane, point) <= 0; });
}

/// The stretch of a line that is behind every plane that has cut it.
struct Stretch {
    float Enter;
    float Leave;

    /// The line's distance in front of the plane is `distance + speed * t`.
    void Cut(float distance, float speed) {
        if (speed < 0) {
            Enter = std::max(Enter, -distance / speed);
        } else if (speed > 0) {
            Leave = std::min(Leave, -distance / speed);
        } else if (distance > 0) {
            Leave = -Infinity;
        }
    }
    bool IsEmpty() const { return Enter > Leave; }
};

/// Two convex solids meet exactly when this holds one way round or the other.
bool AnyEdgeEnters(const Corners& corners, const Planes& planes) {
    return std::any_of(std::begin(Edges), std::end(Edges), [&](const Edge& edge) {
        const Vector4 &from = corners[edge.From], &to = corners[edge.To];
        if (from.W == 0 && to.W == 0) return false;
        Stretch stretch{0, 1};
        for (const Plane& plane : planes) {
            const float distance = GetClearance(plane, from);
            stretch.Cut(distance, GetClearance(plane, to) - distance);
        }
        return !stretch.IsEmpty();
    });
}

float GetDistanceToEdge(const Vector3& point, Vector4 from, Vector4 to) {
    if (from.W == 0) std::swap(from, to);
    if (from.W == 0) return Infinity;
    const Vector3 along = DropW(to - from * to.W);
    const Vector3 offset = point - DropW(from);
    const float amount = Vector3::Dot(offset, along) / along.LengthSquared();
    return Vector3::Distance(offset, along * MathHelper::Clamp(amount, 0, to.W == 0 ? Infinity : 1));
}

template <class Volume>
ContainmentType TestEachPlane(const Planes& planes, const Volume& volume) {
    ContainmentType result = ContainmentType::Contains;
    for (const Plane& plane : planes) {
        const PlaneIntersectionType side = plane.Intersects(volume);
        if (side == PlaneIntersectionType::Front) return ContainmentType::Disjoint;
        if (side == PlaneIntersectionType::Intersecting) result = ContainmentType::Intersects;
    }
    return result;
}

}  // namespace

void BoundingFrustum::SetMatrix(const Matrix& value) {
    matrix_ = value;
    // Gribb and Hartmann: each bound of clip space, such as x <= w, is a plane in the matrix's columns.
    const Vector4 x(value.M11, value.M21, value.M31, value.M41), y(value.M12, value.M22, value.M32, value.M42);
    const Vector4 z(value.M13, value.M23, value.M33, value.M43), w(value.M14, value.M24, value.M34, value.M44);
    planes_ = {ToUnitPlane(-z),    ToUnitPlane(z - w), ToUnitPlane(-x - w),
               ToUnitPlane(x - w), ToUnitPlane(y - w), ToUnitPlane(-y - w)};

    const std::array<Plane, 5> sides{GetLeft(), GetTop(), GetRight(), GetBottom(), GetLeft()};
    for (std::size_t i = 0; i < 4; ++i) {
        corners_[i] = FindCorner(sides[i], sides[i + 1], GetNear(), GetFar());
        corners_[i + 4] = FindCorner(sides[i], sides[i + 1], GetFar(), GetNear());
    }
}

std::array<Vector3, 8> BoundingFrustum::GetCorners() const {
    const auto follow = [](float start, float direction) { return direction == 0 ? start : direction * Infinity; };
    std::array<Vector3, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = DropW(corners_[i]);
        if (corners_[i].W == 0) corners[i] = detail::MapFields<Vector3>(follow, corners_[(i + 4) % 8], corners[i]);
    }
    return corners;
}

void BoundingFrustum::GetCorners(std::span<Vector3> corners) const { detail::CopyCorners(GetCorners(), corners); }

ContainmentType BoundingFrustum::Contains(const BoundingBox& box) const { return TestEachPlane(planes_, box); }

ContainmentType BoundingFrustum::Contains(const BoundingSphere& sphere) const { return TestEachPlane(planes_, sphere); }

ContainmentType BoundingFrustum::Contains(const BoundingFrustum& frustum) const {
    const auto inside = [this](const Vector4& corner) { return IsInside(planes_, corner); };
    if (std::all_of(frustum.corners_.begin(), frustum.corners_.end(), inside)) return ContainmentType::Contains;
    return Intersects(frustum) ? ContainmentType::Intersects : ContainmentType::Disjoint;
}

ContainmentType BoundingFrustum::Contains(const Vector3& point) const {
    return IsInside(planes_, {point, 1}) ? ContainmentType::Contains : ContainmentType::Disjoint;
}

bool BoundingFrustum::Intersects(const BoundingBox& box) const {
    const ContainmentType rough = Contains(box);
    if (rough != ContainmentType::Intersects) return rough == ContainmentType::Contains;

    const std::array<Vector3, 8> points = box.GetCorners();
    Corners corners;
    std::transform(points.begin(), points.end(), corners.begin(),
                   [](const Vector3& point) { return Vector4(point, 1); });
    const Planes faces{{{Vector3::Left, box.Min.X},
                        {Vector3::Right, -box.Max.X},
                        {Vector3::Down, box.Min.Y},
                        {Vector3::Up, -box.Max.Y},
                        {Vector3::Forward, box.Min.Z},
                        {Vector3::Backward, -box.Max.Z}}};
    return AnyEdgeEnters(corners, planes_) || AnyEdgeEnters(corners_, faces);
}

bool BoundingFrustum::Intersects(const BoundingFrustum& frustum) const {
    return AnyEdgeEnters(frustum.corners_, planes_) || AnyEdgeEnters(corners_, frustum.planes_);
}

bool BoundingFrustum::Intersects(const BoundingSphere& sphere) const {
    if (Contains(sphere) == ContainmentType::Disjoint) return false;
    if (IsInside(planes_, {sphere.Center, 1})) return true;

    // The closest point is within a face, whose plane the sphere is now known to reach, or else on an edge.
    for (std::size_t face = 0; face < planes_.size(); ++face) {
        const float distance = planes_[face].DotCoordinate(sphere.Center);
        Planes others = planes_;
        others[face] = {};
        if (distance > 0 && IsInside(others, {sphere.Center - planes_[face].Normal * distance, 1})) return true;
    }
    return std::any_of(std::begin(Edges), std::end(Edges), [&](const Edge& edge) {
        return GetDistanceToEdge(sphere.Center, corners_[edge.From], corners_[edge.To]) <= sphere.Radius;
    });
}

PlaneIntersectionType BoundingFrustum::Intersects(const Plane& plane) const {
    bool front = false, back = false;
    for (const Vector4& corner : corners_) {
        const float distance = plane.Dot(corner);
        if (corner.W == 0 && distance == 0) continue;  // An endless edge beside the plane stays on its side.
        (distance > 0 ? front : back) = true;
    }
    if (front && back) return PlaneIntersectionType::Intersecting;
    return front ? PlaneIntersectionType::Front : PlaneIntersectionType::Back;
}

std::optional<float> BoundingFrustum::Intersects(const Ray& ray) const {
    if (IsInside(planes_, {ray.Position, 1})) return 0.0F;
    Stretch stretch{0, Infinity};
    for (const Plane& plane : planes_) stretch.Cut(plane.DotCoordinate(ray.Position), plane.DotNormal(ray.Direction));
    return stretch.IsEmpty() ? std::nullopt : std::optional(stretch.Enter);
}

}  // namespace maquette
