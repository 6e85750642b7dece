#pragma once

#include "bone_tree.hpp"
#include "maquette/graphics/viewport.hpp"
#include "stage.hpp"

namespace maquette::viewer {

struct Selection {
    std::size_t Copy = 0;
    int Bone = -1;  ///< -1 if nothing is selected.
    int Mesh = -1;  ///< The one that was clicked, else -1.
    int Part = -1;

    bool operator==(const Selection&) const = default;
};

/// How the picture sees the scene.
struct Lens {
    Matrix View;
    Matrix Projection;
    maquette::Viewport Viewport;

    bool operator==(const Lens&) const = default;
};

/// What is at a pixel: the first copy's nearest joint, if that is within `jointReach` pixels, else the mesh there and
/// its bone. A skinned mesh's is the joint that moves what was hit, as near as its place tells.
Selection Pick(const Stage& stage, const Lens& lens, const Vector2& pixel, float jointReach);

/// Around the selected bone and all that hangs from it, as it is posed.
BoundingBox MeasureSelection(const Stage& stage, const BoneTree& tree, const Selection& selection);

}  // namespace maquette::viewer
