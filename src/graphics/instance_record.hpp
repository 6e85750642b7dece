#pragma once

#include <cstdint>

#include "maquette/animation/affine_matrix.hpp"

namespace maquette::backend {

/// One instance of an instanced draw, as shaders/common/deform.glsl reads it.
struct InstanceRecord {
    AffineMatrix World;
    std::uint32_t FirstJoint = 0;        ///< Counted from the start of the draw's palettes.
    std::uint32_t FirstMorphWeight = 0;  ///< Counted from the start of the draw's morph weights.
    // Shaders ignore these two, in which a scene notes whose it is.
    std::uint32_t Object = 0;
    std::uint32_t Mesh = 0;
};
static_assert(sizeof(InstanceRecord) == 64);

}  // namespace maquette::backend
