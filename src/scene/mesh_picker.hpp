#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "maquette/math/ray.hpp"
#include "model/prototype.hpp"
#include "scene/geometry_copies.hpp"

namespace maquette::detail {

struct MeshHit {
    int Part = 0;
    int Triangle = 0;
    int Instance = 0;
    float Distance = 0;
    Vector3 Normal;  ///< Of the triangle, in the world: of unit length, and on the ray's side.
};

/// Casts rays at the triangles of posed meshes.
class MeshPicker {
public:
    struct Target {
        const detail::Prototype& Prototype;
        int Variant;
        std::size_t Mesh;
        const ModelPose& Pose;
        const AffineMatrix& World;
    };

    /// The nearest hit that is no farther than `reach`, in lengths of the ray's direction. Of equals it is the first.
    std::optional<MeshHit> Cast(const Ray& ray, float reach, const Target& target);

    GeometryCopies& GetCopies() { return copies_; }

private:
    /// Of one part, where `placement` puts it. `positions` are the copy's own, or posed ones.
    std::optional<MeshHit> CastAtPart(const Ray& ray, float reach, const GeometryCopies::Copy& copy,
                                      std::span<const Vector3> positions, const AffineMatrix& placement);

    GeometryCopies copies_;
    // Scratch.
    std::vector<Vector3> posed_;
    std::vector<Vector3> flattened_;
    std::vector<std::uint32_t> candidates_;
};

}  // namespace maquette::detail
