#include "maquette/asset/camera_data.hpp"

#include <fmt/core.h>

#include <cmath>

#include "maquette/core/exception.hpp"

namespace maquette {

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
