#pragma once

#include "maquette/asset/texture_data.hpp"

namespace maquette {

/// An image's pixels, taken over.
TextureData ToTextureData(Image image);

// These need a texture without a fault, whose Texels have the right size.

/// Every face and level as SurfaceFormat::Color.
TextureData ConvertToColor(const TextureData& texture);

/// The texture itself if it is opaque or not premultiplied. Otherwise it is converted to Color.
TextureData StraightenAlpha(const TextureData& texture);

enum class TextureAlpha : std::uint8_t {
    Opaque,
    Cutout,  ///< Each texel is opaque or wholly clear.
    Graded,
};

/// What the largest level of the first face holds.
TextureAlpha FindTextureAlpha(const TextureData& texture);

}  // namespace maquette
