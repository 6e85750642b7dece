#include <gtest/gtest.h>

#include <algorithm>

#include "asset/texture_conversion.hpp"
#include "asset/texture_layout.hpp"
#include "formats/texture_references.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/dds_file.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using Octets = std::vector<std::uint8_t>;
using Texels = std::vector<Color>;

TextureData MakeRow(SurfaceFormat format, int width, std::vector<std::uint32_t> words) {
    return {.Format = format, .Width = width, .Height = 1, .Texels = ToBytes(std::move(words))};
}

Texels DecodeAll(const Bytes& file) { return DecodeImage(file, "file").Pixels; }

std::string GetTextureFailure(const Bytes& file, const Limits& limits = {}) {
    return CatchLoadFailure([&] { DecodeTexture(file, "file", limits); }).GetCode();
}

TEST(TextureData, EveryUncompressedFormatBecomesEightBits) {
    using enum SurfaceFormat;
    struct Case {
        SurfaceFormat Format;
        std::vector<std::uint32_t> Words;
        maquette::Color Expected;
    };
    constexpr std::uint32_t one = 0x3F800000;
    constexpr std::uint32_t quarter = 0x3E800000;
    const Case cases[] = {{Color, {0x04030201}, {1, 2, 3, 4}},
                          {Bgr565, {0xF810}, {255, 0, 132}},
                          {Bgra5551, {0x03E0}, {0, 255, 0, 0}},
                          {Bgra4444, {0x1234}, {0x22, 0x33, 0x44, 0x11}},
                          {NormalizedByte2, {0x817F}, {255, 0, 255}},
                          {NormalizedByte4, {0x7F00817F}, {255, 0, 128}},
                          {Rgba1010102, {0x400003FF}, {255, 0, 0, 85}},
                          {Rg32, {0x0000FFFF}, {255, 0, 255}},
                          {Rgba64, {0x20201010, 0x40403030}, {0x10, 0x20, 0x30, 0x40}},
                          {Alpha8, {9}, {0, 0, 0, 9}},
                          {Single, {quarter}, {64, 255, 255}},
                          {Vector2, {0x7FC00000, quarter}, {0, 64, 255}},
                          {Vector4, {0xBF800000, quarter, 0x7F800000, one}, {0, 64, 255}},
                          {HalfSingle, {0x3400}, {64, 255, 255}},
                          {HalfVector2, {0x34000000}, {0, 64, 255}},
                          {HalfVector4, {0x34003C00, 0x3C000000}, {255, 64, 0}},
                          {HdrBlendable, {0x34004400, 0x3C000000}, {255, 64, 0}}};
    for (const Case& each : cases) {
        EXPECT_EQ(MakeRow(each.Format, 1, each.Words).ToImage().Pixels, Texels{each.Expected})
            << static_cast<int>(each.Format);
    }
}

TEST(TextureData, DecodesEachModeOfDxt) {
    const auto decode = [](SurfaceFormat format, std::vector<std::uint32_t> words) {
        return MakeRow(format, 4, std::move(words)).ToImage().Pixels;
    };
    constexpr std::uint32_t redThenBlue = 0x001FF800;
    constexpr std::uint32_t blueThenRed = 0xF800001F;
    constexpr std::uint32_t inOrder = 0xE4;
    EXPECT_EQ(decode(SurfaceFormat::Dxt1, {redThenBlue, inOrder}),
              (Texels{{255, 0, 0}, {0, 0, 255}, {170, 0, 85}, {85, 0, 170}}));
    EXPECT_EQ(decode(SurfaceFormat::Dxt1, {blueThenRed, inOrder}),
              (Texels{{0, 0, 255}, {255, 0, 0}, {128, 0, 128}, {0, 0, 0, 0}}));
    EXPECT_EQ(decode(SurfaceFormat::Dxt3, {0xF810, 0, blueThenRed, inOrder}),
              (Texels{{0, 0, 255, 0}, {255, 0, 0, 17}, {85, 0, 170, 136}, {170, 0, 85, 255}}));
    // The selectors are 0, 2, 6 and 7.
    constexpr std::uint32_t selectors = (2 << 3 | 6 << 6 | 7 << 9) << 16;
    EXPECT_EQ(decode(SurfaceFormat::Dxt5, {selectors | 70, 0, 0, 0}),
              (Texels{{0, 0, 0, 70}, {0, 0, 0, 60}, {0, 0, 0, 20}, {0, 0, 0, 10}}));
    EXPECT_EQ(decode(SurfaceFormat::Dxt5, {selectors | 50 << 8, 0, 0, 0}),
              (Texels{{0, 0, 0, 0}, {0, 0, 0, 10}, {0, 0, 0, 0}, {0, 0, 0, 255}}));
}

TEST(TextureData, BlocksAreCroppedToEachLevel) {
    TextureData texture = MakeRow(SurfaceFormat::Dxt1, 5, {0xF800, 0, 0x001F, 0, 0x07E0, 0});
    texture.Levels = 2;
    const TextureData converted = ConvertToColor(texture);
    EXPECT_EQ(converted.Texels.size(), 7 * sizeof(Color));
    EXPECT_EQ(converted.ToImage().Pixels, (Texels{Color::Red, Color::Red, Color::Red, Color::Red, Color::Blue}));
    EXPECT_EQ(converted.GetLevel(0, 1)[5], std::byte{255});
    EXPECT_THROW(texture.GetLevel(0, 2), ArgumentOutOfRangeException);
    EXPECT_THROW(texture.GetLevel(1, 0), ArgumentOutOfRangeException);
    texture.Width = 9;
    EXPECT_THROW(texture.GetLevel(0, 1), ArgumentOutOfRangeException);
    EXPECT_THROW(TextureData().ToImage(), ArgumentOutOfRangeException);
}

TEST(TextureData, AlphaIsClassifiedAndStraightened) {
    EXPECT_EQ(FindTextureAlpha(MakeRow(SurfaceFormat::Dxt1, 4, {0, 0xAA})), TextureAlpha::Opaque);
    EXPECT_EQ(FindTextureAlpha(MakeRow(SurfaceFormat::Dxt1, 4, {0, 0xC0})), TextureAlpha::Cutout);
    EXPECT_EQ(FindTextureAlpha(MakeRow(SurfaceFormat::Dxt5, 4, {0xFFFF, 0, 0, 0})), TextureAlpha::Opaque);
    TextureData texture = MakeRow(SurfaceFormat::Color, 2, {0, 0x33001A33});
    EXPECT_EQ(FindTextureAlpha(texture), TextureAlpha::Graded);
    texture.Premultiplied = true;
    const Texels straight = {{0, 0, 0, 0}, {255, 130, 0, 51}};
    EXPECT_EQ(texture.ToImage().Pixels, straight);
    EXPECT_FALSE(StraightenAlpha(texture).Premultiplied);
    EXPECT_EQ(StraightenAlpha(texture).ToImage().Pixels, straight);
}

TEST(Dds, KeepsDxtAndItsMipMapsWithoutACopy) {
    const Bytes file =
        DdsParts{.Width = 4, .Height = 2, .Levels = 3, .FourCc = DdsParts::Dxt1, .Words = {1, 0, 2, 0, 3, 0}}.Write();
    const TextureData texture = DecodeTexture(file, "a.dds");
    EXPECT_EQ(texture.Format, SurfaceFormat::Dxt1);
    EXPECT_EQ(texture.Levels, 3);
    EXPECT_EQ(texture.GetLevel(0, 2).data(), file.data() + 144);
}

TEST(Dds, ReadsCubesAndVolumesFromEitherHeader) {
    const std::vector<std::uint32_t> six = {1, 2, 3, 4, 5, 6};
    for (const DdsParts& parts : {DdsParts{.Caps = DdsParts::CubeCaps, .Words = six},
                                  DdsParts{.FourCc = DdsParts::Dx10, .Words = {29, 3, 4, 1, 0, 1, 2, 3, 4, 5, 6}}}) {
        const TextureData cube = DecodeTexture(parts.Write(), "a.dds");
        EXPECT_EQ(cube.Shape, TextureShape::Cube);
        EXPECT_EQ(cube.ToImage(5).Pixels.at(0).R, 6);
    }
    for (const DdsParts& parts :
         {DdsParts{.Depth = 2, .Levels = 2, .Caps = DdsParts::VolumeCaps, .Words = {1, 2, 3}},
          DdsParts{.Depth = 2, .Levels = 2, .FourCc = DdsParts::Dx10, .Words = {28, 4, 0, 1, 0, 1, 2, 3}}}) {
        const TextureData volume = DecodeTexture(parts.Write(), "a.dds");
        EXPECT_EQ(volume.Shape, TextureShape::Volume);
        EXPECT_EQ(volume.Depth, 2);
        EXPECT_EQ(volume.GetLevel(0, 1)[0], std::byte{3});
    }
}

TEST(Dds, ConvertsLayoutsThatXnaLacks) {
    const auto decode = [](std::uint32_t flags, std::uint32_t bits, std::array<std::uint32_t, 4> masks) {
        return DecodeAll(DdsParts{.PixelFlags = flags, .Bits = bits, .Masks = masks, .Words = {0x04030201}}.Write())
            .at(0);
    };
    EXPECT_EQ(decode(0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}), Color(3, 2, 1, 4));
    EXPECT_EQ(decode(0x40, 32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}), Color(1, 2, 3));
    EXPECT_EQ(decode(0x40, 24, {0xFF0000, 0xFF00, 0xFF, 0}), Color(3, 2, 1));
    EXPECT_EQ(decode(0x40, 8, {0xE0, 0x1C, 0x3, 0}), Color(0, 0, 85));
    EXPECT_EQ(decode(0x20001, 16, {0xFF, 0, 0, 0xFF00}), Color(1, 1, 1, 2));
    EXPECT_EQ(decode(0x2, 8, {0, 0, 0, 0xFF}), Color(0, 0, 0, 1));
    const DdsParts premultiplied{.FourCc = DdsParts::Dx10, .Words = {87, 3, 0, 1, 2, 0x33330000}};
    EXPECT_EQ(DecodeAll(premultiplied.Write()), (Texels{{255, 0, 0, 51}}));
}

TEST(Dds, RefusesWhatMakesNoTexture) {
    const Bytes bc7 = DdsParts{.FourCc = DdsParts::Dx10, .Words = {98, 3, 0, 1, 0, 0, 0, 0, 0}}.Write();
    EXPECT_NE(CatchLoadFailure([&] { DecodeTexture(bc7, "a"); }).GetCause().find("DXGI_FORMAT 98"), std::string::npos);
    EXPECT_EQ(GetTextureFailure(DdsParts{.FourCc = DdsParts::Dx10, .Words = {28, 3, 0, 2, 0, 0, 0}}.Write()),
              "image-undecodable");
    EXPECT_EQ(GetTextureFailure(DdsParts{.Caps = 0x600, .Words = {0, 0, 0, 0, 0, 0}}.Write()), "image-undecodable");
    EXPECT_EQ(GetTextureFailure(DdsParts{.Levels = 2, .Words = {0, 0}}.Write()), "texture-invalid");
    EXPECT_EQ(GetTextureFailure(DdsParts{.Width = 0}.Write()), "texture-invalid");
    EXPECT_EQ(GetTextureFailure(DdsParts{.Width = UINT32_MAX}.Write()), "limit-exceeded");
    EXPECT_EQ(GetTextureFailure(DdsParts{.Words = {0}}.Write(), {.MaxExpandedBytes = 3}), "limit-exceeded");
}

Bytes MakeTga(std::uint8_t kind, std::uint8_t bits, std::uint8_t descriptor, const Octets& rest) {
    const std::uint8_t mapped = (kind & 7) == 1 ? 1 : 0;
    Octets file = {1, mapped, kind, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor, 'x'};
    file.insert(file.end(), rest.begin(), rest.end());
    return ToBytes(std::move(file));
}

/// Two pixels by one, unless `height` says otherwise. `tables` go between the header's first 40 bytes and the rows.
Bytes MakeBmp(std::uint8_t headerSize, std::uint8_t bits, std::uint8_t compression, const Octets& tables,
              const Octets& rows, std::int8_t height = 1) {
    Octets file = {'B', 'M', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, headerSize, 0, 0, 0, 2, 0};
    const auto low = static_cast<std::uint8_t>(height);
    const std::uint8_t high = height < 0 ? 255 : 0;
    const Octets rest = headerSize == 12 ? Octets{low, 0, 1, 0, bits, 0}
                                         : Octets{0, 0, low, high, high, high, 1, 0, bits, 0, compression};
    file.insert(file.end(), rest.begin(), rest.end());
    file.resize(headerSize == 12 ? 26 : 54);
    file.insert(file.end(), tables.begin(), tables.end());
    file[10] = static_cast<std::uint8_t>(file.size());
    file.insert(file.end(), rows.begin(), rows.end());
    return ToBytes(std::move(file));
}

TEST(Tga, DecodesEachKindAndOrigin) {
    const auto grey = [](int a, int b, int c, int d) { return Texels{{a, a, a}, {b, b, b}, {c, c, c}, {d, d, d}}; };
    EXPECT_EQ(DetectImageType(MakeTga(3, 8, 0, {})), "image/x-tga");
    EXPECT_EQ(DecodeAll(MakeTga(3, 8, 0, {1, 2, 3, 4})), grey(3, 4, 1, 2));
    EXPECT_EQ(DecodeAll(MakeTga(3, 8, 32, {1, 2, 3, 4})), grey(1, 2, 3, 4));
    EXPECT_EQ(DecodeAll(MakeTga(3, 8, 48, {1, 2, 3, 4})), grey(2, 1, 4, 3));
    EXPECT_EQ(DecodeAll(MakeTga(9, 8, 32, {5, 5, 5, 6, 6, 6, 0x82, 1, 0, 0})), grey(6, 6, 6, 5));
    EXPECT_EQ(DecodeAll(MakeTga(10, 32, 8, {0x83, 1, 2, 3, 0})), Texels(4, {3, 2, 1, 0}));
    EXPECT_EQ(DecodeAll(MakeTga(10, 32, 0, {0x83, 1, 2, 3, 0})), Texels(4, {3, 2, 1, 255}));
}

TEST(Bmp, DecodesEachHeaderAndRowOrder) {
    const Octets rows = {1, 2, 3, 4, 5, 6, 0, 0, 7, 7, 7, 8, 8, 8};
    EXPECT_EQ(DecodeAll(MakeBmp(40, 24, 0, {}, rows, 2)), (Texels{{7, 7, 7}, {8, 8, 8}, {3, 2, 1}, {6, 5, 4}}));
    EXPECT_EQ(DecodeAll(MakeBmp(40, 24, 0, {9, 9}, rows, -2)), (Texels{{3, 2, 1}, {6, 5, 4}, {7, 7, 7}, {8, 8, 8}}));
    EXPECT_EQ(DecodeAll(MakeBmp(12, 1, 0, {1, 2, 3, 4, 5, 6}, {0x80})), (Texels{{6, 5, 4}, {3, 2, 1}}));
    EXPECT_EQ(DecodeAll(MakeBmp(40, 8, 0, {1, 2, 3, 0}, {0, 200})), (Texels{{3, 2, 1}, Color::Black}));
    const Octets masks = {255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 0, 0, 255};
    EXPECT_EQ(DecodeAll(MakeBmp(56, 32, 3, masks, {1, 2, 3, 4, 5, 6, 7, 8})), (Texels{{1, 2, 3, 4}, {5, 6, 7, 8}}));
    EXPECT_EQ(GetTextureFailure(MakeBmp(40, 8, 1, {1, 2, 3, 0}, {2, 0, 0, 1})), "image-undecodable");
}

TEST(TextureFiles, EveryTruncationIsRefusedAndNoDamageDoesHarm) {
    for (const Bytes& file :
         {MakeTga(2, 24, 0, Octets(12)), MakeTga(9, 8, 0, {5, 5, 5, 6, 6, 6, 0x81, 1, 1, 0, 0}),
          MakeBmp(40, 4, 0, {1, 2, 3, 0}, {0}), MakeBmp(40, 16, 0, {}, {1, 2, 3, 4}),
          DdsParts{.Width = 2, .Levels = 2, .FourCc = DdsParts::Dxt1, .Words = {1, 2, 3, 4}}.Write(),
          DdsParts{.FourCc = DdsParts::Dx10, .Words = {87, 3, 0, 1, 0, 0}}.Write(), DdsParts{.Words = {0}}.Write()}) {
        ASSERT_EQ(GetTextureFailure(file), "none");
        for (std::size_t at = 0; at < file.size(); ++at) {
            ASSERT_EQ(GetTextureFailure(std::vector(file.begin(), file.begin() + at)), "image-undecodable") << at;
            for (const std::byte flip : {std::byte{0x01}, std::byte{0x80}, std::byte{0xFF}}) {
                std::vector damaged(file.begin(), file.end());
                damaged[at] ^= flip;
                ASSERT_NO_THROW(CatchLoadFailure([&] { DecodeAll(damaged); })) << at;
            }
        }
    }
}

TEST(TextureReferences, FindEachFileOnceAndWarnOnceOfEachMiss) {
    MemorySource source;
    for (const char* name : {"Art/Hull.v2.xnb", "Art/Hull.v2.png", "models/deck.tga"}) source.Add(name, name);
    const LoadOptions options;
    formats::LoadContext context(source, "models/ship.xnb", options);
    ModelData model;
    formats::TextureReferences textures(context, model);
    const auto add = [&](std::string_view reference) { return textures.Add(context.GetName(), reference, {}); };

    EXPECT_EQ(add("..\\art\\hull.v2"), 0);
    EXPECT_EQ(textures.Add("", "Art/Hull.v2.xnb", {}), 0);
    EXPECT_EQ(model.Images.at(0).Source, "Art/Hull.v2.xnb");
    EXPECT_EQ(add("deck"), 1);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(add("ghost"), 2);
        EXPECT_EQ(add("../../secret"), 3);
    }
    EXPECT_TRUE(model.Images.at(2).Encoded.empty() && model.Images.at(3).Encoded.empty());
    const Report report = context.TakeReport();
    ASSERT_EQ(report.size(), 2);
    EXPECT_EQ(report[0].Code, "image-missing");
    EXPECT_EQ(report[1].Code, "image-outside-root");
}

}  // namespace
}  // namespace maquette::test
