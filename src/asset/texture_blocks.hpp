#pragma once

#include <array>
#include <cstddef>

#include "maquette/asset/surface_format.hpp"
#include "maquette/math/color.hpp"

namespace maquette {

/// The four rows of a Dxt1, Dxt3 or Dxt5 block, as EXT_texture_compression_s3tc defines them.
std::array<Color, 16> DecodeBlock(SurfaceFormat format, const std::byte* block);

/// Whether all of such a block is opaque, which takes less time to learn than decoding it.
bool IsBlockOpaque(SurfaceFormat format, const std::byte* block);

}  // namespace maquette
