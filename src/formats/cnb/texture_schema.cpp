// CNA's Texture2D, Texture3D and TextureCube.

#include <algorithm>
#include <limits>
#include <utility>

#include "asset/texture_layout.hpp"
#include "formats/cnb/read_cnb.hpp"

namespace maquette::formats::cnb {
namespace {

struct TextureHeader {
    std::uint32_t Width, Height, Depth, Faces, Levels, Representations;
};

struct Representation {
    std::uint32_t Format, FirstChunk, ChunkCount, Reserved;
    std::uint64_t Size;
};

enum class TexelHandling : std::uint8_t { AsStored, SwapRedAndBlue, WidenRed8, WidenRed16, Unsupported };

struct StoredFormat {
    SurfaceFormat Layout;  ///< The format itself, or else one of its size.
    TexelHandling Handling = TexelHandling::AsStored;
};

/// From CNA's number 1 up. An effect chooses whether texels are sRGB, so those formats are the plain ones.
constexpr StoredFormat StoredFormats[] = {
    {SurfaceFormat::Color},
    {SurfaceFormat::Color, TexelHandling::SwapRedAndBlue},
    {SurfaceFormat::Color},
    {SurfaceFormat::Bgr565},
    {SurfaceFormat::Bgra5551},
    {SurfaceFormat::Bgra4444},
    {SurfaceFormat::Alpha8},
    {SurfaceFormat::Alpha8, TexelHandling::WidenRed8},
    {SurfaceFormat::HalfSingle, TexelHandling::WidenRed16},
    {SurfaceFormat::Rg32},
    {SurfaceFormat::Rgba64},
    {SurfaceFormat::NormalizedByte2},
    {SurfaceFormat::NormalizedByte4},
    {SurfaceFormat::Rgba1010102},
    {SurfaceFormat::Single},
    {SurfaceFormat::Vector2},
    {SurfaceFormat::Vector4},
    {SurfaceFormat::HalfSingle},
    {SurfaceFormat::HalfVector2},
    {SurfaceFormat::HalfVector4},
    {SurfaceFormat::HdrBlendable},
    {SurfaceFormat::Dxt1},
    {SurfaceFormat::Dxt3},
    {SurfaceFormat::Dxt5},
    {SurfaceFormat::Dxt5},
    {SurfaceFormat::Dxt5, TexelHandling::Unsupported},  // BC7
    {SurfaceFormat::Dxt5, TexelHandling::Unsupported},
};

TextureShape GetShape(const LoadContext& context, const Container& container) {
    switch (container.GetType()) {
        case AssetType::Texture2D: return TextureShape::Flat;
        case AssetType::Texture3D: return TextureShape::Volume;
        case AssetType::TextureCube: return TextureShape::Cube;
        default:
            context.Fail("image-undecodable", {}, "this CNB file holds {}, not a texture", container.DescribeType());
    }
}

/// `levels` are those of each face in turn.
void CheckLevelSizes(const LoadContext& context, const TextureData& texture, std::span<const Bytes> levels,
                     const Place& place) {
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const int level = static_cast<int>(index) % texture.Levels;
        if (const std::uint64_t size = GetLevelBytes(texture, level); levels[index].size() != size) {
            context.Fail("cnb-invalid", place, "level {} should have {} bytes, but has {}", level, size,
                         levels[index].size());
        }
    }
}

/// Gives the texture its texels, in a format of XNA's.
void JoinLevels(LoadContext& context, TextureData& texture, std::span<const Bytes> levels, TexelHandling handling) {
    if (levels.size() == 1 && handling == TexelHandling::AsStored) {
        texture.Texels = levels[0];
        return;
    }
    if (handling == TexelHandling::WidenRed8) texture.Format = SurfaceFormat::Color;
    if (handling == TexelHandling::WidenRed16) texture.Format = SurfaceFormat::Rg32;
    const std::uint64_t size = GetTextureBytes(texture);
    context.Spend(size, 1, {"TEXD"});
    std::vector<std::byte> texels;
    texels.reserve(size);
    constexpr std::byte zero{0};
    for (const Bytes& level : levels) {
        if (handling == TexelHandling::WidenRed8) {
            for (const std::byte red : level) texels.insert(texels.end(), {red, zero, zero, ~zero});
        } else if (handling == TexelHandling::WidenRed16) {
            for (std::size_t at = 0; at < level.size(); at += 2)
                texels.insert(texels.end(), {level[at], level[at + 1], zero, zero});
        } else {
            texels.insert(texels.end(), level.begin(), level.end());
        }
    }
    if (handling == TexelHandling::SwapRedAndBlue) {
        for (std::size_t at = 0; at < texels.size(); at += 4) std::swap(texels[at], texels[at + 2]);
    }
    texture.Texels = std::move(texels);
}

/// The file does not say, and CNA's tools write both kinds. Premultiplied colours are never above their alpha, and
/// straight ones that never are look much the same either way.
bool SeemsPremultiplied(const TextureData& texture) {
    if (texture.Format != SurfaceFormat::Color) return false;
    const Bytes texels = texture.GetLevel(0, 0);
    bool translucent = false;
    for (std::size_t at = 0; at < texels.size(); at += 4) {
        const std::byte alpha = texels[at + 3];
        if (alpha == std::byte{0xFF}) continue;
        if (std::max({texels[at], texels[at + 1], texels[at + 2]}) > alpha) return false;
        translucent = true;
    }
    return translucent;
}

}  // namespace

TextureData ReadCnbTexture(LoadContext& context, const Bytes& file) {
    const Container container(context, file);
    const TextureShape shape = GetShape(context, container);
    container.RequireSchema(1);
    container.RequireKnownChunks({"TEXH", "TEXR", "TEXD"});

    const TextureHeader header = container.Open("TEXH").ReadRows<TextureHeader>(1)[0];
    const auto toInt = [](std::uint32_t value) {
        return static_cast<int>(std::min<std::uint32_t>(value, std::numeric_limits<int>::max()));
    };
    TextureData texture{shape,
                        SurfaceFormat::Dxt1,
                        toInt(header.Width),
                        toInt(header.Height),
                        toInt(header.Depth),
                        toInt(header.Levels)};
    CheckTexture(texture, context.GetLimits(), context.GetFile(), "TEXH");  // In the smallest format.
    const std::span<const Bytes> chunks = container.GetAll("TEXD");
    const std::uint32_t run = header.Faces * header.Levels;
    if (toInt(header.Faces) != texture.GetFaceCount() || header.Representations < 1 || header.Representations > 8 ||
        chunks.size() != run * header.Representations) {
        context.Fail("cnb-invalid", {"TEXH"}, "{} does not have {} faces, {} representations and {} TEXD chunks",
                     container.DescribeType(), header.Faces, header.Representations, chunks.size());
    }

    std::optional<TextureData> chosen;
    const std::vector<Representation> rows = container.Open("TEXR").ReadRows<Representation>(header.Representations);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Representation& row = rows[index];
        const std::span<const Bytes> levels = chunks.subspan(index * run, run);
        std::uint64_t size = 0;
        for (const Bytes& level : levels) size += level.size();
        if (row.Format == 0 || row.FirstChunk != index * run || row.ChunkCount != run || row.Reserved != 0 ||
            row.Size != size) {
            context.Fail("cnb-invalid", At("TEXR", index), "it does not describe the next {} TEXD chunks", run);
        }
        if (row.Format > std::size(StoredFormats)) continue;
        const StoredFormat& format = StoredFormats[row.Format - 1];
        texture.Format = format.Layout;
        CheckLevelSizes(context, texture, levels, At("TEXR", index));
        if (chosen || format.Handling == TexelHandling::Unsupported) continue;
        JoinLevels(context, chosen.emplace(texture), levels, format.Handling);
    }
    if (!chosen) {
        context.Fail("image-undecodable", {"TEXR"}, "it is stored only as {}; compile it as RGBA8 or as BC1 to BC3",
                     rows[0].Format > std::size(StoredFormats) ? fmt::format("format {}", rows[0].Format) : "BC7");
    }
    chosen->Premultiplied = SeemsPremultiplied(*chosen);
    return std::move(*chosen);
}

}  // namespace maquette::formats::cnb
