#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// The extent of a posed model, in model space. Hidden meshes count too.
struct GeometryMeasure {
    /// Of the vertices that primitives use, points and lines included. Empty if there are none.
    std::optional<BoundingBox> Bounds;
    /// The mean of the triangles' centres, whatever their areas. Empty if there are no triangles.
    std::optional<Vector3> Centroid;
    /// Summed over the meshes, so a part counts once for each placement and GPU instance.
    std::uint64_t Triangles = 0;
};

/// Morphs, skins and places every vertex in use, on the CPU. `model` must be valid and `animations` made from it; the
/// spans are what Animator::Evaluate wrote, or the skeleton's at rest. It takes time in proportion to the geometry, so
/// it is for tools and framing rather than for every frame. Throws ArgumentException if the arguments' counts differ.
GeometryMeasure MeasureGeometry(const ModelData& model, const AnimationSet& animations,
                                std::span<const AffineMatrix> absolute, std::span<const float> morphWeights);

}  // namespace maquette
