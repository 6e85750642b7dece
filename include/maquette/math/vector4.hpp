#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/vector3.hpp"

namespace maquette {

/// Four floats. The bases supply the arithmetic, lengths, interpolation and the transforms of spans.
struct Vector4 : detail::VectorBase<Vector4> {
    float X = 0;
    float Y = 0;
    float Z = 0;
    float W = 0;

    static const Vector4 Zero, One, UnitX, UnitY, UnitZ, UnitW;

    constexpr Vector4() = default;
    constexpr explicit Vector4(float value) : X(value), Y(value), Z(value), W(value) {}
    constexpr Vector4(float x, float y, float z, float w) : X(x), Y(y), Z(z), W(w) {}
    constexpr Vector4(const Vector2& value, float z, float w) : X(value.X), Y(value.Y), Z(z), W(w) {}
    constexpr Vector4(const Vector3& value, float w) : X(value.X), Y(value.Y), Z(value.Z), W(w) {}

    /// `vector * matrix`. Defined in matrix.hpp.
    static constexpr Vector4 Transform(const Vector4& vector, const Matrix& matrix);
    /// Rotates X, Y and Z, and keeps W. Defined in quaternion.hpp.
    static constexpr Vector4 Transform(const Vector4& value, const Quaternion& rotation);
    /// A shorter vector is first given Z = 0 and W = 1.
    static constexpr Vector4 Transform(const Vector2& position, const Matrix& matrix);
    static constexpr Vector4 Transform(const Vector3& position, const Matrix& matrix);
    static constexpr Vector4 Transform(const Vector2& value, const Quaternion& rotation);
    static constexpr Vector4 Transform(const Vector3& value, const Quaternion& rotation);
    using VectorBase::Transform;

    static constexpr void Transform(const Vector2& position, const Matrix& matrix, Vector4& result);
    static constexpr void Transform(const Vector3& position, const Matrix& matrix, Vector4& result);
    static constexpr void Transform(const Vector2& value, const Quaternion& rotation, Vector4& result);
    static constexpr void Transform(const Vector3& value, const Quaternion& rotation, Vector4& result);

    constexpr bool operator==(const Vector4&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Vector4 Vector4::Zero{0, 0, 0, 0};
inline constexpr Vector4 Vector4::One{1, 1, 1, 1};
inline constexpr Vector4 Vector4::UnitX{1, 0, 0, 0};
inline constexpr Vector4 Vector4::UnitY{0, 1, 0, 0};
inline constexpr Vector4 Vector4::UnitZ{0, 0, 1, 0};
inline constexpr Vector4 Vector4::UnitW{0, 0, 0, 1};

static_assert(detail::IsPlainData<Vector4, 16>);

}  // namespace maquette
