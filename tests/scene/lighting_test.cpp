#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "maquette/asset/environment_data.hpp"
#include "maquette/effects/shadow_catcher_effect.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/scene/scene.hpp"
#include "scene/placing.hpp"
#include "support/gpu.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

/// Looks down -Z at x and y from -1 to 1, and sees z from 4 to -4.
Matrix GetProjection() { return Matrix::CreateOrthographic(2, 2, -4, 4); }

Environment MakeUniform(const GraphicsDevice& device, const Vector3& light) {
    return {device, FilterEnvironment(2, 1, std::vector(2, light), {.CubeSize = 16})};
}

/// A square that faces +Z and reflects only diffusely, so that under E lux it shows E / pi.
ModelData MakeMatte(float halfSide) {
    ModelData data = MakeEmptyModel();
    AddSquare(data, White, halfSide);
    AddConstant(data.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    data.Materials[0].Pbr.Specular = 0;
    return data;
}

/// A dark scene that writes linear light, in front of a matte wall at z = 0.
class Lit : public testing::Test {
protected:
    Lit() {
        Stage.SetEnvironment(MakeUniform(Device, Vector3::Zero));
        Stage.SetToneMapping(ToneMapping::Linear);
    }

    Object AddWall() { return Stage.Spawn(Model(Device, MakeMatte(1)), At(0, 0, -0.5F)); }

    Picture Shoot(Color background = Color::Black) {
        Device.Clear(background);
        Stage.Draw(Matrix::Identity, GetProjection());
        return Picture(Device);
    }

    /// A glass pane at z = 1.
    void AddGlass(const Vector4& color) {
        ModelData glass = MakeMatte(0.5F);
        glass.Materials[0].Pbr.BaseColor = color;
        glass.Materials[0].Pbr.Transmission = 1;
        glass.Materials[0].Pbr.Roughness = 0;
        Stage.Spawn(Model(Device, glass), At(0, 0, 0.5F));
    }

    /// It meets the wall at 45 degrees, and what is at z = 0.5 shades the wall 0.5 to its right. The wall shows as 0.6.
    static constexpr Light Sun{
        .Direction = {1, 0, -1}, .Intensity = 0.6F * 3.14159265F * 1.41421356F, .CastsShadows = true};
    static constexpr int Open = 153;

    GraphicsDevice Device = MakeValidatedDevice();
    Scene Stage{Device, {.ShadowMapSize = 256}};
};

TEST_F(Lit, ALightFromCodeCanBeChangedAndRemoved) {
    AddWall();
    SceneLight light = Stage.AddLight({.Color = {1, 0.5F, 0}, .Intensity = 0.8F * 3.14159265F});
    EXPECT_TRUE(IsNear(Shoot().Center(), Color(204, 102, 0), 2));
    light.Set(Sun);
    Stage.SetExposure(0.5F);
    EXPECT_NEAR(Shoot().Center().G, Open / 2.0, 2);
    Stage.Remove(light);
    EXPECT_EQ(Shoot().Center(), Color::Black);
    EXPECT_THROW(Stage.Remove(light), ArgumentException);
}

TEST_F(Lit, AModelsLightFollowsItsBoneAndLightsOtherObjects) {
    AddWall();
    ModelData torch = MakePuppet();
    torch.Meshes.clear();
    torch.Clips.pop_back();
    torch.Lights.push_back({"Beam", 1, {.Kind = LightKind::Spot, .Intensity = 3, .OuterConeAngle = 0.2F}});
    Stage.Spawn(Model(Device, torch), At(-0.5F, 0, 1)).Play("Slide", {.Loop = false});
    const Picture before = Shoot();
    EXPECT_GT(before.AtClip(-0.5F, 0).G, 200);
    EXPECT_EQ(before.AtClip(0.5F, 0), Color::Black);
    Stage.Update(1);
    const Picture after = Shoot();
    EXPECT_EQ(after.AtClip(-0.5F, 0), Color::Black);
    EXPECT_GT(after.AtClip(0.5F, 0).G, 200);
}

TEST_F(Lit, AModelsLightsReachItsDirectDrawsAndTheHandWrittenLoop) {
    ModelData data = MakeMatte(0.5F);
    data.Meshes[0].Bone = AddBone(data, "Wall", 0, {0.2F, 0, -0.5F});
    data.Lights.push_back(
        {"Bulb", AddBone(data, "Bulb", 0, {0, 0, 1}), {.Kind = LightKind::Point, .Intensity = 1.5708F}});
    const Model model(Device, data);
    GetEffect(model).SetEnvironment(Stage.GetEnvironment());
    GetEffect(model).SetToneMapping(ToneMapping::Linear);
    model.Draw(At(0.3F, 0, -2), Matrix::Identity, GetProjection());
    const Picture whole(Device);
    EXPECT_NEAR(whole.AtClip(0.3F, 0).G, 127, 2);

    Device.Clear(Color::Transparent);
    model.GetMeshes()[0].Draw();
    EXPECT_LE(Picture(Device).DistanceTo(whole), 1);
}

TEST_F(Lit, ThirtyTwoLightsAddUpOnOneObject) {
    AddWall();
    for (int light = 0; light < 32; ++light) Stage.AddLight({.Intensity = 3.14159265F / 40});
    EXPECT_NEAR(Shoot().Center().G, 204, 2);
}

TEST_F(Lit, AmongHundredsOfLightsEachObjectGetsItsOwn) {
    ModelData lamp = MakeMatte(0.05F);
    lamp.Lights.push_back(
        {"Bulb", 0, {.Kind = LightKind::Point, .Position = {0, 0, 0.55F}, .Intensity = 1, .Range = 0.07F}});
    const Model model(Device, lamp);
    const auto place = [](int step) { return (static_cast<float>(step) + 0.5F) / 8 - 1; };
    for (int copy = 0; copy < 256; ++copy) Stage.Spawn(model, At(place(copy % 16), place(copy / 16)));
    const Picture picture = Shoot();
    for (int copy = 0; copy < 256; ++copy) ASSERT_EQ(picture.AtClip(place(copy % 16), place(copy / 16)).G, 255) << copy;
}

TEST_F(Lit, ADirectionalShadowFallsWhereItShouldWithASoftEdge) {
    AddWall();
    Stage.Spawn(Model(Device, MakeSquareModel(0.2F)), At(-0.25F, 0.3F));
    SceneLight sun = Stage.AddLight(Sun);
    const Picture picture = Shoot();
    EXPECT_EQ(picture.AtClip(0.25F, 0.3F), Color::Black);
    for (const Vector2 open :
         {Vector2(0.25F, -0.3F), Vector2(0.25F, 0.58F), Vector2(0.53F, 0.3F), Vector2(-0.8F, 0.3F)}) {
        EXPECT_NEAR(picture.AtClip(open.X, open.Y).G, Open, 2) << open;
    }
    // Multisampling does not smooth shading, so any value between the two comes from the shadow's own filter.
    const auto isPenumbra = [](Color pixel) { return pixel.R == pixel.G && pixel.G > 15 && pixel.G < Open - 15; };
    EXPECT_GT(std::count_if(picture.Pixels.begin(), picture.Pixels.end(), isPenumbra), 10);

    Light shadowless = Sun;
    shadowless.CastsShadows = false;
    sun.Set(shadowless);
    EXPECT_NEAR(Shoot().AtClip(0.25F, 0.3F).G, Open, 2);
}

TEST_F(Lit, ASpotLightsShadowSpreads) {
    AddWall();
    Stage.Spawn(Model(Device, MakeSquareModel(0.2F)), At(0, 0, 0.5F));
    Stage.AddLight(
        {.Kind = LightKind::Spot, .Position = {0, 0, 2}, .Intensity = 8, .InnerConeAngle = 0.7F, .CastsShadows = true});
    const Picture picture = Shoot();
    EXPECT_EQ(picture.AtClip(0.33F, -0.33F), Color::Black);
    EXPECT_GT(picture.AtClip(0.5F, -0.33F).G, 100);
}

TEST_F(Lit, EachOfSeveralLightsHasItsOwnShadow) {
    AddWall();
    Stage.Spawn(Model(Device, MakeSquareModel(0.1F)));
    const std::array<Vector2, 5> ways = {{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7071F, 0.7071F}}};
    for (const Vector2 way : ways)
        Stage.AddLight({.Direction = {way, -1}, .Intensity = Sun.Intensity / 5, .CastsShadows = true});
    const Picture picture = Shoot();
    for (const Vector2 way : ways) EXPECT_NEAR(picture.AtClip(way.X / 2, way.Y / 2).G, Open * 0.8, 2) << way;
    EXPECT_NEAR(picture.AtClip(-0.4F, -0.4F).G, Open, 2);
}

TEST_F(Lit, SkinnedMorphedAndUnseenInstancesCastShadowsOfTheirOwnPose) {
    AddWall();
    const Model puppet(Device, MakePuppet());
    Stage.Spawn(puppet, At(-2.3F, -0.5F)).Play("Slide", {.Loop = false});
    Stage.Spawn(puppet, At(-1.3F, 0)).Play("Rise", {.Loop = false});
    Stage.AddLight(Sun);
    Stage.Update(1);
    const Picture picture = Shoot();
    EXPECT_EQ(Stage.GetStatistics().VisibleObjects, 1);
    EXPECT_EQ(picture.AtClip(-0.8F, -0.5F), Color::Black);
    EXPECT_EQ(picture.AtClip(-0.8F, 0.5F), Color::Black);
    EXPECT_NEAR(picture.AtClip(-0.8F, 0).G, Open, 2);
}

TEST_F(Lit, AMaskedPartLetsLightThroughItsHoles) {
    AddWall();
    Stage.AddLight(Sun);
    const Texture2D halfClear(Device, {2, 1, {Color::Transparent, Color::White}});
    ModelData data = MakeSquareModel(0.2F);
    data.Materials[0].Pbr.AlphaMode = AlphaMode::Mask;
    const Model leaf(Device, data);
    GetEffect(leaf).SetMap(PbrMap::BaseColor, {halfClear, SamplerState::PointClamp});
    Stage.Spawn(leaf, At(-0.25F, 0.5F));
    AlphaTestEffect cutOut(Device);
    cutOut.SetTexture(halfClear);
    cutOut.SetReferenceAlpha(128);
    leaf.GetMeshes()[0].GetMeshParts()[0].SetEffect(cutOut);
    Stage.Spawn(leaf, At(-0.25F, -0.5F));

    const Picture picture = Shoot();
    for (const float y : {0.5F, -0.5F}) {
        EXPECT_NEAR(picture.AtClip(0.15F, y).G, Open, 2) << y;
        EXPECT_EQ(picture.AtClip(0.35F, y), Color::Black) << y;
    }
}

TEST_F(Lit, AShadowCatcherShowsOnlyTheShadow) {
    const Model ground(Device, MakeMatte(1));
    ShadowCatcherEffect catcher(Device);
    catcher.SetOpacity(0.6F);
    ground.GetMeshes()[0].GetMeshParts()[0].SetEffect(catcher);
    Stage.Spawn(ground, At(0, 0, -0.5F));
    Stage.Spawn(Model(Device, MakeSquareModel(0.2F)));
    Stage.AddLight(Sun);
    const Picture picture = Shoot(Color::Transparent);
    EXPECT_TRUE(IsNear(picture.AtClip(0.5F, 0), Color(0, 0, 0, 153)));
    EXPECT_EQ(picture.AtClip(-0.5F, 0), Color::Transparent);
    EXPECT_THROW(catcher.SetOpacity(2), ArgumentOutOfRangeException);
}

TEST_F(Lit, GlassShowsOpaqueAndBlendedPartsTheBackgroundAndTheClearColour) {
    ModelData behind = MakeEmptyModel();
    AddSquare(behind, White, 0.1F, AddBone(behind, "Left", 0, {-0.3F, 0, -1}));
    AddSquare(behind, {0, 0, 0, 0.5F}, 0.1F, AddBone(behind, "Right", 0, {0.3F, 0, -1}));
    Stage.Spawn(Model(Device, behind));
    AddGlass({1, 0.5F, 0, 1});
    const Picture picture = Shoot(Color(100, 100, 100));
    EXPECT_TRUE(IsNear(picture.AtClip(-0.3F, 0), Color(255, 128, 0), 3));
    EXPECT_TRUE(IsNear(picture.Center(), Color(100, 50, 0), 3));
    EXPECT_TRUE(IsNear(picture.AtClip(0.3F, 0), Color(50, 25, 0), 3));

    Stage.SetEnvironment(MakeUniform(Device, Vector3(0.4F)).Scaled(2));
    Stage.SetBackgroundVisible(true);
    const Picture framed = Shoot();
    EXPECT_TRUE(IsNear(framed.AtClip(0.8F, 0.8F), Color(204, 204, 204)));
    EXPECT_TRUE(IsNear(framed.Center(), Color(204, 102, 0), 3));
}

TEST_F(Lit, ClearGlassOverAPlainBackgroundIsInvisibleUnderEveryToneMapping) {
    AddGlass(White);
    for (const ToneMapping mode : {ToneMapping::Neutral, ToneMapping::Aces, ToneMapping::None}) {
        Stage.SetToneMapping(mode);
        for (const Color background : {Color(48, 48, 56), Color::CornflowerBlue, Color(235, 230, 220)}) {
            EXPECT_TRUE(IsNear(Shoot(background).Center(), background, 2)) << static_cast<int>(mode);
        }
    }
}

TEST_F(Lit, ABlendedPartInFrontOfGlassIsDrawnOnce) {
    AddGlass(White);
    ModelData label = MakeEmptyModel();
    AddSquare(label, {1, 0, 0, 0.5F}, 1);
    Stage.Spawn(Model(Device, label), At(0, 0, 2));
    EXPECT_TRUE(IsNear(Shoot().Center(), Color(128, 0, 0)));
}

TEST_F(Lit, AModelsDirectionalLightShinesOnceForAllItsCopies) {
    ModelData data = MakeMatte(0.2F);
    data.Lights.push_back({"Sun", 0, Sun});
    const Model model(Device, data);
    for (const float y : {-0.6F, 0.0F, 0.6F}) Stage.Spawn(model, At(0, y));
    EXPECT_NEAR(Shoot().Center().G, Open, 2);
}

TEST_F(Lit, AStockEffectLooksTheSameThroughClearGlass) {
    Stage.SetToneMapping(ToneMapping::None);
    const Model wall(Device, MakeSquareModel(1));
    BasicEffect paint(Device);
    paint.SetDiffuseColor({0.2F, 0.4F, 0.6F});
    wall.GetMeshes()[0].GetMeshParts()[0].SetEffect(paint);
    Stage.Spawn(wall, At(0, 0, -1));
    AddGlass(White);
    const Picture picture = Shoot();
    EXPECT_TRUE(IsNear(picture.Center(), picture.AtClip(0.8F, 0), 2));
}

TEST_F(Lit, ItsOwnPassesLeaveTheProgramsTargetAndStatesAlone) {
    AddWall();
    AddGlass(White);
    Stage.AddLight(Sun);
    const RenderTarget2D target(Device, 32, 16, false, SurfaceFormat::Color, DepthFormat::Depth24, 4);
    Device.SetRenderTarget(target);
    Device.Clear(Color::Blue);
    const Viewport right{16, 0, 16, 16};
    Device.SetViewport(right);
    for (int frame = 0; frame < 2; ++frame) Stage.Draw(Matrix::Identity, GetProjection());
    EXPECT_EQ(Device.GetViewport(), right);

    Device.SetRenderTarget(nullptr);
    std::array<Color, 32 * 16> pixels;
    target.GetData(pixels);
    EXPECT_EQ(pixels[8 * 32 + 8], Color::Blue);
    EXPECT_NEAR(pixels[8 * 32 + 24].G, Open, 3);
}

TEST(ScenePasses, GoShadowBackdropOpaqueBackgroundRefractiveBlended) {
    const GraphicsDevice device = MakeRecordingDevice();
    Scene scene(device);
    // Each kind is told by its number of instances, and they are spawned in the wrong order.
    const auto spawn = [&](const ModelData& data, int count) {
        const Model model(device, data);
        for (int copy = 0; copy < count; ++copy) scene.Spawn(model);
    };
    ModelData data = MakeEmptyModel();
    AddSquare(data, {1, 1, 1, 0.5F});
    data.Bones[0].Translation.Z = -0.25F;
    spawn(data, 4);
    data.Bones[0].Translation.Z = 0;
    data.Materials[0].Pbr = {.Metallic = 0, .Transmission = 1};
    spawn(data, 3);
    spawn(MakeSquareModel(), 2);
    scene.SetBackgroundVisible(true);
    scene.AddLight({.CastsShadows = true});
    scene.Draw(Matrix::Identity, Matrix::Identity);

    std::vector<std::uint32_t> instances;
    for (const RecordedCommand& draw : GetDraws(device)) instances.push_back(draw.InstanceCount);
    EXPECT_EQ(instances, (std::vector<std::uint32_t>{4, 2, /* backdrop */ 2, 1, 4, /* picture */ 2, 1, 3, 4}));
    EXPECT_EQ(scene.GetStatistics().DrawCalls, instances.size());
}

TEST(ScenePasses, FaultyLightsAndOptionsAreRefused) {
    const GraphicsDevice device = MakeRecordingDevice();
    Scene scene(device);
    EXPECT_THROW(scene.AddLight({.Direction = {}}), ArgumentException);
    EXPECT_THROW(scene.AddLight({.Intensity = NAN}), ArgumentException);
    EXPECT_THROW(scene.AddLight({.Kind = LightKind::Spot, .InnerConeAngle = 1}), ArgumentException);
    EXPECT_THROW(Environment::Studio(device).Scaled(NAN), ArgumentOutOfRangeException);
    EXPECT_THROW(scene.SetExposure(-1), ArgumentOutOfRangeException);
    EXPECT_THROW(scene.SetEnvironment(Environment::Studio(MakeRecordingDevice())), ArgumentException);
    EXPECT_THROW(Scene(device, {.ShadowMapSize = 0}), ArgumentOutOfRangeException);
    EXPECT_THROW(Model(device, MakePuppet()).SetLights(std::array{LightData{"Lost", 2}}), ArgumentException);
}

}  // namespace
}  // namespace maquette::test
