#pragma once

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

/// A transform without projection, in the 48 bytes that a shader reads: a point p goes to
/// (Dot(X, (p, 1)), Dot(Y, (p, 1)), Dot(Z, (p, 1))). X, Y and Z are thus the first three columns of a Matrix.
struct AffineMatrix {
    Vector4 X;
    Vector4 Y;
    Vector4 Z;

    static const AffineMatrix Identity;

    /// Drops the fourth column.
    static constexpr AffineMatrix FromMatrix(const Matrix& m) {
        return {{m.M11, m.M21, m.M31, m.M41}, {m.M12, m.M22, m.M32, m.M42}, {m.M13, m.M23, m.M33, m.M43}};
    }

    constexpr Matrix ToMatrix() const {
        return {X.X, Y.X, Z.X, 0, X.Y, Y.Y, Z.Y, 0, X.Z, Y.Z, Z.Z, 0, X.W, Y.W, Z.W, 1};
    }

    constexpr Vector3 Transform(Vector3 point) const {
        const auto dot = [&](const Vector4& v) { return v.X * point.X + v.Y * point.Y + v.Z * point.Z + v.W; };
        return {dot(X), dot(Y), dot(Z)};
    }

    /// The smallest axis-aligned box that holds the transformed box.
    constexpr BoundingBox Transform(const BoundingBox& box) const {
        const auto extreme = [](const Vector4& v, const Vector3& rising, const Vector3& falling) {
            return v.X * (v.X < 0 ? falling.X : rising.X) + v.Y * (v.Y < 0 ? falling.Y : rising.Y) +
                   v.Z * (v.Z < 0 ? falling.Z : rising.Z) + v.W;
        };
        return {{extreme(X, box.Min, box.Max), extreme(Y, box.Min, box.Max), extreme(Z, box.Min, box.Max)},
                {extreme(X, box.Max, box.Min), extreme(Y, box.Max, box.Min), extreme(Z, box.Max, box.Min)}};
    }

    /// Negative if the transform mirrors.
    constexpr float Determinant() const {
        return X.X * (Y.Y * Z.Z - Y.Z * Z.Y) + X.Y * (Y.Z * Z.X - Y.X * Z.Z) + X.Z * (Y.X * Z.Y - Y.Y * Z.X);
    }

    /// Applies `a`, then `b`, like the product of two Matrix values.
    friend constexpr AffineMatrix operator*(const AffineMatrix& a, const AffineMatrix& b) {
        const auto column = [&](const Vector4& v) {
            return Vector4{v.X * a.X.X + v.Y * a.Y.X + v.Z * a.Z.X, v.X * a.X.Y + v.Y * a.Y.Y + v.Z * a.Z.Y,
                           v.X * a.X.Z + v.Y * a.Y.Z + v.Z * a.Z.Z, v.X * a.X.W + v.Y * a.Y.W + v.Z * a.Z.W + v.W};
        };
        return {column(b.X), column(b.Y), column(b.Z)};
    }

    bool operator==(const AffineMatrix&) const = default;
};

inline constexpr AffineMatrix AffineMatrix::Identity{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};

static_assert(sizeof(AffineMatrix) == 48);

}  // namespace maquette
