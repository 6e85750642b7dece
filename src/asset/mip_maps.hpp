#pragma once

#include "maquette/asset/texture_data.hpp"

namespace maquette {

/// Whether it is a flat texture of SurfaceFormat::Color with only its largest level.
bool CanAddMipMaps(const TextureData& texture);

/// The texture with every level, each sampled bilinearly from the one before, as a GPU's blit does. `isSrgb` averages
/// the colours as light. It needs CanAddMipMaps, and a texture without a fault whose Texels have the right size.
TextureData AddMipMaps(const TextureData& texture, bool isSrgb);

}  // namespace maquette
