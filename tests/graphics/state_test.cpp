// What each field of the four state objects does to pixels, and the viewport and scissor.

#include <algorithm>

#include "graphics/canvas.hpp"

namespace maquette::test {
namespace {

using Colors = std::vector<Color>;

constexpr Color Over(200, 40, 120, 153);
constexpr Color Under(20, 100, 60, 204);

Color Blended(GraphicsDevice& device, const BlendState& state) {
    device.Clear(Under);
    device.SetBlendState(state);
    Fill(device, Over);
    return ReadRow(device)[0];
}

TEST(BlendState, EveryFactorScalesTheSourceOrTheDestination) {
    GraphicsDevice device = MakeCanvas(1, 1);
    const Color constant(51, 102, 230, 25);
    const Vector4 source = Over.ToVector4();
    const Vector4 under = Under.ToVector4();
    const Vector4 one(1);
    const float saturation = std::min(source.W, 1 - under.W);
    // In the order of Blend.
    const std::array<Vector4, 13> factors = {one,
                                             Vector4(0),
                                             source,
                                             one - source,
                                             Vector4(source.W),
                                             Vector4(1 - source.W),
                                             under,
                                             one - under,
                                             Vector4(under.W),
                                             Vector4(1 - under.W),
                                             constant.ToVector4(),
                                             one - constant.ToVector4(),
                                             Vector4(saturation, saturation, saturation, 1)};
    for (std::size_t index = 0; index < factors.size(); ++index) {
        const auto blend = static_cast<Blend>(index);
        // Colour and alpha take opposite sides, which also shows that they are apart.
        const auto mix = [](Vector4 color, const Vector4& alpha) { return Color(color.X, color.Y, color.Z, alpha.W); };
        EXPECT_TRUE(IsNear(Blended(device, {blend,
                                            Blend::Zero,
                                            BlendFunction::Add,
                                            Blend::Zero,
                                            blend,
                                            BlendFunction::Add,
                                            ColorWriteChannels::All,
                                            {},
                                            {},
                                            {},
                                            constant}),
                           mix(source * factors[index], under * factors[index])))
            << index;
        EXPECT_TRUE(IsNear(Blended(device, {Blend::Zero,
                                            blend,
                                            BlendFunction::Add,
                                            blend,
                                            Blend::Zero,
                                            BlendFunction::Add,
                                            ColorWriteChannels::All,
                                            {},
                                            {},
                                            {},
                                            constant}),
                           mix(under * factors[index], source * factors[index])))
            << index;
    }
}

TEST(BlendState, FunctionsPresetsAndChannelsGiveTheirColours) {
    GraphicsDevice device = MakeCanvas(1, 1);
    // In the order of BlendFunction.
    const Colors results = {
        {220, 140, 180, 255}, {180, 0, 60, 0}, {0, 60, 0, 51}, {20, 40, 60, 153}, {200, 100, 120, 204}};
    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::size_t next = (index + 1) % results.size();
        Color expected = results[index];
        expected.A = results[next].A;
        EXPECT_TRUE(IsNear(Blended(device, {Blend::One, Blend::One, static_cast<BlendFunction>(index), Blend::One,
                                            Blend::One, static_cast<BlendFunction>(next)}),
                           expected));
    }
    EXPECT_EQ(Blended(device, BlendState::Opaque), Over);
    EXPECT_TRUE(IsNear(Blended(device, BlendState::AlphaBlend), {208, 80, 144, 235}));
    EXPECT_TRUE(IsNear(Blended(device, BlendState::Additive), {140, 124, 132, 255}));
    EXPECT_TRUE(IsNear(Blended(device, BlendState::NonPremultiplied), {128, 64, 96, 173}));
    EXPECT_EQ(Blended(device, {.ColorWriteChannels = ColorWriteChannels::None}), Under);
    EXPECT_EQ(Blended(device, {.ColorWriteChannels = ColorWriteChannels::Red | ColorWriteChannels::Alpha}),
              Color(200, 100, 60, 153));

    // The factor alone changes between two draws.
    device.SetBlendState({.ColorSourceBlend = Blend::BlendFactor, .BlendFactor = Color::Red});
    Fill(device, Color::White);
    device.SetBlendState({.ColorSourceBlend = Blend::BlendFactor, .BlendFactor = Color::Blue});
    Fill(device, Color::White);
    EXPECT_EQ(ReadRow(device)[0], Color::Blue);
}

/// An x for each pixel of the top row that is white, and a dot for the others.
std::string ReadMarks(GraphicsDevice& device) {
    std::string marks;
    for (const Color color : ReadRow(device)) marks += color == Color::White ? 'x' : '.';
    return marks;
}

void ClearTo(GraphicsDevice& device, float depth, int stencil) {
    device.Clear(ClearOptions::Target | ClearOptions::DepthBuffer | ClearOptions::Stencil, Color::Black, depth,
                 stencil);
}

bool Shows(GraphicsDevice& device, const Quad& quad) {
    device.Clear(ClearOptions::Target, Color::Black, 0, 0);
    Apply(device);
    Draw(device, quad);
    return ReadRow(device)[0] == Color::White;
}

/// Finds the stencil value of a back buffer that is 8 pixels wide and has one value throughout.
int ReadStencil(GraphicsDevice& device) {
    device.Clear(ClearOptions::Target, Color::Black, 0, 0);
    for (int bit = 0; bit < 8; ++bit) {
        device.SetDepthStencilState({.DepthBufferEnable = false,
                                     .StencilEnable = true,
                                     .StencilFunction = CompareFunction::Equal,
                                     .ReferenceStencil = 255,
                                     .StencilMask = 1 << bit});
        Draw(device, MakeColumn(bit, 8, Color::White));
    }
    const std::string marks = ReadMarks(device);
    int value = 0;
    for (std::size_t bit = 0; bit < 8; ++bit) value |= marks[bit] == 'x' ? 1 << bit : 0;
    return value;
}

TEST(DepthStencilState, EveryFunctionComparesDepthAndStencil) {
    GraphicsDevice device = MakeCanvas(3, 1);
    Apply(device);
    // In the order of CompareFunction: whether a smaller, an equal and a larger value pass.
    const std::array passes = {"xxx", "...", "x..", "xx.", ".x.", ".xx", "..x", "x.x"};
    for (std::size_t index = 0; index < passes.size(); ++index) {
        const auto function = static_cast<CompareFunction>(index);
        ClearTo(device, 0.25F, 0);
        device.SetDepthStencilState({.DepthBufferFunction = CompareFunction::Always});
        Fill(device, Color::Black, 0.5F);
        device.SetDepthStencilState({.DepthBufferFunction = function});
        for (int column = 0; column < 3; ++column) {
            Draw(device, MakeColumn(column, 3, Color::White, static_cast<float>(column + 1) / 4));
        }
        EXPECT_EQ(ReadMarks(device), passes[index]);

        ClearTo(device, 1, 5);
        for (int column = 0; column < 3; ++column) {
            device.SetDepthStencilState(
                {.StencilEnable = true, .StencilFunction = function, .ReferenceStencil = 4 + column});
            Draw(device, MakeColumn(column, 3, Color::White));
        }
        EXPECT_EQ(ReadMarks(device), passes[index]);
    }
}

TEST(DepthStencilState, PresetsTestAndWriteDepthAndAClearTouchesOnlyWhatItNames) {
    GraphicsDevice device = MakeCanvas(8, 1);
    const auto testsAndWrites = [&](const DepthStencilState& state) {
        ClearTo(device, 0.5F, 0);
        device.SetDepthStencilState(state);
        const bool tests = !Shows(device, MakeQuad(Color::White, 0.75F));
        Fill(device, Color::Red, 0.1F);
        device.SetDepthStencilState(DepthStencilState::Default);
        return std::pair(tests, !Shows(device, MakeQuad(Color::White, 0.25F)));
    };
    EXPECT_EQ(testsAndWrites(DepthStencilState::Default), std::pair(true, true));
    EXPECT_EQ(testsAndWrites(DepthStencilState::DepthRead), std::pair(true, false));
    EXPECT_EQ(testsAndWrites(DepthStencilState::None), std::pair(false, false));

    ClearTo(device, 1, 7);
    Fill(device, Color::Red, 0.25F);
    device.Clear(ClearOptions::Stencil, Color::Blue, 1, 9);
    Fill(device, Color::Lime, 0.5F);
    EXPECT_EQ(ReadRow(device)[0], Color::Red);
    device.Clear(ClearOptions::DepthBuffer, Color::Blue, 1, 0);
    Fill(device, Color::Lime, 0.5F);
    EXPECT_EQ(ReadRow(device)[0], Color::Lime);
    EXPECT_EQ(ReadStencil(device), 9);
}

TEST(DepthStencilState, EveryStencilOperationRunsOnItsOwnOutcomeAndSide) {
    GraphicsDevice device = MakeCanvas(8, 1);
    device.SetRasterizerState(RasterizerState::CullNone);
    Apply(device);
    const auto after = [&](int start, DepthStencilState state, const Quad& quad) {
        ClearTo(device, 0.6F, start);
        state.StencilEnable = true;
        state.ReferenceStencil = 42;
        device.SetDepthStencilState(state);
        Draw(device, quad);
        return ReadStencil(device);
    };
    const Quad near = MakeQuad(Color::White, 0.5F);
    const Quad far = MakeQuad(Color::White, 0.7F);
    // In the order of StencilOperation: what becomes of 0 and of 255.
    const std::array<Point, 8> results = {
        {{0, 255}, {0, 0}, {42, 42}, {1, 0}, {255, 254}, {1, 255}, {0, 254}, {255, 0}}};
    for (std::size_t index = 0; index < results.size(); ++index) {
        const DepthStencilState state{.StencilPass = static_cast<StencilOperation>(index)};
        EXPECT_EQ(Point(after(0, state, near), after(255, state, near)), results[index]) << index;
    }
    EXPECT_EQ(after(0, {.StencilPass = StencilOperation::Invert, .StencilWriteMask = 0x0F}, near), 0x0F);

    DepthStencilState state{.StencilPass = StencilOperation::Increment,
                            .StencilFail = StencilOperation::Zero,
                            .StencilDepthBufferFail = StencilOperation::Decrement,
                            .CounterClockwiseStencilPass = StencilOperation::Replace,
                            .CounterClockwiseStencilFail = StencilOperation::Increment,
                            .CounterClockwiseStencilDepthBufferFail = StencilOperation::Invert};
    EXPECT_EQ(after(10, state, Reverse(near)), 11);
    state.TwoSidedStencilMode = true;
    EXPECT_EQ(after(10, state, near), 11);
    EXPECT_EQ(after(10, state, far), 9);
    EXPECT_EQ(after(10, state, Reverse(near)), 42);
    EXPECT_EQ(after(10, state, Reverse(far)), 245);
    state.StencilFunction = CompareFunction::Never;
    EXPECT_EQ(after(10, state, near), 0);
    EXPECT_EQ(after(10, state, Reverse(near)), 42);
    state.CounterClockwiseStencilFunction = CompareFunction::Never;
    EXPECT_EQ(after(10, state, Reverse(near)), 11);
}

TEST(RasterizerState, CullsFillsAndBiases) {
    GraphicsDevice device = MakeCanvas(16, 16);
    const Quad quad = MakeQuad(Color::White);
    const auto sides = [&](const RasterizerState& state) {
        device.SetRasterizerState(state);
        const bool clockwise = Shows(device, quad);
        return std::pair(clockwise, Shows(device, Reverse(quad)));
    };
    EXPECT_EQ(sides(RasterizerState::CullCounterClockwise), std::pair(true, false));
    EXPECT_EQ(sides(RasterizerState::CullClockwise), std::pair(false, true));
    EXPECT_EQ(sides(RasterizerState::CullNone), std::pair(true, true));
    EXPECT_EQ(sides({.MultiSampleAntiAlias = false}), std::pair(true, false));

    device.Clear(Color::Black);
    device.SetRasterizerState({.FillMode = FillMode::WireFrame});
    Draw(device, quad);
    const Picture wires(device);
    EXPECT_EQ(wires.At(7, 8), Color::White);
    EXPECT_EQ(wires.At(4, 4), Color::Black);

    // Vulkan lets a depth buffer's step be up to twice its nominal size, so a bias is known only that well.
    for (const DepthFormat format : {DepthFormat::Depth16, DepthFormat::Depth24, DepthFormat::Depth24Stencil8}) {
        const RenderTarget2D target(device, 16, 16, false, SurfaceFormat::Color, format);
        const auto passes = [&](const RasterizerState& state, float stored, float slope) {
            device.SetRenderTarget(target);
            ClearTo(device, stored, 0);
            device.SetRasterizerState(state);
            Quad tilted = MakeQuad(Color::White, 0.7F);
            tilted[1].Position.Z = tilted[3].Position.Z = 0.7F + slope * 16;
            Draw(device, tilted);
            device.SetRenderTarget(nullptr);
            return ReadTexel(target) == Color::White;
        };
        EXPECT_TRUE(passes({.DepthBias = -0.01F}, 0.691F, 0));
        EXPECT_FALSE(passes({.DepthBias = -0.01F}, 0.679F, 0));
        EXPECT_TRUE(passes({.SlopeScaleDepthBias = -4}, 0.67F, 0.01F));
        EXPECT_FALSE(passes({.SlopeScaleDepthBias = -4}, 0.66F, 0.01F));
        EXPECT_FALSE(passes({.SlopeScaleDepthBias = -4}, 0.69F, 0));
    }
}

TEST(Viewport, AndScissorConfineDrawsButNotClears) {
    GraphicsDevice device = MakeCanvas();
    const auto expectOnly = [&](const Rectangle& area) {
        const Picture picture(device);
        EXPECT_EQ(picture.CountOtherThan(Color::Black), area.Width * area.Height) << area;
        EXPECT_EQ(picture.At(area.X, area.Y), Color::White) << area;
        EXPECT_EQ(picture.At(area.X + area.Width - 1, area.Y + area.Height - 1), Color::White) << area;
    };
    Fill(device, Color::Red);
    device.SetViewport({1, 2, 4, 3});
    device.SetScissorRectangle({3, 0, 5, 4});
    device.Clear(Color::Black);
    Fill(device, Color::White);
    expectOnly({1, 2, 4, 3});
    device.SetRasterizerState({.ScissorTestEnable = true});
    Fill(device, Color::Red);
    device.Clear(Color::Black);
    Fill(device, Color::White);
    device.SetScissorRectangle({});
    Fill(device, Color::Red);
    expectOnly({3, 2, 2, 2});

    device.SetRasterizerState({});
    device.SetViewport({0, 0, 8, 8, 0.5F, 0.75F});
    ClearTo(device, 0.6F, 0);
    EXPECT_FALSE(Shows(device, MakeQuad(Color::White, 0.45F)));
    EXPECT_TRUE(Shows(device, MakeQuad(Color::White, 0.35F)));
}

TEST(SamplerState, EachAxisWrapsClampsOrMirrors) {
    GraphicsDevice device = MakeCanvas();
    // Each channel counts the texels along one axis.
    Colors texels;
    texels.reserve(64);
    for (int index = 0; index < 64; ++index) texels.emplace_back(index % 4, index / 4 % 4, index / 16);
    Texture3D volume(device, 4, 4, 4);
    volume.SetData(texels);
    const auto read = [&](const SamplerState& state) {
        return Color(Sample(device, Source::Volume, volume, {Vector3(1.375F), state}));
    };
    using Mode = TextureAddressMode;
    EXPECT_EQ(read({TextureFilter::Point, Mode::Wrap, Mode::Clamp, Mode::Mirror}), Color(1, 3, 2));
    EXPECT_EQ(read({TextureFilter::Point, Mode::Clamp, Mode::Mirror, Mode::Wrap}), Color(3, 2, 1));
    EXPECT_EQ(read({TextureFilter::Point, Mode::Mirror, Mode::Wrap, Mode::Clamp}), Color(2, 1, 3));
    EXPECT_EQ(read(SamplerState::PointWrap), Color(1, 1, 1));
    EXPECT_EQ(read(SamplerState::LinearWrap), Color(1, 1, 1));
    EXPECT_EQ(read(SamplerState::PointClamp), Color(3, 3, 3));
    EXPECT_EQ(read(SamplerState::LinearClamp), Color(3, 3, 3));
    EXPECT_TRUE(SamplerState::AnisotropicWrap == SamplerState{TextureFilter::Anisotropic});
    EXPECT_TRUE(SamplerState::AnisotropicClamp ==
                SamplerState({TextureFilter::Anisotropic, Mode::Clamp, Mode::Clamp, Mode::Clamp}));
}

/// 16 texels a side. Red is 0 in the left half and 1 in the right, and green is a fifth of the level.
Texture2D MakeLevels(const GraphicsDevice& device) {
    Texture2D texture(device, 16, 16, true);
    for (int level = 0; level < 5; ++level) {
        const int side = 16 >> level;
        Colors texels;
        for (int index = 0; index < side * side; ++index)
            texels.emplace_back(index % side < side / 2 ? 0 : 255, level * 51, 0);
        texture.SetData(level, std::nullopt, texels);
    }
    return texture;
}

TEST(SamplerState, EachFilterBlendsWhereItsNameSays) {
    GraphicsDevice device = MakeCanvas();
    const Texture2D texture = MakeLevels(device);
    const auto isBetween = [](float value, float low, float high) {
        return value > low + 0.02F && value < high - 0.02F;
    };
    // Whether it blends when minifying, when magnifying, and between levels.
    const std::vector<std::pair<TextureFilter, std::string>> filters = {
        {TextureFilter::Linear, "xxx"},
        {TextureFilter::Point, "..."},
        {TextureFilter::LinearMipPoint, "xx."},
        {TextureFilter::PointMipLinear, "..x"},
        {TextureFilter::MinLinearMagPointMipLinear, "x.x"},
        {TextureFilter::MinLinearMagPointMipPoint, "x.."},
        {TextureFilter::MinPointMagLinearMipLinear, ".xx"},
        {TextureFilter::MinPointMagLinearMipPoint, ".x."}};
    for (const auto& filter : filters) {
        const Vector3 nearEdge(0.49F, 0.5F, 0);
        const Vector4 small = Sample(device, Source::Flat, texture, {nearEdge, {filter.first}, Vector2(2.6F / 16)});
        const Vector4 large = Sample(device, Source::Flat, texture, {nearEdge, {filter.first}, Vector2(0.01F)});
        const std::string blends = {isBetween(small.X, 0, 1) ? 'x' : '.', isBetween(large.X, 0, 1) ? 'x' : '.',
                                    isBetween(small.Y, 0.2F, 0.4F) ? 'x' : '.'};
        EXPECT_EQ(blends, filter.second);
    }
}

TEST(SamplerState, LimitsBiasAndAnisotropyChooseTheLevel) {
    GraphicsDevice device = MakeCanvas();
    const Texture2D texture = MakeLevels(device);
    const auto level = [&](const SamplerState& state, float across, float down) {
        return Sample(device, Source::Flat, texture, {{0.25F, 0.5F, 0}, state, Vector2(across, down) / 16}).Y * 5;
    };
    EXPECT_NEAR(level({}, 4, 4), 2, 0.1);
    EXPECT_NEAR(level({.MipMapLevelOfDetailBias = 1}, 4, 4), 3, 0.1);
    EXPECT_NEAR(level({.MipMapLevelOfDetailBias = -1000}, 4, 4), 0, 0.1);
    EXPECT_NEAR(level({.MaxMipLevel = 3}, 4, 4), 3, 0.1);
    EXPECT_NEAR(level({.MaxMipLevel = 99}, 4, 4), 4, 0.1);
    EXPECT_NEAR(level({.UseMipMaps = false}, 4, 4), 0, 0.1);
    EXPECT_NEAR(level({.MaxMipLevel = 1, .UseMipMaps = false}, 8, 8), 1, 0.1);
    EXPECT_NEAR(level({}, 1, 8), 3, 0.1);
    EXPECT_NEAR(level({.Filter = TextureFilter::Anisotropic, .MaxAnisotropy = 0}, 1, 8), 3, 0.1);
    // How much sharper is up to the GPU.
    EXPECT_LT(level({.Filter = TextureFilter::Anisotropic, .MaxAnisotropy = 1000}, 1, 8), 2);
}

}  // namespace
}  // namespace maquette::test
