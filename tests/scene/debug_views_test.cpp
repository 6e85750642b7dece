// A scene's wireframe and single channels.

#include <algorithm>

#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/fx/fx_effect.hpp"
#include "scene/tag_bench.hpp"
#include "support/allocation_counter.hpp"
#include "support/sheet_model.hpp"

namespace maquette::test {
namespace {

class DebugViews : public testing::Test {
protected:
    Picture Show(DebugChannel channel = DebugChannel::None) {
        World.SetDebugChannel(channel);
        return ShowScene(Device, World);
    }

    /// A skinned and morphed square that faces +Z, with a lit material.
    Model MakeSquare(const PbrMaterial& material = {}) const {
        ModelData data = MakeFullSquare();
        data.Materials[0].Pbr = material;
        return {Device, data};
    }

    /// Null, for the model's own, then a stock effect and a custom one.
    std::vector<Effect> MakeEachKind() const {
        std::vector<Effect> effects = {Effect(), BasicEffect(Device)};
#if MAQUETTE_WITH_FX
        const auto files = std::make_shared<MemorySource>();
        const std::string_view text =
            "float4 Shade() : COLOR { return float4(0, 0, 1, 1); }\n"
            "technique { pass { PixelShader = compile ps_2_0 Shade(); } }";
        files->Add("blue.fx", ToBytes(std::vector(text.begin(), text.end())));
        effects.push_back(FxEffect(Device, files, "blue.fx"));
#endif
        return effects;
    }

    /// Clear on the left, and white on the right.
    Texture2D MakeHalfClear() const {
        Texture2D texture(Device, 8, 1);
        std::array<Color, 8> texels;
        std::ranges::fill(texels, Color::White);
        std::fill_n(texels.begin(), 4, Color(0, 0, 0, 0));
        texture.SetData(texels);
        return texture;
    }

    static std::vector<bool> FindWires(const Picture& picture) {
        std::vector<bool> wires(picture.Pixels.size());
        std::transform(picture.Pixels.begin(), picture.Pixels.end(), wires.begin(),
                       [](Color pixel) { return pixel == Color::Lime; });
        return wires;
    }

    GraphicsDevice Device = MakeValidatedDevice({.Width = 64, .Height = 64, .MultiSampleCount = 0});
    Scene World{Device};
};

TEST_F(DebugViews, TheWireframeFollowsEachInstancesPoseUnderEveryEffect) {
    const Model square = MakeSquare();
    // Half a pixel aside, so that edges and diagonals run through the middles of pixels.
    const float half = 1.0F / 64;
    Object slid = World.Spawn(square, At(half, half - 0.5F));
    Object risen = World.Spawn(square, Matrix::CreateScale(-1, 1, 1) * At(half - 0.5F, half));
    slid.Play("Slide");
    risen.Play("Rise");
    World.Update(0.5F);
    World.SetWireframe(Color::Lime);
    EXPECT_EQ(World.GetWireframe(), Color::Lime);

    const Picture first = Show();
    EXPECT_EQ(first.AtClip(half + 0.75F, half - 0.5F), Color::Lime);
    EXPECT_EQ(first.AtClip(half + 0.5F, half - 0.5F), Color::Lime);
    EXPECT_EQ(first.AtClip(half - 0.5F, half + 0.5F), Color::Lime);
    EXPECT_NE(first.AtClip(half + 0.5F, half - 0.375F), Color::Lime);
    EXPECT_EQ(first.AtClip(half - 0.25F, half - 0.5F), Color::Black);
    for (const Effect& effect : MakeEachKind()) {
        slid.SetEffect(effect);
        risen.SetEffect(effect);
        EXPECT_TRUE(FindWires(Show()) == FindWires(first));
        EXPECT_TRUE(FindWires(Show(DebugChannel::Normals)) == FindWires(first));
    }
}

TEST_F(DebugViews, NoWireSinksIntoItsSurface) {
    const Matrix view = Matrix::CreateLookAt({0.8F, -1.2F, 1.8F}, {}, Vector3::UnitZ);
    const Matrix projection = Matrix::CreatePerspectiveFieldOfView(0.9F, 1, 0.01F, 100);
    for (const int samples : {0, 4}) {
        GraphicsDevice device = MakeValidatedDevice({.Width = 256, .Height = 256, .MultiSampleCount = samples});
        Scene scene(device);
        scene.Spawn(BuildPlain(device, MakeSheetModel(0.3F)));
        scene.SetWireframe(Color::Lime);
        const auto show = [&](const DepthStencilState& depth, float farthest, const Matrix& toClip) {
            device.SetDepthStencilState(depth);
            device.Clear(ClearOptions::Target | ClearOptions::DepthBuffer, Color::Black, farthest, 0);
            scene.Draw(view, toClip);
            return Picture(device);
        };
        // Where the surface writes no depth, every wire shows.
        const Picture whole = show(DepthStencilState::None, 1, projection);
        EXPECT_GT(std::ranges::count(whole.Pixels, Color::Lime), 1000);
        EXPECT_EQ(show(DepthStencilState::Default, 1, projection).DistanceTo(whole), 0) << samples << " samples";
        const Matrix reversed = projection * Matrix::CreateScale(1, 1, -1) * At(0, 0, 1);
        EXPECT_EQ(show({.DepthBufferFunction = CompareFunction::GreaterEqual}, 0, reversed).DistanceTo(whole), 0)
            << samples << " samples, reversed";
    }
}

TEST_F(DebugViews, TheWireframeIsOfTheLevelThatIsDrawn) {
    ModelData data = MakeSheetModel();
    data.GenerateLevels(4);
    World.Spawn(BuildPlain(Device, data));
    World.SetWireframe(Color::Lime);
    World.SetForcedLevel(0);
    const auto fine = std::ranges::count(Show().Pixels, Color::Lime);
    World.SetForcedLevel(3);
    const auto coarse = std::ranges::count(Show().Pixels, Color::Lime);
    EXPECT_GT(coarse, 0);
    EXPECT_LT(coarse, fine * 2 / 3);
}

TEST_F(DebugViews, WiresAreHiddenByNearerPartsAndCountAsDrawn) {
    World.Spawn(BuildPlain(Device, MakeSquareModel(0.75F)));
    World.SetWireframe(Color::Lime);
    const Picture alone = Show();
    World.Spawn(BuildPlain(Device, MakeSquareModel()), At(0.25F, 0, 0.01F));
    EXPECT_EQ(Show().DistanceTo(alone), 0);
    EXPECT_EQ(World.GetStatistics().DrawCalls, 4);
    EXPECT_EQ(World.GetStatistics().Triangles, 8);
}

TEST_F(DebugViews, EachChannelShowsItsInputWhateverTheLight) {
    const Model square =
        MakeSquare({.BaseColor = {1, 0.2159F, 0, 1}, .Metallic = 0.8F, .Roughness = 0.5F, .Emissive = {0, 0.2159F, 1}});
    PbrEffect effect = GetEffect(square);
    effect.SetMap(PbrMap::MetallicRoughness, {.Texture = MakeSwatch(Device, Color(0, 200, 100, 255))});
    effect.SetMap(PbrMap::Occlusion, {.Texture = MakeSwatch(Device, Color(60, 0, 0, 255))});
    World.Spawn(square).SetTag("Tint", Color(100, 255, 255, 255));
    World.SetExposure(0.1F);
    World.AddLight({.CastsShadows = true});
    EXPECT_TRUE(IsNear(Show(DebugChannel::BaseColor).Center(), {100, 128, 0, 255}));
    EXPECT_EQ(World.GetStatistics().DrawCalls, 1);
    EXPECT_TRUE(IsNear(Show(DebugChannel::Normals).Center(), {128, 128, 255, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Roughness).Center(), {100, 100, 100, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Metallic).Center(), {80, 80, 80, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Occlusion).Center(), {60, 60, 60, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Emissive).Center(), {0, 128, 255, 255}));
    // The square covers the 16 pixels from 24.
    EXPECT_TRUE(IsNear(Show(DebugChannel::TextureCoordinates).At(27, 35), {56, 183, 0, 255}));
}

TEST_F(DebugViews, NormalsAreMappedAndInTheWorld) {
    const Model square = MakeSquare();
    GetEffect(square).SetMap(PbrMap::Normal, {.Texture = MakeSwatch(Device, Color(204, 128, 230, 255))});
    Object object = World.Spawn(square);
    EXPECT_TRUE(IsNear(Show(DebugChannel::Normals).Center(), {204, 128, 230, 255}, 2));
    object.SetWorld(Matrix::CreateRotationZ(1.5707964F));
    Device.Clear(Color::Black);
    World.Draw(Matrix::CreateRotationZ(2), Matrix::Identity);
    EXPECT_TRUE(IsNear(Picture(Device).Center(), {128, 204, 230, 255}, 2));
}

TEST_F(DebugViews, EveryEffectShowsItsMapTintAndNormals) {
    Object object = World.Spawn(MakeSquare());
    object.SetTag("tAlbedo", MakeSwatch(Device, Color(255, 100, 200, 255)));
    object.SetTag("Tint", Color(128, 255, 0, 255));
    for (const Effect& effect : MakeEachKind()) {
        object.SetEffect(effect);
        EXPECT_TRUE(IsNear(Show(DebugChannel::BaseColor).Center(), {128, 100, 0, 255}));
        EXPECT_TRUE(IsNear(Show(DebugChannel::Normals).Center(), {128, 128, 255, 255}));
        EXPECT_EQ(Show(DebugChannel::Occlusion).Center(), Color::White);
    }
}

TEST_F(DebugViews, AStockEffectShowsItsOwnColours) {
    BasicEffect effect(Device);
    effect.SetDiffuseColor({0.2F, 0.4F, 0.6F});
    effect.SetEmissiveColor({0.4F, 0, 0});
    effect.SetSpecularPower(30);
    effect.EnableDefaultLighting();
    World.Spawn(MakeSquare()).SetEffect(effect);
    EXPECT_TRUE(IsNear(Show(DebugChannel::BaseColor).Center(), {51, 102, 153, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Emissive).Center(), {102, 0, 0, 255}));
    EXPECT_TRUE(IsNear(Show(DebugChannel::Roughness).Center(), {128, 128, 128, 255}));
    EXPECT_EQ(Show(DebugChannel::Metallic).Center(), Color::Black);
}

TEST_F(DebugViews, CutOutsKeepTheirHoles) {
    Object object = World.Spawn(MakeSquare({.AlphaMode = AlphaMode::Mask}));
    object.SetTag("tAlbedo", MakeHalfClear());
    const auto showHalves = [&] {
        const Picture picture = Show(DebugChannel::Occlusion);
        return std::pair(picture.AtClip(-0.125F, 0) == Color::White, picture.AtClip(0.125F, 0) == Color::White);
    };
    EXPECT_EQ(showHalves(), std::pair(false, true));
    AlphaTestEffect tested(Device);
    object.SetEffect(tested);
    EXPECT_EQ(showHalves(), std::pair(false, true));
    tested.SetAlphaFunction(CompareFunction::Equal);
    object.SetEffect(tested);
    EXPECT_EQ(showHalves(), std::pair(true, false));
#if MAQUETTE_WITH_FX
    object.SetEffect(MakeEachKind().back());
    EXPECT_EQ(showHalves(), std::pair(false, true));
#endif
}

TEST_F(DebugViews, GlassIsSolidAndShadowCatchersAreLeftOut) {
    World.Spawn(MakeSquare({.BaseColor = {0, 0, 1, 0.3F}, .AlphaMode = AlphaMode::Blend}), At(-0.6F, 0));
    World.Spawn(MakeSquare({.BaseColor = Red, .Transmission = 1}), At(0.6F, 0));
    World.Spawn(MakeSquare()).SetEffect(ShadowCatcherEffect(Device));
    World.SetBackgroundVisible(true);
    const Color background = Show().Center();
    World.SetWireframe(Color::Lime);
    const Picture picture = Show(DebugChannel::BaseColor);
    EXPECT_EQ(picture.AtClip(-0.6F, 0.125F), Color::Blue);
    EXPECT_EQ(picture.AtClip(0.6F, 0.125F), Color::Red);
    EXPECT_EQ(picture.Center(), background);
    EXPECT_EQ(World.GetStatistics().DrawCalls, 5);
}

TEST_F(DebugViews, TurningThemOffGivesTheOrdinaryPictureAgain) {
    World.Spawn(MakeSquare({.Metallic = 0}));
    const Picture before = Show();
    World.SetWireframe(Color::Lime);
    EXPECT_GT(Show(DebugChannel::Metallic).DistanceTo(before), 0);
    EXPECT_TRUE(IsRefusedWith<ArgumentOutOfRangeException>("99", [&] { World.SetDebugChannel(DebugChannel{99}); }));
    EXPECT_EQ(World.GetDebugChannel(), DebugChannel::Metallic);
    EXPECT_EQ(Device.GetRasterizerState(), RasterizerState());
    World.SetWireframe(std::nullopt);
    EXPECT_EQ(Show().DistanceTo(before), 0);
}

TEST_F(DebugViews, ASteadyFrameAllocatesNothing) {
    GraphicsDevice device = MakeRecordingDevice();
    Scene scene(device);
    const Model square(device, MakeFullSquare());
    scene.Spawn(square).Play("Slide");
    scene.Spawn(square).SetEffect(BasicEffect(device));
    scene.SetWireframe(Color::Lime);
    scene.SetDebugChannel(DebugChannel::Normals);
    std::size_t allocations = 0;
    for (int frame = 0; frame < 4; ++frame) {
        device.Present();
        const std::size_t before = CountAllocations();
        EXPECT_EQ(CountSceneDraws(scene), 4);
        allocations = CountAllocations() - before;
    }
    EXPECT_EQ(allocations, 0);
}

}  // namespace
}  // namespace maquette::test
