#include "asset/texture_layout.hpp"

#include <fmt/core.h>

namespace maquette {
namespace {

/// Far beyond any GPU, and small enough that no texture's size overflows.
constexpr int MaxTextureSide = 1 << 18;

std::string DescribeExtent(const TextureData& texture) {
    const std::string area = fmt::format("{}x{}", texture.Width, texture.Height);
    return texture.Depth == 1 ? area : fmt::format("{}x{}", area, texture.Depth);
}

}  // namespace

std::string FindTextureFault(const TextureData& texture) {
    if (texture.Shape > TextureShape::Cube) return "its shape is unknown";
    if (texture.Format > SurfaceFormat::HdrBlendable) return "its surface format is unknown";
    const auto [least, most] = std::minmax({texture.Width, texture.Height, texture.Depth});
    if (least < 1 || most > MaxTextureSide) return fmt::format("no texture has {} texels", DescribeExtent(texture));
    if (texture.Shape != TextureShape::Volume && texture.Depth != 1) return "only a volume texture has a depth";
    if (texture.Shape == TextureShape::Cube && texture.Width != texture.Height) {
        return fmt::format("a cube's faces are square, not {}", DescribeExtent(texture));
    }
    const int levels = CountLevels(texture.Width, texture.Height, texture.Depth);
    if (texture.Levels < 1 || texture.Levels > levels) {
        return fmt::format("a {} texture has from 1 to {} mip levels, not {}", DescribeExtent(texture), levels,
                           texture.Levels);
    }
    return {};
}

std::uint64_t GetLevelBytes(const TextureData& texture, int level) {
    return static_cast<std::uint64_t>(GetLevelSide(texture.Depth, level)) *
           CountBlocks(texture.Format, GetLevelSide(texture.Width, level)) *
           CountBlocks(texture.Format, GetLevelSide(texture.Height, level)) * GetBlockBytes(texture.Format);
}

std::uint64_t GetTextureBytes(const TextureData& texture) {
    std::uint64_t face = 0;
    for (int level = 0; level < texture.Levels; ++level) face += GetLevelBytes(texture, level);
    return face * static_cast<std::uint64_t>(texture.GetFaceCount());
}

std::uint64_t CheckTexture(const TextureData& texture, const Limits& limits, std::string_view file,
                           std::string_view place) {
    const auto refuse = [&](std::string_view limit, std::uint64_t value) {
        throw ContentLoadException("limit-exceeded", std::string(file), std::string(place),
                                   fmt::format("the texture has {} texels, and Limits::{} is {}; scale it down",
                                               DescribeExtent(texture), limit, value));
    };
    if (std::max({texture.Width, texture.Height, texture.Depth}) > std::int64_t{limits.MaxImageSide}) {
        refuse("MaxImageSide", limits.MaxImageSide);
    }
    if (const std::string fault = FindTextureFault(texture); !fault.empty()) {
        throw ContentLoadException("texture-invalid", std::string(file), std::string(place), fault);
    }
    const std::uint64_t size = GetTextureBytes(texture);
    if (size > limits.MaxExpandedBytes) refuse("MaxExpandedBytes", limits.MaxExpandedBytes);
    return size;
}

}  // namespace maquette
