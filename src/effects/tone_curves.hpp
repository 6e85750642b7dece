#pragma once

#include "maquette/effects/tone_mapping.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::detail {

/// The light that shaders/pbr/tone_mapping.glsl would show as this colour. The curves reach white only at endless
/// light, so the brightest colours come back a little dimmer.
Vector3 FromDisplay(const Vector3& color, ToneMapping mode);

}  // namespace maquette::detail
