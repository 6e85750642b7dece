#pragma once

#include "effects/draw_context.hpp"
#include "graphics/device_state.hpp"

namespace maquette::detail {

/// Applies the pass that draws instances of a part, both sides, into a shadow map. What it writes for a point p of the
/// world is Dot(depthPlane, (p, 1)). `palette` is that of the part's effect, for instances that have none of their own.
void ApplyShadowCaster(DeviceState& device, const ShadowShape& shape, std::span<const AffineMatrix> palette,
                       const Matrix& viewProjection, const Vector4& depthPlane);

}  // namespace maquette::detail
