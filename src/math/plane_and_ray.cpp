#include <cmath>
#include <limits>

#include "maquette/math/math.hpp"

namespace maquette {

Plane::Plane(const Vector3& a, const Vector3& b, const Vector3& c)
    : Normal(Vector3::Normalize(Vector3::Cross(b - a, c - a))), D(-Vector3::Dot(Normal, a)) {}

Plane Plane::Normalize(const Plane& value) { return Plane(Vector4(value.Normal, value.D) / value.Normal.Length()); }

Plane Plane::Transform(const Plane& plane, const Matrix& matrix) {
    return Plane(Vector4::Transform(Vector4(plane.Normal, plane.D), Matrix::Transpose(Matrix::Invert(matrix))));
}

Plane Plane::Transform(const Plane& plane, const Quaternion& rotation) {
    return {Vector3::Transform(plane.Normal, rotation), plane.D};
}

PlaneIntersectionType Plane::Intersects(const BoundingBox& box) const {
    const auto choose = [](float side, float ifPositive, float ifNegative) {
        return side >= 0 ? ifPositive : ifNegative;
    };
    const auto hindmost = detail::MapFields<Vector3>(choose, Normal, box.Min, box.Max);
    if (DotCoordinate(hindmost) > 0) return PlaneIntersectionType::Front;
    const auto foremost = detail::MapFields<Vector3>(choose, Normal, box.Max, box.Min);
    return DotCoordinate(foremost) < 0 ? PlaneIntersectionType::Back : PlaneIntersectionType::Intersecting;
}

PlaneIntersectionType Plane::Intersects(const BoundingFrustum& frustum) const { return frustum.Intersects(*this); }

PlaneIntersectionType Plane::Intersects(const BoundingSphere& sphere) const {
    const float distance = DotCoordinate(sphere.Center);
    if (distance > sphere.Radius) return PlaneIntersectionType::Front;
    return distance < -sphere.Radius ? PlaneIntersectionType::Back : PlaneIntersectionType::Intersecting;
}

std::optional<float> Ray::Intersects(const BoundingBox& box) const {
    float enter = 0;
    float leave = std::numeric_limits<float>::max();
    for (const auto axis : {&Vector3::X, &Vector3::Y, &Vector3::Z}) {
        const float toMin = box.Min.*axis - Position.*axis;
        const float toMax = box.Max.*axis - Position.*axis;
        const float speed = Direction.*axis;
        if (speed != 0) {
            enter = MathHelper::Max(enter, (speed > 0 ? toMin : toMax) / speed);
            leave = MathHelper::Min(leave, (speed > 0 ? toMax : toMin) / speed);
        } else if (toMin > 0 || toMax < 0) {
            return std::nullopt;
        }
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

std::optional<float> Ray::Intersects(const BoundingFrustum& frustum) const { return frustum.Intersects(*this); }

std::optional<float> Ray::Intersects(const BoundingSphere& sphere) const {
    const Vector3 toCenter = sphere.Center - Position;
    const float radiusSquared = sphere.Radius * sphere.Radius;
    if (toCenter.LengthSquared() <= radiusSquared) return 0.0F;
    const float speedSquared = Direction.LengthSquared();
    const float closest = Vector3::Dot(toCenter, Direction) / speedSquared;
    // Measuring the miss as a vector keeps its precision when the sphere is small and far away.
    const float halfChordSquared = radiusSquared - Vector3::DistanceSquared(toCenter, Direction * closest);
    if (closest >= 0 && halfChordSquared >= 0)
        return MathHelper::Max(closest - std::sqrt(halfChordSquared / speedSquared), 0);
    return std::nullopt;
}

std::optional<float> Ray::Intersects(const Plane& plane) const {
    constexpr float tolerance = 1e-5F;
    const float speed = plane.DotNormal(Direction);
    if (std::abs(speed) <= tolerance * Direction.Length() * plane.Normal.Length()) return std::nullopt;
    const float distance = -plane.DotCoordinate(Position) / speed;
    return distance >= -tolerance ? std::optional(MathHelper::Max(distance, 0)) : std::nullopt;
}

}  // namespace maquette
