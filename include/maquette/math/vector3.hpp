#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/vector2.hpp"

namespace maquette {

/// Three floats, in a right-handed space with +Y up and -Z forward.
/// The bases supply the arithmetic, lengths, interpolation and the transforms of spans.
struct Vector3 : detail::DirectionBase<Vector3> {
    float X = 0;
    float Y = 0;
    float Z = 0;

    static const Vector3 Zero, One, UnitX, UnitY, UnitZ, Up, Down, Right, Left, Forward, Backward;

    constexpr Vector3() = default;
    constexpr explicit Vector3(float value) : X(value), Y(value), Z(value) {}
    constexpr Vector3(float x, float y, float z) : X(x), Y(y), Z(z) {}
    constexpr Vector3(const Vector2& value, float z) : X(value.X), Y(value.Y), Z(z) {}

    static constexpr Vector3 Cross(const Vector3& left, const Vector3& right) {
        return {left.Y * right.Z - left.Z * right.Y, left.Z * right.X - left.X * right.Z,
                left.X * right.Y - left.Y * right.X};
    }
    static constexpr void Cross(const Vector3& left, const Vector3& right, Vector3& result) {
        result = Cross(left, right);
    }

    /// `(position, 1) * matrix`, with no division by W. Defined in matrix.hpp.
    static constexpr Vector3 Transform(const Vector3& position, const Matrix& matrix);
    /// `rotation` has length 1. Defined in quaternion.hpp.
    static constexpr Vector3 Transform(const Vector3& value, const Quaternion& rotation);
    /// `(normal, 0) * matrix`, not normalised. Under uneven scale a surface normal needs the inverse transpose.
    static constexpr Vector3 TransformNormal(const Vector3& normal, const Matrix& matrix);
    using DirectionBase::Transform;
    using DirectionBase::TransformNormal;

    constexpr bool operator==(const Vector3&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Vector3 Vector3::Zero{0, 0, 0};
inline constexpr Vector3 Vector3::One{1, 1, 1};
inline constexpr Vector3 Vector3::UnitX{1, 0, 0};
inline constexpr Vector3 Vector3::UnitY{0, 1, 0};
inline constexpr Vector3 Vector3::UnitZ{0, 0, 1};
inline constexpr Vector3 Vector3::Up{0, 1, 0};
inline constexpr Vector3 Vector3::Down{0, -1, 0};
inline constexpr Vector3 Vector3::Right{1, 0, 0};
inline constexpr Vector3 Vector3::Left{-1, 0, 0};
inline constexpr Vector3 Vector3::Forward{0, 0, -1};
inline constexpr Vector3 Vector3::Backward{0, 0, 1};

static_assert(detail::IsPlainData<Vector3, 12>);

}  // namespace maquette
