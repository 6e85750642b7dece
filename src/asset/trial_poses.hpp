#pragma once

#include <vector>

#include "asset/part_surface.hpp"

namespace maquette::levels {

/// A skin at rest, and with every joint bent about each axis in turn.
class TrialPoses {
public:
    /// The mesh must have a skin. `absolute` has each bone's transform to model space, at rest.
    TrialPoses(const ModelData& model, const MeshData& mesh, std::span<const Matrix> absolute);

    /// For each pose, where it puts the vertices. Distances between them are in the units that a scene takes a skinned
    /// level's error to have: those of mesh space, if the joint with the most weight is the one that scales them.
    std::vector<std::vector<Vector3>> Apply(const PartSurface& surface) const;

private:
    std::vector<std::vector<Matrix>> palettes_;
};

}  // namespace maquette::levels
