#include <gtest/gtest.h>

#include "formats/cnb/cna_samples.hpp"
#include "formats/cnb/cnb_file.hpp"
#include "formats/cnb/read_cnb.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using namespace formats::cnb;

ContainerContents MakeOneTexel(const std::vector<StoredLevels>& representations) {
    return MakeCnbTexture(AssetType::Texture2D, {1, 1, 1, 1, 1}, representations);
}

TextureData ReadTextureFile(const Bytes& file) {
    const MemorySource source;
    const LoadOptions options;
    formats::LoadContext context(source, "texture.cnb", options);
    return ReadCnbTexture(context, file);
}

TextureData ReadTexture(const ContainerContents& contents) { return ReadTextureFile(WriteContainer(contents)); }

std::vector<int> ListTexelBytes(const Bytes& texels) {
    std::vector<int> values;
    for (const std::byte byte : texels) values.push_back(static_cast<int>(byte));
    return values;
}

TEST(CnbTexture, ReadsAllThreeShapesWithTheirLevels) {
    const TextureData flat = ReadTexture(MakeCnbTexture(AssetType::Texture2D, {5, 2, 1, 1, 3}, {{22, {16, 8, 8}}}));
    EXPECT_EQ(std::tuple(flat.Shape, flat.Width, flat.Height, flat.Levels), std::tuple(TextureShape::Flat, 5, 2, 3));
    EXPECT_EQ(flat.GetLevel(0, 2)[0], std::byte{25});

    const TextureData volume = ReadTexture(MakeCnbTexture(AssetType::Texture3D, {2, 1, 4, 1, 3}, {{7, {8, 2, 1}}}));
    EXPECT_EQ(std::tuple(volume.Shape, volume.Depth), std::tuple(TextureShape::Volume, 4));
    EXPECT_EQ(ListTexelBytes(volume.GetLevel(0, 1)), (std::vector{9, 10}));

    const TextureData cube = ReadTexture(
        MakeCnbTexture(AssetType::TextureCube, {2, 2, 1, 6, 2}, {{7, {4, 1, 4, 1, 4, 1, 4, 1, 4, 1, 4, 1}}}));
    EXPECT_EQ(cube.Shape, TextureShape::Cube);
    EXPECT_EQ(ListTexelBytes(cube.GetLevel(1, 1)), std::vector{10});
    EXPECT_EQ(ListTexelBytes(cube.GetLevel(5, 0)), (std::vector{26, 27, 28, 29}));
}

TEST(CnbTexture, MapsCnasFormatsToXnas) {
    using enum SurfaceFormat;
    const std::pair<SurfaceFormat, std::size_t> formats[] = {{Color, 4},
                                                             {Color, 4},
                                                             {Color, 4},
                                                             {Bgr565, 2},
                                                             {Bgra5551, 2},
                                                             {Bgra4444, 2},
                                                             {Alpha8, 1},
                                                             {Color, 1},
                                                             {Rg32, 2},
                                                             {Rg32, 4},
                                                             {Rgba64, 8},
                                                             {NormalizedByte2, 2},
                                                             {NormalizedByte4, 4},
                                                             {Rgba1010102, 4},
                                                             {Single, 4},
                                                             {Vector2, 8},
                                                             {Vector4, 16},
                                                             {HalfSingle, 2},
                                                             {HalfVector2, 4},
                                                             {HalfVector4, 8},
                                                             {HdrBlendable, 8},
                                                             {Dxt1, 8},
                                                             {Dxt3, 16},
                                                             {Dxt5, 16},
                                                             {Dxt5, 16}};
    std::uint32_t number = 0;
    for (const auto& [format, size] : formats) {
        ++number;
        EXPECT_EQ(ReadTexture(MakeOneTexel({{number, {size}}})).Format, format) << number;
    }
    EXPECT_EQ(ListTexelBytes(ReadTexture(MakeOneTexel({{2, {4}}})).Texels), (std::vector{3, 2, 1, 4}));
    EXPECT_EQ(ListTexelBytes(ReadTexture(MakeOneTexel({{8, {1}}})).Texels), (std::vector{1, 0, 0, 255}));
    EXPECT_EQ(ListTexelBytes(ReadTexture(MakeOneTexel({{9, {2}}})).Texels), (std::vector{1, 2, 0, 0}));
}

TEST(CnbTexture, TakesTheFirstRepresentationThatItCanUse) {
    const TextureData texture = ReadTexture(MakeOneTexel({{26, {16}}, {99, {1}}, {4, {2}}, {1, {4}}}));
    EXPECT_EQ(ListTexelBytes(texture.Texels), (std::vector{18, 19}));
    const ContentLoadException failure = CatchLoadFailure([] { ReadTexture(MakeOneTexel({{27, {16}}})); });
    EXPECT_EQ(failure.GetCode(), "image-undecodable");
    EXPECT_NE(failure.GetCause().find("BC7"), std::string::npos);
}

TEST(CnbTexture, IsPremultipliedIfNoColourIsAboveItsAlpha) {
    ContainerContents contents = MakeOneTexel({{1, {4}}});
    EXPECT_TRUE(ReadTexture(contents).Premultiplied);
    SetChunkWord(contents, "TEXD", 0, 0x80008100);
    EXPECT_FALSE(ReadTexture(contents).Premultiplied);
}

TEST(CnbTexture, RefusesEachBrokenRule) {
    const auto findFault = [](const ContainerContents& contents) {
        return CatchLoadFailure([&] { ReadTexture(contents); }).GetCode();
    };
    const std::tuple<const char*, std::size_t, std::uint32_t, const char*> faults[] = {
        {"TEXH", 0, 0, "texture-invalid"}, {"TEXH", 0, 2, "cnb-invalid"}, {"TEXH", 1, None, "limit-exceeded"},
        {"TEXH", 2, 2, "texture-invalid"}, {"TEXH", 3, 6, "cnb-invalid"}, {"TEXH", 4, 17, "texture-invalid"},
        {"TEXH", 5, 0, "cnb-invalid"},     {"TEXH", 5, 1, "cnb-invalid"}, {"TEXR", 0, 0, "cnb-invalid"},
        {"TEXR", 2, 2, "cnb-invalid"},     {"TEXR", 3, 1, "cnb-invalid"}, {"TEXR", 4, 5, "cnb-invalid"},
        {"TEXR", 6, 1, "cnb-invalid"},     {"TEXR", 7, 0, "cnb-invalid"}};
    for (const auto& [chunk, word, value, code] : faults) {
        ContainerContents contents = MakeOneTexel({{1, {4}}, {7, {1}}});
        SetChunkWord(contents, chunk, word, value);
        EXPECT_EQ(findFault(contents), code) << chunk << " " << word;
    }
    EXPECT_EQ(findFault({.Type = AssetType::Model}), "image-undecodable");
    EXPECT_EQ(findFault({.Type = AssetType::Texture2D, .Schema = 2}), "version-unsupported");
}

TEST(CnbTexture, RefusesDamageAnywhere) {
    ContainerContents contents = MakeCnbTexture(AssetType::Texture3D, {2, 1, 2, 1, 2}, {{26, {32, 16}}, {9, {8, 2}}});
    ExpectDamageIsRefused(WriteContainer(contents), [](const Bytes& file) { ReadTextureFile(file).ToImage(); });
}

}  // namespace
}  // namespace maquette::test
