#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "maquette/math/ray.hpp"
#include "model/mesh_extent.hpp"

namespace maquette::detail {

/// A stretch of a ray, made ready for tests against boxes. Unlike Ray::Intersects it errs only towards a hit.
struct BoxRay {
    /// Covers the rounding of the distances (Ize, "Robust BVH Ray Traversal", 2013), and of the boxes.
    static constexpr float Slack = 1.00001F;

    std::array<float, 3> Origin;
    std::array<float, 3> Reciprocal;  ///< Of the direction.
    float Length;                     ///< In lengths of the direction.

    BoxRay(const Ray& ray, float length)
        : Origin{ray.Position.X, ray.Position.Y, ray.Position.Z},
          Reciprocal{1 / ray.Direction.X, 1 / ray.Direction.Y, 1 / ray.Direction.Z},
          Length(length) {}

    /// A distance before which it is not in the box. A NaN, which also comes of running along a face, sets no limit.
    std::optional<float> Enter(const BoundingBox& box) const {
        const std::array<float, 3> min{box.Min.X, box.Min.Y, box.Min.Z};
        const std::array<float, 3> max{box.Max.X, box.Max.Y, box.Max.Z};
        float enter = 0;
        float leave = Length;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool backwards = std::signbit(Reciprocal[axis]);
            const float first = ((backwards ? max : min)[axis] - Origin[axis]) * Reciprocal[axis];
            const float last = ((backwards ? min : max)[axis] - Origin[axis]) * Reciprocal[axis];
            if (first > enter) enter = first;
            if (last < leave) leave = last;
        }
        if (IsEmpty(box) || enter > leave * Slack || std::isinf(enter)) return std::nullopt;
        return enter / Slack;
    }
};

}  // namespace maquette::detail
