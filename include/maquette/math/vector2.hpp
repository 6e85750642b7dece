#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/detail/vector_base.hpp"

namespace maquette {

/// Two floats. The bases supply the arithmetic, lengths, interpolation and the transforms of spans.
struct Vector2 : detail::DirectionBase<Vector2> {
    float X = 0;
    float Y = 0;

    static const Vector2 Zero, One, UnitX, UnitY;

    constexpr Vector2() = default;
    constexpr explicit Vector2(float value) : X(value), Y(value) {}
    constexpr Vector2(float x, float y) : X(x), Y(y) {}

    /// As Vector3's, with Z = 0. They are defined in matrix.hpp and quaternion.hpp.
    static constexpr Vector2 Transform(const Vector2& position, const Matrix& matrix);
    static constexpr Vector2 Transform(const Vector2& value, const Quaternion& rotation);
    static constexpr Vector2 TransformNormal(const Vector2& normal, const Matrix& matrix);
    using DirectionBase::Transform;
    using DirectionBase::TransformNormal;

    constexpr bool operator==(const Vector2&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Vector2 Vector2::Zero{0, 0};
inline constexpr Vector2 Vector2::One{1, 1};
inline constexpr Vector2 Vector2::UnitX{1, 0};
inline constexpr Vector2 Vector2::UnitY{0, 1};

static_assert(detail::IsPlainData<Vector2, 8>);

}  // namespace maquette
