#pragma once

#include <cstddef>

#include "asset/texture_layout.hpp"
#include "graphics/backend.hpp"

namespace maquette::backend {

constexpr std::size_t GetByteSize(SurfaceFormat format, const TextureBox& box) {
    return CountBlocks(format, box.Right - box.Left) * CountBlocks(format, box.Bottom - box.Top) *
           static_cast<std::size_t>(box.Back - box.Front) * GetBlockBytes(format);
}

/// All of one mip level.
constexpr TextureBox GetLevelBox(const ImageDescription& image, int level) {
    return {.Right = GetLevelSide(image.Width, level),
            .Bottom = GetLevelSide(image.Height, level),
            .Back = GetLevelSide(image.Depth, level)};
}

}  // namespace maquette::backend
