#pragma once

#include "maquette/effects/environment.hpp"

namespace maquette::detail {

/// What Environment::DrawBackground does. Null is the studio.
void DrawBackground(const GraphicsDevice& device, const Environment& environment, const Matrix& view,
                    const Matrix& projection, ToneMapping toneMapping, float exposure);

}  // namespace maquette::detail
