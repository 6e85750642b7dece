#pragma once

#include <cstddef>
#include <span>

#include "maquette/math/color.hpp"

namespace maquette::image_formats {

/// A quicker way through the PNG that nearly every texture is: 8-bit RGB or RGBA, not interlaced, with no colour key.
/// The header must be one that libpng accepts, and `pixels` of its size. For any other PNG, or one whose rows or
/// checksums have a fault, it returns false and leaves the pixels undefined: libpng has the last word. Unlike zlib, it
/// does not mind a wrongly declared window or an incomplete Huffman code.
bool TryDecodePlainPng(std::span<const std::byte> encoded, Color* pixels);

}  // namespace maquette::image_formats
