// Follows Microsoft's "Programming Guide for DDS".

#include "formats/image/dds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <string_view>
#include <utility>
#include <vector>

#include "asset/texture_layout.hpp"
#include "formats/image/image_decoder.hpp"

namespace maquette::image_formats {
namespace {

enum DdsOffset : std::uint8_t {
    DdsHeaderSize = 4,
    DdsFlags = 8,
    DdsHeight = 12,
    DdsWidth = 16,
    DdsDepth = 24,
    DdsLevels = 28,
    DdsPixelFlags = 80,
    DdsFourCc = 84,
    DdsBits = 88,
    DdsMasks = 92,
    DdsCaps2 = 112,
    DdsDxgiFormat = 128,
    DdsDimension = 132,
    DdsMiscFlags = 136,
    DdsArraySize = 140,
    DdsAlphaMode = 144,
    DdsExtendedEnd = 148,
};

constexpr std::uint32_t ToFourCc(std::string_view name) {
    std::uint32_t code = 0;
    for (std::size_t at = 0; at < 4; ++at) code |= static_cast<std::uint32_t>(name[at]) << (8 * at);
    return code;
}

template <class Key, class Value>
struct DdsEntry {
    Key Code;
    Value Meaning;
};

template <class Key, class Value, std::size_t Count>
const Value* FindMeaning(const DdsEntry<Key, Value> (&table)[Count], const Key& code) {
    const auto* entry = std::ranges::find(table, code, &DdsEntry<Key, Value>::Code);
    return entry != std::end(table) ? &entry->Meaning : nullptr;
}

/// The numbers are those of D3DFORMAT.
constexpr DdsEntry<std::uint32_t, SurfaceFormat> FourCcFormats[] = {
    {ToFourCc("DXT1"), SurfaceFormat::Dxt1}, {ToFourCc("DXT2"), SurfaceFormat::Dxt3},
    {ToFourCc("DXT3"), SurfaceFormat::Dxt3}, {ToFourCc("DXT4"), SurfaceFormat::Dxt5},
    {ToFourCc("DXT5"), SurfaceFormat::Dxt5}, {36, SurfaceFormat::Rgba64},
    {60, SurfaceFormat::NormalizedByte2},    {63, SurfaceFormat::NormalizedByte4},
    {111, SurfaceFormat::HalfSingle},        {112, SurfaceFormat::HalfVector2},
    {113, SurfaceFormat::HalfVector4},       {114, SurfaceFormat::Single},
    {115, SurfaceFormat::Vector2},           {116, SurfaceFormat::Vector4}};

/// A typeless or sRGB form is the same as the plain one, since the effect chooses how to read it.
constexpr DdsEntry<std::uint32_t, SurfaceFormat> DxgiFormats[] = {{2, SurfaceFormat::Vector4},
                                                                  {10, SurfaceFormat::HalfVector4},
                                                                  {11, SurfaceFormat::Rgba64},
                                                                  {16, SurfaceFormat::Vector2},
                                                                  {24, SurfaceFormat::Rgba1010102},
                                                                  {27, SurfaceFormat::Color},
                                                                  {28, SurfaceFormat::Color},
                                                                  {29, SurfaceFormat::Color},
                                                                  {31, SurfaceFormat::NormalizedByte4},
                                                                  {34, SurfaceFormat::HalfVector2},
                                                                  {35, SurfaceFormat::Rg32},
                                                                  {41, SurfaceFormat::Single},
                                                                  {51, SurfaceFormat::NormalizedByte2},
                                                                  {54, SurfaceFormat::HalfSingle},
                                                                  {65, SurfaceFormat::Alpha8},
                                                                  {70, SurfaceFormat::Dxt1},
                                                                  {71, SurfaceFormat::Dxt1},
                                                                  {72, SurfaceFormat::Dxt1},
                                                                  {73, SurfaceFormat::Dxt3},
                                                                  {74, SurfaceFormat::Dxt3},
                                                                  {75, SurfaceFormat::Dxt3},
                                                                  {76, SurfaceFormat::Dxt5},
                                                                  {77, SurfaceFormat::Dxt5},
                                                                  {78, SurfaceFormat::Dxt5},
                                                                  {85, SurfaceFormat::Bgr565},
                                                                  {86, SurfaceFormat::Bgra5551},
                                                                  {115, SurfaceFormat::Bgra4444}};

constexpr MaskedLayout Bgra8{32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
constexpr MaskedLayout Bgrx8{32, {0xFF0000, 0xFF00, 0xFF, 0}};

/// A single channel is grey, since that is how converters store luminance.
constexpr DdsEntry<std::uint32_t, MaskedLayout> DxgiLayouts[] = {{49, {16, {0xFF, 0xFF00, 0, 0}}},
                                                                 {56, {16, {0xFFFF, 0xFFFF, 0xFFFF, 0}}},
                                                                 {61, {8, {0xFF, 0xFF, 0xFF, 0}}},
                                                                 {87, Bgra8},
                                                                 {88, Bgrx8},
                                                                 {90, Bgra8},
                                                                 {91, Bgra8},
                                                                 {92, Bgrx8},
                                                                 {93, Bgrx8}};

constexpr DdsEntry<MaskedLayout, SurfaceFormat> MaskedFormats[] = {
    {{32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}, SurfaceFormat::Color},
    {{32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}, SurfaceFormat::Rgba1010102},
    {{32, {0xFFFF, 0xFFFF0000, 0, 0}}, SurfaceFormat::Rg32},
    {{16, {0xF800, 0x7E0, 0x1F, 0}}, SurfaceFormat::Bgr565},
    {{16, {0x7C00, 0x3E0, 0x1F, 0x8000}}, SurfaceFormat::Bgra5551},
    {{16, {0xF00, 0xF0, 0xF, 0xF000}}, SurfaceFormat::Bgra4444},
    {{8, {0, 0, 0, 0xFF}}, SurfaceFormat::Alpha8}};

int ReadDdsCount(std::span<const std::byte> file, DdsOffset offset) {
    return static_cast<int>(std::min<std::uint32_t>(ReadField(file, offset, 4), INT_MAX));
}

[[noreturn]] void RefuseDdsFormat(std::string_view name) {
    throw DecodeError(fmt::format("its texel format, {}, is not one of XNA's, such as DXT1, DXT3 and DXT5", name));
}

int ReadMaskedChannel(std::uint32_t texel, std::uint32_t mask, int absent) {
    if (mask == 0) return absent;
    const int shift = std::countr_zero(mask);
    const std::uint64_t most = mask >> shift;
    const std::uint64_t value = (texel & mask) >> shift;
    return static_cast<int>(most == 255 ? value : (value * 255 + most / 2) / most);
}

}  // namespace

DdsFile::DdsFile(const Bytes& file) : file_(file) {
    constexpr std::uint32_t depthFlag = 0x800000;
    constexpr std::uint32_t cubeCap = 0x200;
    constexpr std::uint32_t faceCaps = 0xFC00;
    constexpr std::uint32_t volumeCap = 0x200000;
    if (ReadField(file, DdsHeaderSize, 4) != 124) throw DecodeError("its header is damaged");
    texture_.Width = ReadDdsCount(file, DdsWidth);
    texture_.Height = ReadDdsCount(file, DdsHeight);
    texture_.Levels = std::max(ReadDdsCount(file, DdsLevels), 1);

    const std::uint32_t caps = ReadField(file, DdsCaps2, 4);
    const bool hasDepth = (ReadField(file, DdsFlags, 4) & depthFlag) != 0 && ReadDdsCount(file, DdsDepth) > 1;
    if ((caps & cubeCap) != 0) {
        if ((caps & faceCaps) != faceCaps) throw DecodeError("its cube lacks some faces");
        texture_.Shape = TextureShape::Cube;
    } else if ((caps & volumeCap) != 0 || hasDepth) {
        texture_.Shape = TextureShape::Volume;
    }
    ReadLegacyFormat();
    if (texture_.Shape == TextureShape::Volume) texture_.Depth = ReadDdsCount(file, DdsDepth);
}

void DdsFile::ReadLegacyFormat() {
    constexpr std::uint32_t alphaFlags = 0x3;
    constexpr std::uint32_t fourCcFlag = 0x4;
    constexpr std::uint32_t rgbFlag = 0x40;
    constexpr std::uint32_t luminanceFlag = 0x20000;
    constexpr std::uint32_t signedFlag = 0x80000;
    const std::uint32_t flags = ReadField(file_, DdsPixelFlags, 4);
    if ((flags & fourCcFlag) != 0) {
        const std::uint32_t code = ReadField(file_, DdsFourCc, 4);
        if (code == ToFourCc("DX10")) return ReadExtendedHeader();
        const SurfaceFormat* format = FindMeaning(FourCcFormats, code);
        if (format == nullptr) {
            const std::string_view name(reinterpret_cast<const char*>(file_.data() + DdsFourCc), 4);
            const bool isText = std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
            RefuseDdsFormat(isText ? std::string(name) : fmt::format("D3DFORMAT {}", code));
        }
        texture_.Format = *format;
        texture_.Premultiplied = code == ToFourCc("DXT2") || code == ToFourCc("DXT4");
        return;
    }

    MaskedLayout layout{ReadField(file_, DdsBits, 4)};
    auto& [red, green, blue, alpha] = layout.Masks;
    for (std::size_t mask = 0; mask < 4; ++mask) layout.Masks[mask] = ReadField(file_, DdsMasks + 4 * mask, 4);
    if ((flags & signedFlag) != 0) {
        if (red != 0xFF || (layout.Bits != 16 && layout.Bits != 32)) RefuseDdsFormat("a kind of bump map");
        texture_.Format = layout.Bits == 16 ? SurfaceFormat::NormalizedByte2 : SurfaceFormat::NormalizedByte4;
        return;
    }
    if ((flags & (rgbFlag | luminanceFlag)) == 0) red = green = blue = 0;
    if ((flags & luminanceFlag) != 0) green = blue = red;
    if ((flags & alphaFlags) == 0) alpha = 0;
    if (layout.Bits == 0 || layout.Bits > 32 || layout.Bits % 8 != 0 || (red | green | blue | alpha) == 0) {
        RefuseDdsFormat("one with no colour or alpha channels in whole bytes");
    }
    SetLayout(layout);
}

void DdsFile::ReadExtendedHeader() {
    constexpr std::uint32_t volumeDimension = 4;
    constexpr std::uint32_t cubeFlag = 4;
    constexpr std::uint32_t premultipliedMode = 2;
    start_ = DdsExtendedEnd;
    if (ReadField(file_, DdsArraySize, 4) > 1) throw DecodeError("it is an array of textures");
    if (ReadField(file_, DdsDimension, 4) == volumeDimension) texture_.Shape = TextureShape::Volume;
    if ((ReadField(file_, DdsMiscFlags, 4) & cubeFlag) != 0) texture_.Shape = TextureShape::Cube;
    texture_.Premultiplied = (ReadField(file_, DdsAlphaMode, 4) & 7) == premultipliedMode;

    const std::uint32_t code = ReadField(file_, DdsDxgiFormat, 4);
    if (const MaskedLayout* layout = FindMeaning(DxgiLayouts, code)) return SetLayout(*layout);
    const SurfaceFormat* format = FindMeaning(DxgiFormats, code);
    if (format == nullptr) RefuseDdsFormat(fmt::format("DXGI_FORMAT {}", code));
    texture_.Format = *format;
}

void DdsFile::SetLayout(const MaskedLayout& layout) {
    if (const SurfaceFormat* format = FindMeaning(MaskedFormats, layout)) {
        texture_.Format = *format;
    } else {
        converted_ = layout;
    }
}

TextureData DdsFile::Decode() const {
    TextureData texture = texture_;
    const std::size_t texelBytes = converted_.Bits / 8;
    const std::uint64_t decodedSize = GetTextureBytes(texture);
    const std::uint64_t size = texelBytes == 0 ? decodedSize : decodedSize / sizeof(Color) * texelBytes;
    if (start_ + size > file_.size()) throw DecodeError(CutShort);
    texture.Texels = file_.Slice(start_, size);
    if (texelBytes == 0) return texture;

    std::vector<Color> colors(size / texelBytes);
    const auto& [red, green, blue, alpha] = converted_.Masks;
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const std::uint32_t texel = ReadField(texture.Texels, index * texelBytes, texelBytes);
        colors[index] = Color(ReadMaskedChannel(texel, red, 0), ReadMaskedChannel(texel, green, 0),
                              ReadMaskedChannel(texel, blue, 0), ReadMaskedChannel(texel, alpha, 255));
    }
    texture.Texels = ToBytes(std::move(colors));
    return texture;
}

}  // namespace maquette::image_formats
