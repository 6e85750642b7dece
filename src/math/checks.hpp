#pragma once

#include <array>
#include <span>

#include "maquette/math/vector3.hpp"

namespace maquette::detail {

/// Throws ArgumentOutOfRangeException when `destination` is too short.
void CopyCorners(const std::array<Vector3, 8>& corners, std::span<Vector3> destination);

/// Throws ArgumentException when there are no points.
void CheckHasPoints(std::span<const Vector3> points);

/// Throws ArgumentOutOfRangeException unless 0 < nearPlane < farPlane.
void CheckDepthRange(float nearPlane, float farPlane);

/// Throws ArgumentOutOfRangeException unless 0 < fieldOfView < Pi.
void CheckFieldOfView(float fieldOfView);

}  // namespace maquette::detail
