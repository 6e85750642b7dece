#pragma once

#include <cstdint>

#include "maquette/animation/affine_matrix.hpp"

namespace maquette::backend {

/// Multiplies an instance's colour: red, green, blue and alpha as half floats, from the low bits up.
using PackedTint = std::uint64_t;
inline constexpr PackedTint NoTint = 0x3C003C003C003C00;

/// One instance of an instanced draw, as shaders/common/deform.glsl reads it.
struct InstanceRecord {
    AffineMatrix World;
    std::uint32_t FirstJoint = 0;        ///< Counted from the start of the draw's palettes.
    std::uint32_t FirstMorphWeight = 0;  ///< Counted from the start of the draw's morph weights.
    PackedTint Tint = NoTint;
};
static_assert(sizeof(InstanceRecord) == 64);

}  // namespace maquette::backend
