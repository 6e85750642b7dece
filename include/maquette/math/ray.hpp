#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "maquette/math/containment.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// A half line.
struct Ray : detail::Value<Ray> {
    Vector3 Position;
    Vector3 Direction;

    constexpr Ray() = default;
    constexpr Ray(const Vector3& position, const Vector3& direction) : Position(position), Direction(direction) {}

    /// The distance to the first hit, in lengths of Direction, or nothing for a miss. From inside a volume it is 0.
    std::optional<float> Intersects(const BoundingBox& box) const;
    std::optional<float> Intersects(const BoundingFrustum& frustum) const;
    std::optional<float> Intersects(const BoundingSphere& sphere) const;
    /// A ray that is parallel to the plane misses it.
    std::optional<float> Intersects(const Plane& plane) const;

    void Intersects(const BoundingBox& box, std::optional<float>& result) const { result = Intersects(box); }
    void Intersects(const BoundingSphere& sphere, std::optional<float>& result) const { result = Intersects(sphere); }
    void Intersects(const Plane& plane, std::optional<float>& result) const { result = Intersects(plane); }

    constexpr bool operator==(const Ray&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

static_assert(detail::IsPlainData<Ray, 24>);

}  // namespace maquette
