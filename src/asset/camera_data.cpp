#include "maquette/asset/camera_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

/// Shortened or lengthened, so that its square neither overflows nor vanishes. Zero stays zero.
Vector3 Rescale(const Vector3& vector) {
    const float largest = std::max({std::abs(vector.X), std::abs(vector.Y), std::abs(vector.Z)});
    return largest > 0 ? vector / largest : vector;
}

}  // namespace

Matrix CameraData::GetView(const Matrix& placement) {
    const Vector3 forward = Rescale(placement.GetForward());
    const Vector3 up = Rescale(placement.GetUp());
    const bool collapsed = Vector3::Cross(forward, up) == Vector3::Zero;
    return Matrix::CreateTranslation(-placement.GetTranslation()) *
           (collapsed ? Matrix::Identity : Matrix::CreateLookAt({}, forward, up));
}

Matrix CameraData::GetProjection(float aspectRatio) const {
    if (!std::isfinite(aspectRatio) || aspectRatio <= 0) {
        throw ArgumentOutOfRangeException(fmt::format("The aspect ratio must be above 0, not {}.", aspectRatio));
    }
    if (Kind == ProjectionKind::Orthographic) {
        if (!FarPlane) throw InvalidOperationException("An orthographic camera needs a far plane.");
        return Matrix::CreateOrthographic(std::copysign(Height * aspectRatio, Width), Height, NearPlane, *FarPlane);
    }
    const float scale = 1 / std::tan(FieldOfView / 2);
    const float depth = FarPlane ? *FarPlane / (NearPlane - *FarPlane) : -1;
    return {scale / aspectRatio, 0, 0, 0, 0, scale, 0, 0, 0, 0, depth, -1, 0, 0, NearPlane * depth, 0};
}

}  // namespace maquette
