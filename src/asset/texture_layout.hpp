#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "maquette/asset/texture_data.hpp"
#include "maquette/core/limits.hpp"

namespace maquette {

constexpr bool IsCompressed(SurfaceFormat format) {
    return format == SurfaceFormat::Dxt1 || format == SurfaceFormat::Dxt3 || format == SurfaceFormat::Dxt5;
}

/// The width and height of the unit that a format stores: 4 for DXT, else 1.
constexpr int GetBlockSide(SurfaceFormat format) { return IsCompressed(format) ? 4 : 1; }

constexpr std::size_t GetBlockBytes(SurfaceFormat format) {
    switch (format) {
        case SurfaceFormat::Alpha8: return 1;
        case SurfaceFormat::Bgr565:
        case SurfaceFormat::Bgra5551:
        case SurfaceFormat::Bgra4444:
        case SurfaceFormat::NormalizedByte2:
        case SurfaceFormat::HalfSingle: return 2;
        case SurfaceFormat::Dxt1:
        case SurfaceFormat::Rgba64:
        case SurfaceFormat::Vector2:
        case SurfaceFormat::HalfVector4:
        case SurfaceFormat::HdrBlendable: return 8;
        case SurfaceFormat::Dxt3:
        case SurfaceFormat::Dxt5:
        case SurfaceFormat::Vector4: return 16;
        default: return 4;
    }
}

constexpr std::size_t CountBlocks(SurfaceFormat format, int texels) {
    const int side = GetBlockSide(format);
    return static_cast<std::size_t>((texels + side - 1) / side);
}

/// A width, height or depth at a mip level.
constexpr int GetLevelSide(int side, int level) { return std::max(side >> level, 1); }

/// The length of a whole mip chain.
constexpr int CountLevels(int width, int height, int depth = 1) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max({width, height, depth}))));
}

/// Why the shape, format, size and number of levels make no texture, as a clause. Empty if they do make one.
/// It does not look at Texels.
std::string FindTextureFault(const TextureData& texture);

// These two need a texture without such a fault.

/// The size of one level of one face.
std::uint64_t GetLevelBytes(const TextureData& texture, int level);
/// The size that Texels must have.
std::uint64_t GetTextureBytes(const TextureData& texture);

/// Checks what a file's header claims, before its texels are read, and returns GetTextureBytes.
/// Throws ContentLoadException: "texture-invalid" for a fault, or "limit-exceeded".
std::uint64_t CheckTexture(const TextureData& texture, const Limits& limits, std::string_view file,
                           std::string_view place = {});

}  // namespace maquette
