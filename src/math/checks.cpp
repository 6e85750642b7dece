#include "math/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "maquette/core/exception.hpp"
#include "maquette/math/bounding_sphere.hpp"

namespace maquette {

void BoundingSphere::RefuseRadius(float radius) {
    throw ArgumentException(fmt::format("A sphere's radius cannot be negative, but is {}.", radius));
}

void detail::CheckRange(const char* name, std::size_t size, std::size_t index, std::size_t length) {
    if (index <= size && length <= size - index) return;
    throw ArgumentException(
        fmt::format("The {} has {} items, too few for {} from index {}.", name, size, length, index));
}

void detail::CopyCorners(const std::array<Vector3, 8>& corners, std::span<Vector3> destination) {
    if (destination.size() < corners.size()) {
        throw ArgumentOutOfRangeException(fmt::format("There are 8 corners, but room for {}.", destination.size()));
    }
    std::copy(corners.begin(), corners.end(), destination.begin());
}

void detail::CheckHasPoints(std::span<const Vector3> points) {
    if (points.empty()) throw ArgumentException("A bounding volume needs at least one point.");
}

void detail::CheckDepthRange(float nearPlane, float farPlane) {
    if (nearPlane > 0 && farPlane > nearPlane) return;
    throw ArgumentOutOfRangeException(
        fmt::format("A perspective needs 0 < near plane < far plane, but they are {} and {}.", nearPlane, farPlane));
}

void detail::CheckFieldOfView(float fieldOfView) {
    if (fieldOfView > 0 && fieldOfView < MathHelper::Pi) return;
    throw ArgumentOutOfRangeException(
        fmt::format("A field of view must be between 0 and pi radians, but is {}.", fieldOfView));
}

}  // namespace maquette
