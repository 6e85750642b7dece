#pragma once

#include <array>
#include <span>

#include "maquette/math/vector3.hpp"

namespace maquette::detail {

/// Throws ArgumentException, naming the span, unless `length` items from `index` lie within `size`.
void CheckRange(const char* name, std::size_t size, std::size_t index, std::size_t length);

/// Throws ArgumentOutOfRangeException when `destination` is too short.
void CopyCorners(const std::array<Vector3, 8>& corners, std::span<Vector3> destination);

/// Throws ArgumentException when there are no points.
void CheckHasPoints(std::span<const Vector3> points);

/// Throws ArgumentOutOfRangeException unless 0 < nearPlane < farPlane.
void CheckDepthRange(float nearPlane, float farPlane);

/// Throws ArgumentOutOfRangeException unless 0 < fieldOfView < Pi.
void CheckFieldOfView(float fieldOfView);

}  // namespace maquette::detail
