#pragma once

#include <cstdint>

#include "maquette/asset/image.hpp"
#include "maquette/asset/surface_format.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette {

enum class TextureShape : std::uint8_t { Flat, Volume, Cube };

/// Texels in the form that a GPU takes, with the mip maps that the file stores.
struct TextureData {
    TextureShape Shape = TextureShape::Flat;
    SurfaceFormat Format = SurfaceFormat::Color;
    int Width = 0;
    int Height = 0;
    int Depth = 1;
    int Levels = 1;
    bool Premultiplied = false;  ///< Whether the colours are already multiplied by alpha, as XNA 4's pipeline does.
    /// Every level of the first face, largest first, then of the next: +X, -X, +Y, -Y, +Z, -Z. Rows run from the top
    /// with no padding, and block formats round up to whole blocks.
    Bytes Texels;

    int GetFaceCount() const { return Shape == TextureShape::Cube ? 6 : 1; }
    /// Shares Texels. Throws ArgumentOutOfRangeException, also if Texels is too short to hold it.
    Bytes GetLevel(int face, int level) const;
    /// A face's largest level, or a volume's first slice, at 8 bits a channel and with straight alpha.
    /// Throws as GetLevel does.
    Image ToImage(int face = 0) const;
};

}  // namespace maquette
