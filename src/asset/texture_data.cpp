#include "maquette/asset/texture_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "asset/texture_blocks.hpp"
#include "asset/texture_conversion.hpp"
#include "asset/texture_layout.hpp"
#include "maquette/math/packed_vector.hpp"

namespace maquette {
namespace {

template <class Texel, class Convert>
void ConvertTexels(const std::byte* source, std::span<Color> colors, const Convert& convert) {
    for (Color& color : colors) {
        Texel texel;
        std::memcpy(static_cast<void*>(&texel), source, sizeof(texel));
        color = Color(convert(texel));
        source += sizeof(texel);
    }
}

/// Channels that a format lacks are 1, as a shader reads them. Signed values are moved to 0 to 1, as normal maps are.
template <class Packed, int Channels = 4, bool IsSigned = false>
void UnpackTexels(const std::byte* source, std::span<Color> colors) {
    ConvertTexels<Packed>(source, colors, [](const Packed& texel) {
        Vector4 value = texel.ToVector4();
        if (IsSigned) value = value * 0.5F + Vector4(0.5F, 0.5F, 0.5F, 0.5F);
        return Vector4(value.X, Channels > 1 ? value.Y : 1, Channels > 2 ? value.Z : 1, Channels > 3 ? value.W : 1);
    });
}

void DecodeTexels(SurfaceFormat format, const std::byte* source, std::span<Color> colors) {
    switch (format) {
        case SurfaceFormat::Bgr565: return UnpackTexels<Bgr565, 3>(source, colors);
        case SurfaceFormat::Bgra5551: return UnpackTexels<Bgra5551>(source, colors);
        case SurfaceFormat::Bgra4444: return UnpackTexels<Bgra4444>(source, colors);
        case SurfaceFormat::NormalizedByte2: return UnpackTexels<NormalizedByte2, 2, true>(source, colors);
        case SurfaceFormat::NormalizedByte4: return UnpackTexels<NormalizedByte4, 4, true>(source, colors);
        case SurfaceFormat::Rgba1010102: return UnpackTexels<Rgba1010102>(source, colors);
        case SurfaceFormat::Rg32: return UnpackTexels<Rg32, 2>(source, colors);
        case SurfaceFormat::Rgba64: return UnpackTexels<Rgba64>(source, colors);
        case SurfaceFormat::Alpha8: return UnpackTexels<Alpha8>(source, colors);
        case SurfaceFormat::Single:
            return ConvertTexels<float>(source, colors, [](float x) { return Vector3(x, 1, 1); });
        case SurfaceFormat::Vector2:
            return ConvertTexels<Vector2>(source, colors, [](const Vector2& xy) { return Vector3(xy.X, xy.Y, 1); });
        case SurfaceFormat::Vector4:
            return ConvertTexels<Vector4>(source, colors, [](const Vector4& value) { return value; });
        case SurfaceFormat::HalfSingle: return UnpackTexels<HalfSingle, 1>(source, colors);
        case SurfaceFormat::HalfVector2: return UnpackTexels<HalfVector2, 2>(source, colors);
        case SurfaceFormat::HalfVector4:
        case SurfaceFormat::HdrBlendable: return UnpackTexels<HalfVector4>(source, colors);
        default: std::memcpy(static_cast<void*>(colors.data()), source, colors.size_bytes());
    }
}

/// Appends one slice of a level to `colors`, and returns where the next starts.
const std::byte* AppendSlice(const TextureData& texture, int level, const std::byte* source,
                             std::vector<Color>& colors) {
    const auto width = static_cast<std::size_t>(GetLevelSide(texture.Width, level));
    const auto height = static_cast<std::size_t>(GetLevelSide(texture.Height, level));
    colors.resize(colors.size() + width * height);
    const std::span<Color> slice = std::span(colors).last(width * height);
    if (!IsCompressed(texture.Format)) {
        DecodeTexels(texture.Format, source, slice);
        return source + slice.size() * GetBlockBytes(texture.Format);
    }
    for (std::size_t top = 0; top < height; top += 4) {
        for (std::size_t left = 0; left < width; left += 4, source += GetBlockBytes(texture.Format)) {
            const std::array<Color, 16> block = DecodeBlock(texture.Format, source);
            for (std::size_t row = 0; row < 4 && top + row < height; ++row) {
                std::copy_n(&block[4 * row], std::min<std::size_t>(4, width - left),
                            &slice[(top + row) * width + left]);
            }
        }
    }
    return source;
}

std::vector<Color> DecodeEveryLevel(const TextureData& texture) {
    TextureData plain = texture;
    plain.Format = SurfaceFormat::Color;
    std::vector<Color> colors;
    colors.reserve(GetTextureBytes(plain) / sizeof(Color));
    const std::byte* source = texture.Texels.data();
    for (int face = 0; face < texture.GetFaceCount(); ++face) {
        for (int level = 0; level < texture.Levels; ++level) {
            for (int slice = GetLevelSide(texture.Depth, level); slice > 0; --slice) {
                source = AppendSlice(texture, level, source, colors);
            }
        }
    }
    return colors;
}

TextureData ReplaceTexels(TextureData texture, std::vector<Color> colors) {
    texture.Format = SurfaceFormat::Color;
    texture.Texels = ToBytes(std::move(colors));
    return texture;
}

void DivideByAlpha(std::span<Color> colors) {
    for (Color& color : colors) {
        const int a = color.A;
        if (a == 0 || a == 255) continue;
        color = Color((color.R * 255 + a / 2) / a, (color.G * 255 + a / 2) / a, (color.B * 255 + a / 2) / a, a);
    }
}

TextureAlpha ClassifyAlpha(std::uint8_t alpha) {
    if (alpha == 255) return TextureAlpha::Opaque;
    return alpha == 0 ? TextureAlpha::Cutout : TextureAlpha::Graded;
}

bool AreAllBlocksOpaque(SurfaceFormat format, const Bytes& blocks) {
    for (std::size_t offset = 0; offset < blocks.size(); offset += GetBlockBytes(format)) {
        if (!IsBlockOpaque(format, blocks.data() + offset)) return false;
    }
    return true;
}

}  // namespace

Bytes TextureData::GetLevel(int face, int level) const {
    if (const std::string fault = FindTextureFault(*this); !fault.empty()) {
        throw ArgumentOutOfRangeException(fmt::format("The data makes no texture: {}.", fault));
    }
    if (face < 0 || face >= GetFaceCount() || level < 0 || level >= Levels) {
        throw ArgumentOutOfRangeException(fmt::format("The texture has no level {} of face {}.", level, face));
    }
    std::uint64_t offset =
        GetTextureBytes(*this) / static_cast<std::uint64_t>(GetFaceCount()) * static_cast<std::uint64_t>(face);
    for (int larger = 0; larger < level; ++larger) offset += GetLevelBytes(*this, larger);
    return Texels.Slice(offset, GetLevelBytes(*this, level));
}

Image TextureData::ToImage(int face) const {
    Image image{Width, Height};
    AppendSlice(*this, 0, GetLevel(face, 0).data(), image.Pixels);
    if (Premultiplied) DivideByAlpha(image.Pixels);
    return image;
}

TextureData ToTextureData(Image image) {
    return {.Width = image.Width, .Height = image.Height, .Texels = ToBytes(std::move(image.Pixels))};
}

TextureData ConvertToColor(const TextureData& texture) {
    return texture.Format == SurfaceFormat::Color ? texture : ReplaceTexels(texture, DecodeEveryLevel(texture));
}

TextureData StraightenAlpha(const TextureData& texture) {
    if (!texture.Premultiplied || FindTextureAlpha(texture) == TextureAlpha::Opaque) return texture;
    std::vector<Color> colors = DecodeEveryLevel(texture);
    DivideByAlpha(colors);
    TextureData converted = ReplaceTexels(texture, std::move(colors));
    converted.Premultiplied = false;
    return converted;
}

TextureAlpha FindTextureAlpha(const TextureData& texture) {
    Bytes texels = texture.GetLevel(0, 0);
    if (IsCompressed(texture.Format) && AreAllBlocksOpaque(texture.Format, texels)) return TextureAlpha::Opaque;
    if (texture.Format != SurfaceFormat::Color) texels = ToBytes(texture.ToImage().Pixels);

    TextureAlpha found = TextureAlpha::Opaque;
    for (std::size_t alpha = 3; alpha < texels.size() && found != TextureAlpha::Graded; alpha += sizeof(Color)) {
        found = std::max(found, ClassifyAlpha(static_cast<std::uint8_t>(texels[alpha])));
    }
    return found;
}

}  // namespace maquette
