// Textures, render targets and the back buffer.

#include <random>

#include "asset/mip_maps.hpp"
#include "asset/texture_conversion.hpp"
#include "graphics/canvas.hpp"
#include "graphics/texel_layout.hpp"

namespace maquette::test {
namespace {

using Colors = std::vector<Color>;
using ByteList = std::vector<std::uint8_t>;

constexpr std::array FaceColors = {Color::Red, Color::Lime, Color::Blue, Color::Yellow, Color::Cyan, Color::Magenta};
constexpr std::array<Vector3, 6> FaceDirections = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

ByteList CountBytes(std::size_t count) {
    ByteList bytes(count);
    for (std::size_t index = 0; index < count; ++index) bytes[index] = static_cast<std::uint8_t>(1 + index % 59);
    return bytes;
}

RenderTarget2D MakeTarget(const GraphicsDevice& device, int samples, RenderTargetUsage usage, bool mipMap = false) {
    return {device, 4, 4, mipMap, SurfaceFormat::Color, DepthFormat::Depth24, samples, usage};
}

void CheckEveryFormatKeepsItsBytes(const GraphicsDevice& device) {
    for (int number = 0; number <= static_cast<int>(SurfaceFormat::HdrBlendable); ++number) {
        const auto format = static_cast<SurfaceFormat>(number);
        Texture2D texture(device, 12, 6, true, format);
        ASSERT_EQ(texture.GetLevelCount(), 4);
        for (int level = 0; level < 4; ++level) {
            const TextureBox box = backend::GetLevelBox({.Width = 12, .Height = 6}, level);
            const ByteList written = CountBytes(backend::GetByteSize(format, box));
            ByteList read = written;
            texture.GetData(level, std::nullopt, read);
            EXPECT_EQ(read, ByteList(read.size())) << "format " << number << ", level " << level;
            texture.SetData(level, std::nullopt, written);
            texture.GetData(level, std::nullopt, read);
            EXPECT_EQ(read, written) << "format " << number << ", level " << level;
        }
    }
}

void CheckRegions(const GraphicsDevice& device) {
    using Floats = std::vector<float>;
    Texture2D flat(device, 3, 2, false, SurfaceFormat::Single);
    flat.SetData(0, Rectangle(1, 0, 2, 2), Floats{1, 2, 3, 4});
    Floats six(6);
    flat.GetData(six);
    EXPECT_EQ(six, (Floats{0, 1, 2, 0, 3, 4}));

    Texture3D volume(device, 2, 2, 3, false, SurfaceFormat::Single);
    volume.SetData(Floats{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    volume.SetData(0, TextureBox{1, 1, 2, 2, 1, 3}, Floats{-7, -11});
    volume.GetData(0, TextureBox{0, 1, 2, 2, 0, 3}, six);
    EXPECT_EQ(six, (Floats{2, 3, 6, -7, 10, -11}));

    TextureCube cube(device, 4, true, SurfaceFormat::Single);
    cube.SetData(CubeMapFace::NegativeY, 1, Rectangle(0, 1, 2, 1), Floats{5, 6});
    Floats four(4);
    cube.GetData(CubeMapFace::NegativeY, 1, std::nullopt, four);
    EXPECT_EQ(four, (Floats{0, 0, 5, 6}));
    cube.GetData(CubeMapFace::PositiveZ, 1, std::nullopt, four);
    EXPECT_EQ(four, Floats(4));

    using Blocks = std::vector<std::uint64_t>;
    Texture2D dxt(device, 6, 8, false, SurfaceFormat::Dxt1);
    dxt.SetData(0, Rectangle(4, 4, 2, 4), Blocks{77});
    Blocks blocks(4);
    dxt.GetData(blocks);
    EXPECT_EQ(blocks, (Blocks{0, 0, 0, 77}));

    EXPECT_THROW(dxt.SetData(0, Rectangle(2, 0, 4, 4), Blocks{1}), ArgumentException);
    EXPECT_THROW(dxt.GenerateMipMaps(), InvalidOperationException);
    EXPECT_THROW(flat.SetData(four), ArgumentException);
    EXPECT_THROW(flat.GetData(0, Rectangle(2, 0, 2, 2), four), ArgumentException);
    EXPECT_THROW(flat.GetData(1, std::nullopt, six), ArgumentOutOfRangeException);
    EXPECT_THROW(cube.SetData(static_cast<CubeMapFace>(6), Floats(16)), ArgumentOutOfRangeException);
    EXPECT_THROW(Texture2D{Texture(cube)}, InvalidOperationException);
    EXPECT_THROW(Texture2D(device, 0, 1), ArgumentOutOfRangeException);
    EXPECT_THROW(Texture2D(device, 1 << 20, 1), GraphicsException);
    EXPECT_THROW(Texture3D(device, 1, 1, 1 << 20), GraphicsException);
}

TEST(Textures, GiveBackWhatWasWrittenOnBothBackEnds) {
    for (const GraphicsDevice& device : {MakeCanvas(), MakeRecordingDevice()}) {
        CheckEveryFormatKeepsItsBytes(device);
        CheckRegions(device);
    }
}

TEST(Textures, EveryFormatIsSampledWithItsChannelsInPlace) {
    struct Case {
        SurfaceFormat Format;
        std::array<std::uint32_t, 4> Words;
        Vector4 Expected;
    };
    // The DXT blocks have orange as their first colour, and every texel chooses it.
    const std::vector<Case> cases = {
        {SurfaceFormat::Color, {0xCC9966FF}, {1, 0.4F, 0.6F, 0.8F}},
        {SurfaceFormat::Bgr565, {31 << 11 | 21 << 5}, {1, 1 / 3.0F, 0, 1}},
        {SurfaceFormat::Bgra5551, {31 << 10 | 10 << 5 | 20}, {1, 10 / 31.0F, 20 / 31.0F, 0}},
        {SurfaceFormat::Bgra4444, {0xCF69}, {1, 0.4F, 0.6F, 0.8F}},
        {SurfaceFormat::Dxt1, {0xFAA0}, {1, 1 / 3.0F, 0, 1}},
        {SurfaceFormat::Dxt1, {0xFAA00000, 0xFFFFFFFF}, {0, 0, 0, 0}},
        {SurfaceFormat::Dxt3, {0x66666666, 0x66666666, 0xFAA0}, {1, 1 / 3.0F, 0, 0.4F}},
        {SurfaceFormat::Dxt5, {0x99, 0, 0xFAA0}, {1, 1 / 3.0F, 0, 0.6F}},
        {SurfaceFormat::NormalizedByte2, {0x0081}, {-1, 0, 1, 1}},
        {SurfaceFormat::NormalizedByte4, {0x407F0081}, {-1, 0, 1, 64 / 127.0F}},
        {SurfaceFormat::Rgba1010102, {2U << 30 | 341 << 10 | 1023}, {1, 1 / 3.0F, 0, 2 / 3.0F}},
        {SurfaceFormat::Rg32, {0x66663333}, {0.2F, 0.4F, 1, 1}},
        {SurfaceFormat::Rgba64, {0x66663333, 0xCCCC9999}, {0.2F, 0.4F, 0.6F, 0.8F}},
        {SurfaceFormat::Alpha8, {0x66}, {0, 0, 0, 0.4F}},
        {SurfaceFormat::Single, {0x40000000}, {2, 1, 1, 1}},
        {SurfaceFormat::Vector2, {0x40000000, 0xBF800000}, {2, -1, 1, 1}},
        {SurfaceFormat::Vector4, {0x40000000, 0xBF800000, 0x3F000000, 0x40400000}, {2, -1, 0.5F, 3}},
        {SurfaceFormat::HalfSingle, {0x4000}, {2, 1, 1, 1}},
        {SurfaceFormat::HalfVector2, {0xBC004000}, {2, -1, 1, 1}},
        {SurfaceFormat::HalfVector4, {0xBC004000, 0x42003800}, {2, -1, 0.5F, 3}},
        {SurfaceFormat::HdrBlendable, {0xBC004000, 0x42003800}, {2, -1, 0.5F, 3}}};
    GraphicsDevice device = MakeCanvas();
    for (const Case& each : cases) {
        const int side = GetBlockSide(each.Format);
        Texture2D texture(device, side, side, false, each.Format);
        texture.SetData(std::as_bytes(std::span(each.Words)).first(GetBlockBytes(each.Format)));
        const Vector4 read = Sample(device, Source::Flat, texture);
        EXPECT_LT((read - each.Expected).Length(), 0.008F)
            << "format " << static_cast<int>(each.Format) << ": " << read;
    }
    for (const Source source : {Source::Flat, Source::Volume, Source::Cube}) {
        EXPECT_EQ(Color(Sample(device, source, {})), Color::Black);
    }
}

TEST(MipMaps, AverageColoursAsLightAndDataAsNumbers) {
    GraphicsDevice device = MakeCanvas();
    const Image checks{2, 2, {Color::White, Color::Transparent, Color::Transparent, Color::White}};
    const Texture2D color(device, checks);
    const Texture2D data(device, checks, {.IsColor = false});
    EXPECT_TRUE(IsNear(ReadTexel(color, 1), Color(188, 188, 188, 128)));
    EXPECT_TRUE(IsNear(ReadTexel(data, 1), Color(128, 128, 128, 128)));
    EXPECT_EQ(Texture2D(device, checks, {.MipMaps = false}).GetLevelCount(), 1);
    EXPECT_NEAR(Sample(device, Source::Flat, color, {.Footprint = {1, 1}}).X, 0.735, 0.01);
    EXPECT_NEAR(Sample(device, Source::Flat, color, {.Footprint = {1, 1}, .Srgb = true}).X, 0.5, 0.01);

    const Texture2D odd(device, Image{13, 3, Colors(39, Color::Teal)});
    ASSERT_EQ(odd.GetLevelCount(), 4);
    EXPECT_TRUE(IsNear(ReadTexel(odd, 3), Color::Teal));
}

TEST(MipMaps, MadeOnTheCpuMatchTheDriversAtAnySize) {
    const GraphicsDevice device = MakeCanvas();
    std::mt19937 random(3);
    for (const auto& [width, height] : {std::pair{16, 8}, {13, 7}, {1, 9}, {30, 1}}) {
        Image image{width, height, Colors(static_cast<std::size_t>(width * height))};
        for (Color& pixel : image.Pixels) pixel.SetPackedValue(static_cast<std::uint32_t>(random()));
        for (const bool isColor : {false, true}) {
            const Texture2D expected(device, image, {.IsColor = isColor});
            const TextureData made = AddMipMaps(ToTextureData(image), isColor);
            ASSERT_EQ(made.Levels, expected.GetLevelCount());
            for (int level = 0; level < made.Levels; ++level) {
                const Bytes ours = made.GetLevel(0, level);
                ByteList drivers(ours.size());
                expected.GetData(level, std::nullopt, drivers);
                for (std::size_t i = 0; i < ours.size(); ++i) {
                    ASSERT_NEAR(std::to_integer<int>(ours[i]), drivers[i], 3) << width << " wide, level " << level;
                }
            }
        }
    }
}

TEST(MipMaps, AreMadeForEachFaceOfACubeAndThroughAVolume) {
    GraphicsDevice device = MakeCanvas();
    TextureCube cube(device, 4, true);
    for (std::size_t face = 0; face < 6; ++face)
        cube.SetData(static_cast<CubeMapFace>(face), Colors(16, FaceColors[face]));
    cube.GenerateMipMaps();
    Colors smallest(1);
    for (std::size_t face = 0; face < 6; ++face) {
        cube.GetData(static_cast<CubeMapFace>(face), 2, std::nullopt, smallest);
        EXPECT_EQ(smallest[0], FaceColors[face]) << face;
        EXPECT_EQ(Color(Sample(device, Source::Cube, cube, {FaceDirections[face]})), FaceColors[face]);
    }

    Texture3D volume(device, 2, 2, 4, true);
    ASSERT_EQ(volume.GetLevelCount(), 3);
    Colors texels(16, Color::Black);
    std::fill_n(texels.begin(), 4, Color::Red);
    volume.SetData(texels);
    volume.GenerateMipMaps();
    volume.GetData(2, std::nullopt, smallest);
    EXPECT_TRUE(IsNear(smallest[0], Color(64, 0, 0)));
    EXPECT_EQ(Color(Sample(device, Source::Volume, volume, {{0.5F, 0.5F, 0.1F}})), Color::Red);
}

TEST(BackBuffer, IsReadFromTheTopAndFollowsAResize) {
    GraphicsDevice device = MakeCanvas(2, 2);
    EXPECT_EQ(device.GetMultiSampleCount(), 0);
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Transparent), 0);
    const Colors corners = {Color::Red, Color::Lime, Color::Blue, Color::Yellow};
    device.SetTexture(0, Texture2D(device, Image{2, 2, corners}, {.MipMaps = false}));
    Apply(device, Source::Flat);
    Draw(device, MakeQuad(Color::White));
    device.Present();
    EXPECT_EQ(Picture(device).Pixels, corners);
    EXPECT_EQ(device.GetBackBufferImage().Pixels, corners);
    Colors two(2);
    device.GetBackBufferData({1, 0, 1, 2}, two);
    EXPECT_EQ(two, (Colors{Color::Lime, Color::Yellow}));
    EXPECT_THROW(device.GetBackBufferData(two), ArgumentException);
    EXPECT_THROW(device.GetBackBufferData({2, 0, 1, 2}, two), ArgumentException);
    EXPECT_THROW(device.GetRecordedCommands(), InvalidOperationException);

    EXPECT_THROW(device.ResizeBackBuffer(1 << 20, 1), GraphicsException);
    device.ResizeBackBuffer(3, 5);
    EXPECT_EQ(Picture(device).Pixels, Colors(15));
    Fill(device, Color::Teal);
    const Image filled = device.GetBackBufferImage();
    EXPECT_EQ(filled.Width, 3);
    EXPECT_EQ(filled.Height, 5);
    EXPECT_EQ(filled.Pixels, Colors(15, Color::Teal));
}

TEST(BackBuffer, FourSamplesSoftenAnEdgeAndObeyTheMask) {
    GraphicsDevice device = MakeValidatedDevice({.Width = 4, .Height = 1});
    ASSERT_EQ(device.GetMultiSampleCount(), 4);
    Apply(device);
    // The standard pattern has one sample in each quarter of a pixel's width.
    for (int quarters = 1; quarters < 4; ++quarters) {
        device.Clear(Color::Black);
        for (int column = 0; column < 4 + quarters; ++column) Draw(device, MakeColumn(column, 16, Color::Red));
        const Colors row = ReadRow(device);
        EXPECT_EQ(row[0], Color::Red);
        EXPECT_TRUE(IsNear(row[1], Color(64 * quarters, 0, 0)));
        EXPECT_EQ(row[2], Color::Black);
    }
    device.Clear(Color::Black);
    device.SetBlendState({.MultiSampleMask = 0b0100});
    Fill(device, Color::Red);
    EXPECT_TRUE(IsNear(ReadRow(device)[0], Color(64, 0, 0)));

    device.SetRenderTarget(RenderTarget2D(device, 1, 1));
    device.ResizeBackBuffer(2, 1);
    EXPECT_EQ(ReadRow(device), Colors(2));
}

TEST(RenderTargets, PreserveOrDiscardColourAndDepth) {
    GraphicsDevice device = MakeCanvas();
    device.Clear(Color::Teal);
    for (const int samples : {0, 4}) {
        for (const auto usage : {RenderTargetUsage::DiscardContents, RenderTargetUsage::PreserveContents,
                                 RenderTargetUsage::PlatformContents}) {
            const bool keeps = usage != RenderTargetUsage::DiscardContents;
            const RenderTarget2D target = MakeTarget(device, samples, usage);
            EXPECT_EQ(target.GetMultiSampleCount(), samples);
            device.SetRenderTarget(target);
            EXPECT_EQ(device.GetViewport().Width, 4);
            Fill(device, Color::Red, 0.25F);
            device.SetRenderTarget(nullptr);
            device.Present();
            device.SetRenderTarget(target);
            Draw(device, MakeColumn(0, 2, Color::Blue, 0.75F));
            device.SetRenderTarget(nullptr);
            Colors row(2);
            target.GetData(0, Rectangle(1, 0, 2, 1), row);
            EXPECT_EQ(row, keeps ? Colors(2, Color::Red) : (Colors{Color::Blue, Color::Transparent})) << samples;
        }
    }
    EXPECT_EQ(device.GetViewport().Width, 8);
    EXPECT_EQ(Picture(device).CountOtherThan(Color::Teal), 0);
}

TEST(RenderTargets, GetTheirMipMapsWhenLeftEvenIfOnlyCleared) {
    GraphicsDevice device = MakeCanvas();
    for (const int samples : {0, 4}) {
        const RenderTarget2D target = MakeTarget(device, samples, RenderTargetUsage::PreserveContents, true);
        device.SetRenderTarget(target);
        device.Clear(Color::Blue);
        device.SetRenderTarget(nullptr);
        EXPECT_EQ(ReadTexel(target, 2), Color::Blue) << samples;
        device.SetRenderTarget(target);
        Apply(device);
        Draw(device, MakeColumn(0, 4, Color::Red));
        device.SetRenderTarget(nullptr);
        EXPECT_TRUE(IsNear(ReadTexel(target, 2), Color(64, 0, 191))) << samples;
    }
}

/// Red as far as the middle of the last column but one, in the upper half of the target, over half-clear blue.
void DrawSoftCorner(GraphicsDevice& device, int width, int height) {
    device.Clear(Color(0, 0, 200, 100));
    device.SetViewport({0, 0, width, height / 2});
    Apply(device);
    for (int half = 0; half < 2 * width - 3; ++half) Draw(device, MakeColumn(half, 2 * width, Color::Red));
}

void CheckSoftCorner(const Colors& pixels, int width, int height) {
    for (int i = 0; i < width * height; ++i) {
        const int x = i % width;
        const bool isClear = i / width >= height / 2 || x == width - 1;
        const Color expected = isClear ? Color(0, 0, 200, 100) : x == width - 2 ? Color(128, 0, 100, 178) : Color::Red;
        ASSERT_TRUE(IsNear(pixels[static_cast<std::size_t>(i)], expected)) << width << " wide, pixel " << i;
    }
}

TEST(RenderTargets, AWriteFollowsTheMipMapsOfOneThatWasSetAndNotDrawnTo) {
    GraphicsDevice device = MakeCanvas();
    RenderTarget2D target(device, 2, 2, true, SurfaceFormat::Color, DepthFormat::None, 0,
                          RenderTargetUsage::PreserveContents);
    EXPECT_EQ(ReadTexel(target, 1), Color::Transparent);
    device.SetRenderTarget(target);
    device.SetRenderTarget(nullptr);
    target.SetData(1, std::nullopt, std::array{Color::Red});
    EXPECT_EQ(ReadTexel(target, 1), Color::Red);
}

TEST(RenderTargets, OfOddAndGrowingSizesAndCubesAreResolvedInOneFrame) {
    GraphicsDevice device = MakeCanvas();
    std::vector<RenderTarget2D> targets;
    for (const auto& [width, height] : {std::pair{3, 2}, {13, 7}, {9, 3}, {67, 35}}) {
        device.SetRenderTarget(
            targets.emplace_back(device, width, height, false, SurfaceFormat::Color, DepthFormat::None, 4));
        DrawSoftCorner(device, width, height);
    }
    const RenderTargetCube cube(device, 5, false, SurfaceFormat::Color, DepthFormat::None, 4);
    device.SetRenderTarget(cube, CubeMapFace::NegativeY);
    DrawSoftCorner(device, 5, 5);
    device.SetRenderTarget(cube, CubeMapFace::PositiveX);
    device.Clear(Color::Lime);
    device.SetRenderTarget(nullptr);

    for (const RenderTarget2D& target : targets) {
        Colors pixels(static_cast<std::size_t>(target.GetWidth() * target.GetHeight()));
        target.GetData(pixels);
        CheckSoftCorner(pixels, target.GetWidth(), target.GetHeight());
    }
    Colors face(25);
    cube.GetData(CubeMapFace::NegativeY, face);
    CheckSoftCorner(face, 5, 5);
    cube.GetData(CubeMapFace::PositiveX, face);
    EXPECT_EQ(face, Colors(25, Color::Lime));
}

TEST(RenderTargets, AreDrawnThenSampledRepeatedlyInOneFrame) {
    GraphicsDevice device = MakeCanvas(6, 1);
    const RenderTarget2D target = MakeTarget(device, 0, RenderTargetUsage::DiscardContents);
    for (int column = 0; column < 6; ++column) {
        device.SetTexture(0, {});
        device.SetRenderTarget(target);
        Fill(device, FaceColors[static_cast<std::size_t>(column)]);
        device.SetRenderTarget(nullptr);
        device.SetTexture(0, target);
        Apply(device, Source::Flat);
        Draw(device, MakeColumn(column, 6, Color::White));
    }
    EXPECT_EQ(ReadRow(device), Colors(FaceColors.begin(), FaceColors.end()));
}

TEST(RenderTargets, EachFaceOfACubeIsItsOwnTarget) {
    GraphicsDevice device = MakeCanvas();
    for (const int samples : {0, 4}) {
        const RenderTargetCube cube(device, 4, true, SurfaceFormat::Color, DepthFormat::Depth16, samples);
        for (std::size_t face = 0; face < 6; ++face) {
            device.SetRenderTarget(cube, static_cast<CubeMapFace>(face));
            Fill(device, FaceColors[face], static_cast<float>(face) / 8);
        }
        device.SetRenderTarget(nullptr);
        for (std::size_t face = 0; face < 6; ++face) {
            EXPECT_EQ(Color(Sample(device, Source::Cube, cube, {FaceDirections[face]})), FaceColors[face]);
            Colors smallest(1);
            cube.GetData(static_cast<CubeMapFace>(face), 2, std::nullopt, smallest);
            EXPECT_EQ(smallest[0], FaceColors[face]) << face;
        }
    }
}

TEST(RenderTargets, FourAtOnceEachHaveTheirOwnOutputAndChannels) {
    GraphicsDevice device = MakeCanvas();
    for (const int samples : {0, 4}) {
        const auto make = [&] { return MakeTarget(device, samples, RenderTargetUsage::PreserveContents); };
        const std::array targets = {make(), make(), make(), make()};
        const std::vector<RenderTargetBinding> bindings(targets.begin(), targets.end());
        const auto leaveAndRead = [&] {
            device.SetRenderTarget(nullptr);
            return Colors{ReadTexel(targets[0]), ReadTexel(targets[1]), ReadTexel(targets[2]), ReadTexel(targets[3])};
        };
        device.SetRenderTargets(bindings);
        EXPECT_EQ(device.GetRenderTargets().size(), 4U);
        device.Clear(Color(9, 9, 9, 9));
        device.SetBlendState({.ColorWriteChannels1 = ColorWriteChannels::Red,
                              .ColorWriteChannels2 = ColorWriteChannels::Green | ColorWriteChannels::Alpha,
                              .ColorWriteChannels3 = ColorWriteChannels::Blue});
        ApplyFourOutputs(device);
        Draw(device, MakeQuad(Color(1, 2, 3, 4)));
        EXPECT_EQ(leaveAndRead(), (Colors{{1, 2, 3, 4}, {2, 9, 9, 9}, {9, 4, 9, 2}, {9, 9, 2, 9}}));

        // A program with one output leaves the other targets alone.
        device.SetRenderTargets(bindings);
        device.SetBlendState(BlendState::Opaque);
        Fill(device, Color::Red);
        EXPECT_EQ(leaveAndRead(), (Colors{Color::Red, {2, 9, 9, 9}, {9, 4, 9, 2}, {9, 9, 2, 9}}));
    }
}

TEST(RenderTargets, RefuseWhatCannotWork) {
    GraphicsDevice device = MakeCanvas();
    RenderTarget2D target(device, 4, 4);
    const auto setWith = [&](const RenderTarget2D& other) {
        device.SetRenderTargets(std::array<RenderTargetBinding, 2>{target, other});
    };
    EXPECT_THROW(setWith(target), ArgumentException);
    EXPECT_THROW(setWith({}), ArgumentNullException);
    EXPECT_THROW(setWith(RenderTarget2D(device, 4, 2)), ArgumentException);
    EXPECT_THROW(setWith(MakeTarget(device, 4, RenderTargetUsage::DiscardContents)), ArgumentException);
    EXPECT_THROW(RenderTarget2D(device, 4, 4, false, SurfaceFormat::Dxt1), ArgumentException);
    EXPECT_THROW(RenderTarget2D(device, 4, 4, false, SurfaceFormat::Alpha8), GraphicsException);
    EXPECT_TRUE(device.GetRenderTargets().empty());
    device.SetRenderTarget(target);
    EXPECT_THROW(ReadTexel(target), InvalidOperationException);
    EXPECT_THROW(target.SetData(Colors(16)), InvalidOperationException);
    EXPECT_THROW(device.Present(), InvalidOperationException);
}

}  // namespace
}  // namespace maquette::test
