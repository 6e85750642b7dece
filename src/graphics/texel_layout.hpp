#pragma once

#include <algorithm>
#include <cstddef>

#include "graphics/backend.hpp"

namespace maquette::backend {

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

constexpr std::size_t GetByteSize(SurfaceFormat format, const TextureBox& box) {
    return CountBlocks(format, box.Right - box.Left) * CountBlocks(format, box.Bottom - box.Top) *
           static_cast<std::size_t>(box.Back - box.Front) * GetBlockBytes(format);
}

/// All of one mip level.
constexpr TextureBox GetLevelBox(const ImageDescription& image, int level) {
    return {.Right = std::max(image.Width >> level, 1),
            .Bottom = std::max(image.Height >> level, 1),
            .Back = std::max(image.Depth >> level, 1)};
}

}  // namespace maquette::backend
