#include "maquette/math/matrix.hpp"

#include <cmath>
#include <limits>

#include "maquette/math/plane.hpp"
#include "math/checks.hpp"

namespace maquette {
namespace {

/// The 2 by 2 determinants of two rows, named by their columns. As doubles, they hold any scale that floats can.
struct Minors {
    double XY, XZ, XW, YZ, YW, ZW;
};

Minors GetMinors(const Vector4& a, const Vector4& b) {
    const double x = a.X, y = a.Y, z = a.Z, w = a.W;
    return {x * b.Y - y * b.X, x * b.Z - z * b.X, x * b.W - w * b.X,
            y * b.Z - z * b.Y, y * b.W - w * b.Y, z * b.W - w * b.Z};
}

/// Laplace's expansion along the upper two rows.
double GetDeterminant(const Minors& upper, const Minors& lower) {
    return upper.XY * lower.ZW - upper.XZ * lower.YW + upper.XW * lower.YZ + upper.YZ * lower.XW - upper.YW * lower.XZ +
           upper.ZW * lower.XY;
}

/// The signed 3 by 3 determinants of `row` above the two rows of `minors`, each without one column, times `scale`.
Vector4 GetCofactors(const Vector4& row, const Minors& minors, double scale) {
    return {static_cast<float>((row.Y * minors.ZW - row.Z * minors.YW + row.W * minors.YZ) * scale),
            static_cast<float>((row.Z * minors.XW - row.X * minors.ZW - row.W * minors.XZ) * scale),
            static_cast<float>((row.X * minors.YW - row.Y * minors.XW + row.W * minors.XY) * scale),
            static_cast<float>((row.Y * minors.XZ - row.X * minors.YZ - row.Z * minors.XY) * scale)};
}

Matrix FromAxes(const Vector3& right, const Vector3& up, const Vector3& backward, const Vector3& position) {
    return {{right, 0}, {up, 0}, {backward, 0}, {position, 1}};
}

Matrix FromBackward(const Vector3& backward, const Vector3& roughUp, const Vector3& position) {
    const Vector3 right = Vector3::Normalize(Vector3::Cross(roughUp, backward));
    return FromAxes(right, Vector3::Cross(backward, right), backward, position);
}

Vector3 GetBillboardBackward(const Vector3& fromCamera, const std::optional<Vector3>& cameraForward) {
    if (fromCamera.LengthSquared() >= 0.0001F) return Vector3::Normalize(fromCamera);
    return cameraForward ? -*cameraForward : Vector3::Forward;
}

bool AreNearlyParallel(const Vector3& a, const Vector3& b) {
    constexpr float cosineLimit = 0.9982547F;  // About 3.4 degrees.
    return std::abs(Vector3::Dot(a, b)) > cosineLimit;
}

/// Moves each point against `direction` by its distance from `plane`, after multiplying it and its W by `weight`.
Matrix ShiftByDistance(const Plane& plane, const Vector3& direction, float weight) {
    const Vector4 shift(direction, 0);
    return Matrix::Identity * weight -
           Matrix(shift * plane.Normal.X, shift * plane.Normal.Y, shift * plane.Normal.Z, shift * plane.D);
}

Matrix FromPerspective(const Vector2& scale, const Vector2& offset, float nearPlane, float farPlane) {
    detail::CheckDepthRange(nearPlane, farPlane);
    const float depth = std::isinf(farPlane) ? -1 : farPlane / (nearPlane - farPlane);
    return {{scale.X, 0, 0, 0}, {0, scale.Y, 0, 0}, {offset, depth, -1}, {0, 0, nearPlane * depth, 0}};
}

}  // namespace

float Matrix::Determinant() const {
    return static_cast<float>(GetDeterminant(GetMinors({GetRight(), M14}, {GetUp(), M24}),
                                             GetMinors({GetBackward(), M34}, {GetTranslation(), M44})));
}

Matrix Matrix::Invert(const Matrix& matrix) {
    const Vector4 row1(matrix.GetRight(), matrix.M14), row2(matrix.GetUp(), matrix.M24);
    const Vector4 row3(matrix.GetBackward(), matrix.M34), row4(matrix.GetTranslation(), matrix.M44);
    const Minors upper = GetMinors(row1, row2), lower = GetMinors(row3, row4);
    const double scale = 1 / GetDeterminant(upper, lower);
    return Transpose({GetCofactors(row2, lower, scale), GetCofactors(row1, lower, -scale),
                      GetCofactors(row4, upper, scale), GetCofactors(row3, upper, -scale)});
}

Matrix Matrix::CreateWorld(const Vector3& position, const Vector3& forward, const Vector3& up) {
    return FromBackward(Vector3::Normalize(-forward), up, position);
}

Matrix Matrix::CreateLookAt(const Vector3& position, const Vector3& target, const Vector3& up) {
    Matrix view = Transpose(FromBackward(Vector3::Normalize(position - target), up, Vector3::Zero));
    view.SetTranslation(-Vector3::TransformNormal(position, view));
    return view;
}

Matrix Matrix::CreateBillboard(const Vector3& objectPosition, const Vector3& cameraPosition, const Vector3& cameraUp,
                               std::optional<Vector3> cameraForward) {
    return FromBackward(GetBillboardBackward(objectPosition - cameraPosition, cameraForward), cameraUp, objectPosition);
}

Matrix Matrix::CreateConstrainedBillboard(const Vector3& objectPosition, const Vector3& cameraPosition,
                                          const Vector3& axis, std::optional<Vector3> cameraForward,
                                          std::optional<Vector3> objectForward) {
    Vector3 backward = GetBillboardBackward(objectPosition - cameraPosition, cameraForward);
    if (objectForward && AreNearlyParallel(axis, backward)) backward = *objectForward;
    if (AreNearlyParallel(axis, backward)) backward = Vector3::Forward;
    if (AreNearlyParallel(axis, backward)) backward = Vector3::Right;
    const Vector3 right = Vector3::Normalize(Vector3::Cross(axis, backward));
    return FromAxes(right, axis, Vector3::Normalize(Vector3::Cross(right, axis)), objectPosition);
}

Matrix Matrix::CreateReflection(const Plane& plane) {
    const Plane unit = Plane::Normalize(plane);
    return ShiftByDistance(unit, unit.Normal * 2, 1);
}

Matrix Matrix::CreateShadow(const Vector3& lightDirection, const Plane& plane) {
    const Plane unit = Plane::Normalize(plane);
    return ShiftByDistance(unit, lightDirection, unit.DotNormal(lightDirection));
}

Matrix Matrix::CreatePerspective(float width, float height, float nearPlane, float farPlane) {
    return FromPerspective(Vector2(2 * nearPlane) / Vector2(width, height), Vector2::Zero, nearPlane, farPlane);
}

Matrix Matrix::CreatePerspectiveOffCenter(float left, float right, float bottom, float top, float nearPlane,
                                          float farPlane) {
    const Vector2 size(right - left, top - bottom);
    return FromPerspective(Vector2(2 * nearPlane) / size, Vector2(left + right, bottom + top) / size, nearPlane,
                           farPlane);
}

Matrix Matrix::CreatePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane, float farPlane) {
    detail::CheckFieldOfView(fieldOfView);
    const float scale = 1 / std::tan(fieldOfView / 2);
    return FromPerspective({scale / aspectRatio, scale}, Vector2::Zero, nearPlane, farPlane);
}

Matrix Matrix::CreateInfinitePerspectiveFieldOfView(float fieldOfView, float aspectRatio, float nearPlane) {
    return CreatePerspectiveFieldOfView(fieldOfView, aspectRatio, nearPlane, std::numeric_limits<float>::infinity());
}

}  // namespace maquette
