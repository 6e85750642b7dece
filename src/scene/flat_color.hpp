#pragma once

#include <optional>
#include <span>

#include "graphics/device_state.hpp"

namespace maquette::detail {

struct FlatColor {
    Matrix ViewProjection;
    std::optional<maquette::Color> Color;  ///< Else each line has its first vertex's. Its alpha is not premultiplied.
    bool OnTop = false;
    /// For instances that have none of their own.
    std::span<const AffineMatrix> Palette;
    int WeightsPerVertex = 4;
};

/// Applies the pass that blends an unlit colour over the picture, and writes neither depth nor stencil. It takes
/// vertices in the world, or instances of a part. Returns its settings, for the caller to add to.
AppliedPass::Settings& ApplyFlatColor(DeviceState& device, const FlatColor& flat);

/// Whether the device's depth test takes greater depths to be nearer.
bool HasReversedDepth(const DeviceState& device);

}  // namespace maquette::detail
