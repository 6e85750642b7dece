#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/vector4.hpp"

namespace maquette {

/// A rotation, when its length is 1. The default is all zeros, not Identity. The bases supply sums and lengths.
struct Quaternion : detail::Euclidean<Quaternion> {
    float X = 0;
    float Y = 0;
    float Z = 0;
    float W = 0;

    static const Quaternion Identity;

    constexpr Quaternion() = default;
    constexpr Quaternion(float x, float y, float z, float w) : X(x), Y(y), Z(z), W(w) {}
    constexpr Quaternion(const Vector3& vectorPart, float scalarPart)
        : X(vectorPart.X), Y(vectorPart.Y), Z(vectorPart.Z), W(scalarPart) {}

    /// The Hamilton product: `b` turns first, the opposite of Matrix's order.
    friend constexpr Quaternion operator*(const Quaternion& a, const Quaternion& b) {
        return {a.W * b.X + a.X * b.W + (a.Y * b.Z - a.Z * b.Y), a.W * b.Y + a.Y * b.W + (a.Z * b.X - a.X * b.Z),
                a.W * b.Z + a.Z * b.W + (a.X * b.Y - a.Y * b.X), a.W * b.W - (a.X * b.X + a.Y * b.Y + a.Z * b.Z)};
    }
    friend constexpr Quaternion operator/(const Quaternion& a, const Quaternion& b) { return a * Inverse(b); }

    static constexpr Quaternion Concatenate(const Quaternion& first, const Quaternion& second) {
        return second * first;
    }
    static constexpr Quaternion Conjugate(const Quaternion& value) { return {-value.X, -value.Y, -value.Z, value.W}; }
    constexpr void Conjugate() { *this = Conjugate(*this); }
    static constexpr Quaternion Inverse(const Quaternion& value) { return Conjugate(value) / value.LengthSquared(); }

    /// `axis` has length 1. A positive angle, in radians, turns counter-clockwise as seen from its tip.
    static Quaternion CreateFromAxisAngle(const Vector3& axis, float angle);
    /// `matrix` has no scale. Matrix::Decompose takes one that has.
    static Quaternion CreateFromRotationMatrix(const Matrix& matrix);
    /// Rolls about Z, then pitches about X, then yaws about Y. Radians.
    static Quaternion CreateFromYawPitchRoll(float yaw, float pitch, float roll);

    /// Blends along the shorter arc, and normalises.
    static Quaternion Lerp(const Quaternion& from, const Quaternion& to, float amount) {
        return Normalize(from * (1 - amount) + to * (Dot(from, to) < 0 ? -amount : amount));
    }
    /// Turns along the shorter arc at a steady rate.
    static Quaternion Slerp(const Quaternion& from, const Quaternion& to, float amount);

    static constexpr void Concatenate(const Quaternion& first, const Quaternion& second, Quaternion& result) {
        result = Concatenate(first, second);
    }
    static constexpr void Conjugate(const Quaternion& value, Quaternion& result) { result = Conjugate(value); }
    static constexpr void Inverse(const Quaternion& value, Quaternion& result) { result = Inverse(value); }
    static void CreateFromAxisAngle(const Vector3& axis, float angle, Quaternion& result) {
        result = CreateFromAxisAngle(axis, angle);
    }
    static void CreateFromRotationMatrix(const Matrix& matrix, Quaternion& result) {
        result = CreateFromRotationMatrix(matrix);
    }
    static void CreateFromYawPitchRoll(float yaw, float pitch, float roll, Quaternion& result) {
        result = CreateFromYawPitchRoll(yaw, pitch, roll);
    }
    static void Lerp(const Quaternion& from, const Quaternion& to, float amount, Quaternion& result) {
        result = Lerp(from, to, amount);
    }
    static void Slerp(const Quaternion& from, const Quaternion& to, float amount, Quaternion& result) {
        result = Slerp(from, to, amount);
    }

    constexpr bool operator==(const Quaternion&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Quaternion Quaternion::Identity{0, 0, 0, 1};

static_assert(detail::IsPlainData<Quaternion, 16>);

constexpr Vector3 Vector3::Transform(const Vector3& value, const Quaternion& rotation) {
    const Vector3 axis(rotation.X, rotation.Y, rotation.Z);
    const Vector3 across = Cross(axis, value) * 2;
    return value + across * rotation.W + Cross(axis, across);
}

constexpr Vector2 Vector2::Transform(const Vector2& value, const Quaternion& rotation) {
    const Vector3 turned = Vector3::Transform(Vector3(value, 0), rotation);
    return {turned.X, turned.Y};
}

constexpr Vector4 Vector4::Transform(const Vector4& value, const Quaternion& rotation) {
    return {Vector3::Transform(Vector3(value.X, value.Y, value.Z), rotation), value.W};
}
constexpr Vector4 Vector4::Transform(const Vector2& value, const Quaternion& rotation) {
    return Transform(Vector4(value, 0, 1), rotation);
}
constexpr Vector4 Vector4::Transform(const Vector3& value, const Quaternion& rotation) {
    return Transform(Vector4(value, 1), rotation);
}
constexpr void Vector4::Transform(const Vector2& value, const Quaternion& rotation, Vector4& result) {
    result = Transform(value, rotation);
}
constexpr void Vector4::Transform(const Vector3& value, const Quaternion& rotation, Vector4& result) {
    result = Transform(value, rotation);
}

}  // namespace maquette
