#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "maquette/math/quaternion.hpp"

namespace maquette {

struct Plane;

/// A 4 by 4 matrix for row vectors, stored row by row: `a * b` applies `a` first, and M41 to M43 translate.
/// The default is all zeros, not Identity. Angles are in radians. The base supplies sums and scaling.
struct Matrix : detail::Arithmetic<Matrix> {
    float M11 = 0, M12 = 0, M13 = 0, M14 = 0;
    float M21 = 0, M22 = 0, M23 = 0, M24 = 0;
    float M31 = 0, M32 = 0, M33 = 0, M34 = 0;
    float M41 = 0, M42 = 0, M43 = 0, M44 = 0;

    static const Matrix Identity;

    constexpr Matrix() = default;
    // clang-format off
    constexpr Matrix(float m11, float m12, float m13, float m14, float m21, float m22, float m23, float m24,
                     float m31, float m32, float m33, float m34, float m41, float m42, float m43, float m44)
        : M11(m11), M12(m12), M13(m13), M14(m14), M21(m21), M22(m22), M23(m23), M24(m24),
          M31(m31), M32(m32), M33(m33), M34(m34), M41(m41), M42(m42), M43(m43), M44(m44) {}
    // clang-format on
    constexpr Matrix(const Vector4& row1, const Vector4& row2, const Vector4& row3, const Vector4& row4)
        : Matrix(row1.X, row1.Y, row1.Z, row1.W, row2.X, row2.Y, row2.Z, row2.W, row3.X, row3.Y, row3.Z, row3.W, row4.X,
                 row4.Y, row4.Z, row4.W) {}

    constexpr Vector3 GetRight() const { return {M11, M12, M13}; }
    constexpr Vector3 GetUp() const { return {M21, M22, M23}; }
    constexpr Vector3 GetBackward() const { return {M31, M32, M33}; }
    constexpr Vector3 GetTranslation() const { return {M41, M42, M43}; }
    constexpr Vector3 GetLeft() const { return -GetRight(); }
    constexpr Vector3 GetDown() const { return -GetUp(); }
    constexpr Vector3 GetForward() const { return -GetBackward(); }
    constexpr void SetRight(const Vector3& value) { M11 = value.X, M12 = value.Y, M13 = value.Z; }
    constexpr void SetUp(const Vector3& value) { M21 = value.X, M22 = value.Y, M23 = value.Z; }
    constexpr void SetBackward(const Vector3& value) { M31 = value.X, M32 = value.Y, M33 = value.Z; }
    constexpr void SetTranslation(const Vector3& value) { M41 = value.X, M42 = value.Y, M43 = value.Z; }
    constexpr void SetLeft(const Vector3& value) { SetRight(-value); }
    constexpr void SetDown(const Vector3& value) { SetUp(-value); }
    constexpr void SetForward(const Vector3& value) { SetBackward(-value); }

    friend constexpr Matrix operator*(const Matrix& first, const Matrix& second);
    /// Divides element by element.
    friend constexpr Matrix operator/(const Matrix& left, const Matrix& right) {
        return detail::MapFields<Matrix>([](float a, float b) { return a / b; }, left, right);
    }

    /// `first[i] * second[i]`, or `first[i] * second`, for all of `first`, with SIMD: a result's last bits may differ
    /// from those of `*`. The arguments may overlap. Throws ArgumentException, and writes nothing, when `destination`
    /// is shorter than `first`, or two spans of factors differ in length.
    static void Multiply(std::span<const Matrix> first, std::span<const Matrix> second, std::span<Matrix> destination);
    static void Multiply(std::span<const Matrix> first, const Matrix& second, std::span<Matrix> destination);
    using Arithmetic::Multiply;

    float Determinant() const;
    /// A singular matrix gives infinities or NaN.
    static Matrix Invert(const Matrix& matrix);
    static constexpr Matrix Transpose(const Matrix& m) {
        return {{m.M11, m.M21, m.M31, m.M41},
                {m.M12, m.M22, m.M32, m.M42},
                {m.M13, m.M23, m.M33, m.M43},
                {m.M14, m.M24, m.M34, m.M44}};
    }
    static constexpr Matrix Lerp(const Matrix& from, const Matrix& to, float amount) {
        return from + (to - from) * amount;
    }
    /// `value`, followed by `rotation`.
    static constexpr Matrix Transform(const Matrix& value, const Quaternion& rotation) {
        return value * CreateFromQuaternion(rotation);
    }

    /// Splits the matrix into a scale, then a rotation, then a translation. A mirror gets one negative scale, on the
    /// axis that leaves the smallest rotation. Returns false when an axis has no length, or the matrix shears, projects
    /// or is not finite. Even then the results are finite: the axes' lengths, and a unit rotation that follows the
    /// longest axes.
    bool Decompose(Vector3& scale, Quaternion& rotation, Vector3& translation) const;

    static constexpr Matrix CreateScale(float x, float y, float z) {
        return {{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}};
    }
    static constexpr Matrix CreateScale(float scale) { return CreateScale(scale, scale, scale); }
    static constexpr Matrix CreateScale(const Vector3& scales) { return CreateScale(scales.X, scales.Y, scales.Z); }
    static constexpr Matrix CreateTranslation(float x, float y, float z) {
        return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {x, y, z, 1}};
    }
    static constexpr Matrix CreateTranslation(const Vector3& position) {
        return CreateTranslation(position.X, position.Y, position.Z);
    }

    /// A positive angle turns counter-clockwise as seen from the axis's tip. `axis` and `rotation` have length 1.
    static Matrix CreateRotationX(float radians);
    static Matrix CreateRotationY(float radians);
    static Matrix CreateRotationZ(float radians);
    static Matrix CreateFromAxisAngle(const Vector3& axis, float angle);
    static constexpr Matrix CreateFromQuaternion(const Quaternion& rotation) {
        const float x = rotation.X, y = rotation.Y, z = rotation.Z, w = rotation.W;
        return {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0},
                {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0},
                {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0},
                {0, 0, 0, 1}};
    }
    /// Rolls about Z, then pitches about X, then yaws about Y.
    static Matrix CreateFromYawPitchRoll(float yaw, float pitch, float roll);

    /// Places an object with its -Z along `forward`. `up` need not be perpendicular to that, but must not be parallel.
    static Matrix CreateWorld(const Vector3& position, const Vector3& forward, const Vector3& up);
    /// A view matrix: the inverse of CreateWorld for a camera that faces `target`.
    static Matrix CreateLookAt(const Vector3& position, const Vector3& target, const Vector3& up);
    /// Turns an object's -Z to the camera. `cameraForward` decides when the two are within 0.01 of each other.
    static Matrix CreateBillboard(const Vector3& objectPosition, const Vector3& cameraPosition, const Vector3& cameraUp,
                                  std::optional<Vector3> cameraForward = std::nullopt);
    /// As CreateBillboard, turning only about the unit `axis`. `objectForward` decides when the camera is on that axis.
    static Matrix CreateConstrainedBillboard(const Vector3& objectPosition, const Vector3& cameraPosition,
                                             const Vector3& axis, std::optional<Vector3> cameraForward = std::nullopt,
                                             std::optional<Vector3> objectForward = std::nullopt);
    /// Mirrors in a plane, which need not be normalised.
    static Matrix CreateReflection(const Plane& plane);
    /// Flattens onto a plane along `lightDirection`, which points to the light. Results need dividing by their W.
    static Matrix CreateShadow(const Vector3& lightDirection, const Plane& plane);

    /// Projections look down -Z, and give depth 0 at the distance `nearPlane` and 1 at `farPlane`.
    static constexpr Matrix CreateOrthographic(float width, float height, float nearPlane, float farPlane) {
        return CreateOrthographicOffCenter(-width / 2, width / 2, -height / 2, height / 2, nearPlane, farPlane);
    }
    static constexpr Matrix CreateOrthographicOffCenter(float left, float right, float bottom, float top,
                                                        float nearPlane, float farPlane) {
        const float width = right - left, height = top - bottom, depth = nearPlane - farPlane;
        return {{2 / width, 0, 0, 0},
                {0, 2 / height, 0, 0},
                {0, 0, 1 / depth, 0},
                {-(left + right) / width, -(bottom + top) / height, nearPlane / depth, 1}};
    }
    /// Sizes are those of the near plane, `fieldOfView` is vertical, and `aspectRatio` is width over height.
    /// They throw ArgumentOutOfRangeException unless 0 < nearPlane < farPlane and 0 < fieldOfView < Pi.
    /// `farPlane` may be infinity.
    static Matrix CreatePerspective(float width, float height, float nearPlane, float farPlane);
    static Matrix CreatePerspectiveOffCenter(float left, float right, float bottom, float top, float nearPlane,
                                             float farPlane);
    static Matrix CreatePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane, float farPlane);
    static Matrix CreateInfinitePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane);

    static void Invert(const Matrix& matrix, Matrix& result) { result = Invert(matrix); }
    static constexpr void Transpose(const Matrix& m, Matrix& result) { result = Transpose(m); }
    static constexpr void Lerp(const Matrix& from, const Matrix& to, float amount, Matrix& result) {
        result = Lerp(from, to, amount);
    }
    static constexpr void Transform(const Matrix& value, const Quaternion& rotation, Matrix& result) {
        result = Transform(value, rotation);
    }
    static constexpr void CreateScale(float x, float y, float z, Matrix& result) { result = CreateScale(x, y, z); }
    static constexpr void CreateScale(float scale, Matrix& result) { result = CreateScale(scale); }
    static constexpr void CreateScale(const Vector3& scales, Matrix& result) { result = CreateScale(scales); }
    static constexpr void CreateTranslation(float x, float y, float z, Matrix& result) {
        result = CreateTranslation(x, y, z);
    }
    static constexpr void CreateTranslation(const Vector3& position, Matrix& result) {
        result = CreateTranslation(position);
    }
    static void CreateRotationX(float radians, Matrix& result) { result = CreateRotationX(radians); }
    static void CreateRotationY(float radians, Matrix& result) { result = CreateRotationY(radians); }
    static void CreateRotationZ(float radians, Matrix& result) { result = CreateRotationZ(radians); }
    static void CreateFromAxisAngle(const Vector3& axis, float angle, Matrix& result) {
        result = CreateFromAxisAngle(axis, angle);
    }
    static constexpr void CreateFromQuaternion(const Quaternion& rotation, Matrix& result) {
        result = CreateFromQuaternion(rotation);
    }
    static void CreateFromYawPitchRoll(float yaw, float pitch, float roll, Matrix& result) {
        result = CreateFromYawPitchRoll(yaw, pitch, roll);
    }
    static void CreateWorld(const Vector3& position, const Vector3& forward, const Vector3& up, Matrix& result) {
        result = CreateWorld(position, forward, up);
    }
    static void CreateLookAt(const Vector3& position, const Vector3& target, const Vector3& up, Matrix& result) {
        result = CreateLookAt(position, target, up);
    }
    static void CreateBillboard(const Vector3& objectPosition, const Vector3& cameraPosition, const Vector3& cameraUp,
                                std::optional<Vector3> cameraForward, Matrix& result) {
        result = CreateBillboard(objectPosition, cameraPosition, cameraUp, cameraForward);
    }
    static void CreateConstrainedBillboard(const Vector3& objectPosition, const Vector3& cameraPosition,
                                           const Vector3& axis, std::optional<Vector3> cameraForward,
                                           std::optional<Vector3> objectForward, Matrix& result) {
        result = CreateConstrainedBillboard(objectPosition, cameraPosition, axis, cameraForward, objectForward);
    }
    static void CreateReflection(const Plane& plane, Matrix& result) { result = CreateReflection(plane); }
    static void CreateShadow(const Vector3& lightDirection, const Plane& plane, Matrix& result) {
        result = CreateShadow(lightDirection, plane);
    }
    static constexpr void CreateOrthographic(float width, float height, float nearPlane, float farPlane,
                                             Matrix& result) {
        result = CreateOrthographic(width, height, nearPlane, farPlane);
    }
    static constexpr void CreateOrthographicOffCenter(float left, float right, float bottom, float top, float nearPlane,
                                                      float farPlane, Matrix& result) {
        result = CreateOrthographicOffCenter(left, right, bottom, top, nearPlane, farPlane);
    }
    static void CreatePerspective(float width, float height, float nearPlane, float farPlane, Matrix& result) {
        result = CreatePerspective(width, height, nearPlane, farPlane);
    }
    static void CreatePerspectiveOffCenter(float left, float right, float bottom, float top, float nearPlane,
                                           float farPlane, Matrix& result) {
        result = CreatePerspectiveOffCenter(left, right, bottom, top, nearPlane, farPlane);
    }
    static void CreatePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane, float farPlane,
                                             Matrix& result) {
        result = CreatePerspectiveFieldOfView(fieldOfView, aspectRatio, nearPlane, farPlane);
    }
    static void CreateInfinitePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane,
                                                     Matrix& result) {
        result = CreateInfinitePerspectiveFieldOfView(fieldOfView, aspectRatio, nearPlane);
    }

    constexpr bool operator==(const Matrix&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Matrix Matrix::Identity = CreateScale(1);

static_assert(detail::IsPlainData<Matrix, 64>);

constexpr Vector4 Vector4::Transform(const Vector4& vector, const Matrix& matrix) {
    return {vector.X * matrix.M11 + vector.Y * matrix.M21 + vector.Z * matrix.M31 + vector.W * matrix.M41,
            vector.X * matrix.M12 + vector.Y * matrix.M22 + vector.Z * matrix.M32 + vector.W * matrix.M42,
            vector.X * matrix.M13 + vector.Y * matrix.M23 + vector.Z * matrix.M33 + vector.W * matrix.M43,
            vector.X * matrix.M14 + vector.Y * matrix.M24 + vector.Z * matrix.M34 + vector.W * matrix.M44};
}
constexpr Vector4 Vector4::Transform(const Vector2& position, const Matrix& matrix) {
    return Transform(Vector4(position, 0, 1), matrix);
}
constexpr Vector4 Vector4::Transform(const Vector3& position, const Matrix& matrix) {
    return Transform(Vector4(position, 1), matrix);
}
constexpr void Vector4::Transform(const Vector2& position, const Matrix& matrix, Vector4& result) {
    result = Transform(position, matrix);
}
constexpr void Vector4::Transform(const Vector3& position, const Matrix& matrix, Vector4& result) {
    result = Transform(position, matrix);
}

constexpr Vector3 Vector3::TransformNormal(const Vector3& normal, const Matrix& matrix) {
    return matrix.GetRight() * normal.X + matrix.GetUp() * normal.Y + matrix.GetBackward() * normal.Z;
}
constexpr Vector3 Vector3::Transform(const Vector3& position, const Matrix& matrix) {
    return TransformNormal(position, matrix) + matrix.GetTranslation();
}

constexpr Vector2 Vector2::TransformNormal(const Vector2& normal, const Matrix& matrix) {
    return {normal.X * matrix.M11 + normal.Y * matrix.M21, normal.X * matrix.M12 + normal.Y * matrix.M22};
}
constexpr Vector2 Vector2::Transform(const Vector2& position, const Matrix& matrix) {
    return TransformNormal(position, matrix) + Vector2(matrix.M41, matrix.M42);
}

constexpr Matrix operator*(const Matrix& first, const Matrix& second) {
    return {Vector4::Transform(Vector4(first.GetRight(), first.M14), second),
            Vector4::Transform(Vector4(first.GetUp(), first.M24), second),
            Vector4::Transform(Vector4(first.GetBackward(), first.M34), second),
            Vector4::Transform(Vector4(first.GetTranslation(), first.M44), second)};
}

}  // namespace maquette
