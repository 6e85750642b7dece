#include "formats/xnb/textures.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "asset/array_scans.hpp"
#include "asset/texture_layout.hpp"

namespace maquette::formats::xnb {
namespace {

struct TexelCoding {
    int Id = 0;
    SurfaceFormat Format = SurfaceFormat::Color;
    // Both only for Color.
    bool IsBgra = false;
    bool IsOpaque = false;  ///< Whether the alpha byte is padding.
};

// An effect chooses whether to read a texture as sRGB, so the sRGB formats are the plain ones here.
constexpr TexelCoding MonoGameCodings[] = {
    {20, SurfaceFormat::Color, true, true},
    {21, SurfaceFormat::Color, true},
    {30, SurfaceFormat::Color},
    {31, SurfaceFormat::Color, true, true},
    {32, SurfaceFormat::Color, true},
    {33, SurfaceFormat::Dxt1},
    {34, SurfaceFormat::Dxt3},
    {35, SurfaceFormat::Dxt5},
    {70, SurfaceFormat::Dxt1},
};

constexpr int LegacyDxt2 = 29;
constexpr int LegacyDxt4 = 31;

constexpr TexelCoding LegacyCodings[] = {
    {1, SurfaceFormat::Color, true},
    {2, SurfaceFormat::Color, true, true},
    {4, SurfaceFormat::Color},
    {5, SurfaceFormat::Color, false, true},
    {6, SurfaceFormat::Rgba1010102},
    {7, SurfaceFormat::Rg32},
    {8, SurfaceFormat::Rgba64},
    {9, SurfaceFormat::Bgr565},
    {10, SurfaceFormat::Bgra5551},
    {12, SurfaceFormat::Bgra4444},
    {15, SurfaceFormat::Alpha8},
    {18, SurfaceFormat::NormalizedByte2},
    {19, SurfaceFormat::NormalizedByte4},
    {22, SurfaceFormat::Single},
    {23, SurfaceFormat::Vector2},
    {24, SurfaceFormat::Vector4},
    {25, SurfaceFormat::HalfSingle},
    {26, SurfaceFormat::HalfVector2},
    {27, SurfaceFormat::HalfVector4},
    {28, SurfaceFormat::Dxt1},
    {LegacyDxt2, SurfaceFormat::Dxt3},
    {30, SurfaceFormat::Dxt3},
    {LegacyDxt4, SurfaceFormat::Dxt5},
    {32, SurfaceFormat::Dxt5},
};

std::string_view NameMobileFormat(int id) {
    if (id >= 50 && id <= 53) return " (PVRTC)";
    if (id == 60 || (id >= 90 && id <= 95)) return " (ETC)";
    if (id == 80 || id == 81) return " (ATC)";
    return id == 96 ? " (ASTC)" : "";
}

TexelCoding FindCoding(const Document& input, int id) {
    const bool isLegacy = input.IsLegacy();
    if (!isLegacy && id >= 0 && id <= static_cast<int>(SurfaceFormat::HdrBlendable))
        return {id, static_cast<SurfaceFormat>(id)};
    const auto codings = isLegacy ? std::span<const TexelCoding>(LegacyCodings) : MonoGameCodings;
    const auto found = std::ranges::find(codings, id, &TexelCoding::Id);
    if (found == codings.end()) {
        input.Fail("image-undecodable", "its surface format, {}{}, is not supported; build it as Color or DXT", id,
                   isLegacy ? "" : NameMobileFormat(id));
    }
    return *found;
}

/// Its sizes and number of levels, unchecked.
TextureData ReadExtent(Document& input, TextureShape shape) {
    TextureData texture{.Shape = shape};
    texture.Width = input.Read<std::int32_t>();
    texture.Height = shape == TextureShape::Cube ? texture.Width : input.Read<std::int32_t>();
    if (shape == TextureShape::Volume) texture.Depth = input.Read<std::int32_t>();
    texture.Levels = static_cast<int>(input.ReadCount(sizeof(std::uint32_t)));
    return texture;
}

/// The usable levels of each face. `texture.Levels` becomes their number.
std::vector<std::vector<Bytes>> ReadLevels(LoadContext& context, Document& input, int storedLevels,
                                           TextureData& texture) {
    std::vector<std::vector<Bytes>> faces(static_cast<std::size_t>(texture.GetFaceCount()));
    for (std::vector<Bytes>& levels : faces) {
        for (int level = 0; level < storedLevels; ++level) {
            const Bytes stored = input.ReadBytes(input.Read<std::uint32_t>());
            if (level >= texture.Levels) continue;
            const std::uint64_t size = GetLevelBytes(texture, level);
            if (stored.size() >= size) {
                levels.push_back(stored.Slice(0, size));
            } else if (level == 0) {
                input.Fail("texture-invalid", "its largest level has {} bytes, and needs {}", stored.size(), size);
            } else {
                texture.Levels = level;
            }
        }
    }
    if (texture.Levels < storedLevels) {
        context.Warn("mip-maps-dropped", {}, "only {} of its {} mip levels fit its size", texture.Levels, storedLevels);
    }
    return faces;
}

void ConvertTexels(std::vector<std::byte>& texels, const TexelCoding& coding) {
    if (!coding.IsBgra && !coding.IsOpaque) return;
    const std::uint32_t alpha = coding.IsOpaque ? 0xFF000000 : 0;
    for (std::size_t at = 0; at < texels.size(); at += sizeof(std::uint32_t)) {
        const std::uint32_t stored = scans::LoadUnaligned<std::uint32_t>(&texels[at]) | alpha;
        const std::uint32_t color = coding.IsBgra ? SwapRedAndBlue(stored) : stored;
        std::memcpy(&texels[at], &color, sizeof color);
    }
}

}  // namespace

std::optional<TextureShape> FindTextureShape(const TypeName* reader) {
    if (reader == nullptr) return std::nullopt;
    if (reader->IsFramework("Texture2DReader")) return TextureShape::Flat;
    if (reader->IsFramework("Texture3DReader")) return TextureShape::Volume;
    if (reader->IsFramework("TextureCubeReader")) return TextureShape::Cube;
    return std::nullopt;
}

TextureData ReadTexture(LoadContext& context, Document& input, TextureShape shape) {
    const TexelCoding coding = FindCoding(input, input.Read<std::int32_t>());
    TextureData texture = ReadExtent(input, shape);
    texture.Format = coding.Format;
    texture.Premultiplied = !input.IsLegacy() || coding.Id == LegacyDxt2 || coding.Id == LegacyDxt4;
    const int storedLevels = texture.Levels;
    texture.Levels = std::min(storedLevels, CountLevels(texture.Width, texture.Height, texture.Depth));
    CheckTexture(texture, context.GetLimits(), context.GetFile());

    const std::vector<std::vector<Bytes>> faces = ReadLevels(context, input, storedLevels, texture);
    const std::uint64_t size = GetTextureBytes(texture);
    if (faces[0][0].size() == size && !coding.IsBgra && !coding.IsOpaque) {
        texture.Texels = faces[0][0];
        return texture;
    }
    context.Spend(size, 1, {});
    std::vector<std::byte> texels;
    texels.reserve(size);
    for (const std::vector<Bytes>& levels : faces) {
        for (const Bytes& level : std::span(levels).first(static_cast<std::size_t>(texture.Levels))) {
            texels.insert(texels.end(), level.begin(), level.end());
        }
    }
    ConvertTexels(texels, coding);
    texture.Texels = std::move(texels);
    return texture;
}

void SkipTexture(Document& input, TextureShape shape) {
    input.Skip(sizeof(std::int32_t));
    const TextureData texture = ReadExtent(input, shape);
    for (std::int64_t left = std::int64_t{texture.GetFaceCount()} * texture.Levels; left > 0; --left) {
        input.Skip(input.Read<std::uint32_t>());
    }
}

}  // namespace maquette::formats::xnb
