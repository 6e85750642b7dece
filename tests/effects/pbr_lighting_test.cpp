#include "effects/pbr_bench.hpp"
#include "maquette/scene/scene.hpp"
#include "support/allocation_counter.hpp"
#include "support/models.hpp"

namespace maquette::test {
namespace {

using PbrLighting = PbrBench;

detail::ShadowShape GetShape(const Effect& effect) { return detail::Access::Get(effect).GetShadowShape(); }

TEST_F(PbrLighting, ADirectionalLightFollowsLambertsLaw) {
    LightWith({{.Direction = Lean(60) * -5, .Color = {1, 0.5F, 0}, .Intensity = 4 * Pi}, SunFrom(Lean(120))});
    EXPECT_TRUE(Shows(Measure(Matte), {2, 1, 0}));
}

TEST_F(PbrLighting, APointLightFadesWithDistanceAndRange) {
    Light bulb{.Kind = LightKind::Point, .Position = {0, 0, 2.5F}, .Intensity = 4 * Pi};
    LightWith({bulb});
    EXPECT_TRUE(Shows(Measure(Matte), 1));
    bulb.Range = 4;
    LightWith({bulb});
    EXPECT_TRUE(Shows(Measure(Matte), 1 - 1.0F / 16));
    bulb.Range = 1.9F;
    LightWith({bulb});
    EXPECT_TRUE(Shows(Measure(Matte), 0));
}

TEST_F(PbrLighting, ASpotLightFadesBetweenItsCones) {
    const auto measureAt = [this](float degrees) {
        LightWith({{.Kind = LightKind::Spot,
                    .Position = {0, 0, 1.5F},
                    .Direction = -Lean(degrees),
                    .Intensity = Pi,
                    .InnerConeAngle = Pi / 6,
                    .OuterConeAngle = Pi / 3}});
        return Measure(Matte);
    };
    EXPECT_TRUE(Shows(measureAt(25), 1));
    // ((cos 45 - cos 60) / (cos 30 - cos 60))^2
    EXPECT_TRUE(Shows(measureAt(45), 0.3202F));
    EXPECT_TRUE(Shows(measureAt(65), 0));
}

TEST_F(PbrLighting, OcclusionDimsTheEnvironmentAndNotTheLights) {
    Subject.SetLights(std::array{SunFrom(Lean(0))});
    SetMap(PbrMap::Occlusion, {0.25F, 0, 0, 0});
    EXPECT_TRUE(Shows(Measure(Matte), 1.25F));
}

TEST_F(PbrLighting, ThePassesLightsAndItsOwnAddUpTo32) {
    LightWith(std::vector(20, SunFrom(Lean(0))));
    detail::LightBlock lights;
    Context.Lights = &lights;
    for (const float expected : {25.0F, 30.0F, 32.0F}) {
        for (int count = 0; count < 5; ++count) lights.Add(SunFrom(Lean(0)));
        EXPECT_TRUE(Shows(Measure(Matte), expected));
    }
}

TEST_F(PbrLighting, OnlyALightWithAShadowMapIsBlocked) {
    LightWith({});
    detail::LightBlock lights;
    lights.Add({.Color = {1, 0, 0}, .Intensity = Pi}, 0);
    lights.Add({.Color = {0, 1, 0}, .Intensity = Pi});
    lights.Shadows[0] = {.FromWorld = Matrix::CreateTranslation(0.5F, 0.5F, 0), .Tile = {0, 0, 1, 1}};
    Context.Lights = &lights;
    for (const auto& [depth, red] : {std::pair(0.25F, 0.0F), {0.75F, 1.0F}}) {
        Context.ShadowAtlas = Texture2D(Device, 1, 1, false, SurfaceFormat::Single);
        Context.ShadowAtlas.SetData(std::array{depth});
        EXPECT_TRUE(Shows(Measure(Matte), {red, 1, 0}));
    }
}

TEST_F(PbrLighting, APassOverridesEnvironmentAndToneAndABackdropIsPlainLight) {
    const Environment dim = MakeSurround(0.125F);
    Subject.SetExposure(2);
    Context.Environment = &dim;
    Context.Exposure = 2;
    EXPECT_TRUE(Shows(Measure(Matte), 0.5F));
    Context.Tone = ToneMapping::None;
    EXPECT_TRUE(Shows(Measure(Matte), 0.7354F));
    Context.IsBackdrop = true;
    EXPECT_TRUE(Shows(Measure(Matte), 0.125F));
}

TEST_F(PbrLighting, ApplyingAllocatesNothing) {
    Subject.SetLights(std::array{SunFrom(Lean(0))});
    SetMap(PbrMap::BaseColor, White);
    Context.Backdrop = MakeRow({White});
    Measure({.Transmission = 1});
    const detail::EffectState& state = detail::Access::Get(Subject);
    const std::size_t before = CountAllocations();
    state.Apply(state.GetCurrentPasses()[0], Context);
    EXPECT_EQ(CountAllocations(), before);
}

TEST(PbrEffect, KeepsOnlySoundLightsAndItsOwnDevicesEnvironment) {
    const GraphicsDevice device = MakeRecordingDevice();
    PbrEffect effect(device);
    const std::vector lights(32, SunFrom(Lean(10)));
    effect.SetLights(lights);
    EXPECT_THROW(effect.SetLights(std::vector<Light>(33)), ArgumentOutOfRangeException);
    EXPECT_THROW(effect.SetLights(std::array{Light{.Intensity = -1}}), ArgumentException);
    EXPECT_TRUE(effect.GetLights() == lights);

    EXPECT_THROW(effect.SetEnvironment(Environment::Studio(MakeRecordingDevice())), ArgumentException);
    EXPECT_FALSE(effect.GetEnvironment());
    effect.SetEnvironment(Environment::Studio(device));
    EXPECT_TRUE(PbrEffect(effect.Clone()).GetEnvironment() == Environment::Studio(device));
}

TEST(PbrEffect, ItsShadowIsMaskedByAlphaAndGlassCastsNone) {
    const GraphicsDevice device = MakeRecordingDevice();
    PbrEffect effect(device, {.BaseColor = {1, 1, 1, 0.75F}, .AlphaMode = AlphaMode::Mask, .AlphaCutoff = 0.25F});
    const Texture2D map(device, 1, 1);
    effect.SetMap(PbrMap::BaseColor, {map, SamplerState::PointClamp, 1, {.Rotation = 2}});
    const detail::ShadowShape masked = GetShape(effect);
    EXPECT_TRUE(masked.Casts && masked.Alpha == 0.75F && masked.Cutoff == 0.25F && masked.Map == map);
    EXPECT_TRUE(masked.TextureCoordinate == 1 && masked.Transform.Rotation == 2);

    effect.SetMaterial({.AlphaMode = AlphaMode::Blend, .AlphaCutoff = 0.25F});
    EXPECT_EQ(GetShape(effect).Cutoff, 0.5F);
    effect.SetMaterial({.Metallic = 0, .Transmission = 0.25F});
    EXPECT_TRUE(GetShape(effect).Casts && !GetShape(effect).Map);
    effect.SetMaterial({.Metallic = 0, .Transmission = 0.75F});
    EXPECT_FALSE(GetShape(effect).Casts);
    effect.SetMaterial({.Metallic = 1, .Transmission = 0.75F});
    EXPECT_TRUE(GetShape(effect).Casts);
}

TEST(PbrEffect, ADirectDrawBlendsGlassAfterTheOpaqueParts) {
    const GraphicsDevice device = MakeRecordingDevice();
    ModelData data = MakeSquareModel();
    AddSquare(data, Blue);
    data.Materials[0].Pbr.Transmission = 1;
    DrawFlat(Model(device, data));
    const std::vector<RecordedCommand> draws = GetDraws(device);
    ASSERT_EQ(draws.size(), 2);
    EXPECT_EQ(draws[0].BlendState, BlendState::Opaque);
    EXPECT_EQ(draws[1].BlendState, BlendState::AlphaBlend);
    EXPECT_EQ(draws[1].DepthStencilState, DepthStencilState::DepthRead);
}

TEST(PbrEffect, EachObjectsScaleThickensItsOwnVolume) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData wall = MakeEmptyModel();
    AddSquare(wall, White, 1);
    ModelData pane = MakeSquareModel();
    AddConstant(pane.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::Backward);
    pane.Materials[0].Pbr = {.Metallic = 0,
                             .Roughness = 0,
                             .Specular = 0,
                             .Transmission = 1,
                             .Thickness = 4,
                             .AttenuationColor = {1, 0.5F, 0},
                             .AttenuationDistance = 1};
    const Model glass(device, pane);
    Scene scene(device);
    scene.SetToneMapping(ToneMapping::None);
    scene.Spawn(Model(device, wall));
    scene.Spawn(glass, Matrix::CreateScale(1, 1, 0.25F) * Matrix::CreateTranslation(-0.5F, 0, 0));
    scene.Spawn(glass, Matrix::CreateScale(1, 1, 0.5F) * Matrix::CreateTranslation(0.5F, 0, 0));
    device.Clear(Color::Black);
    scene.Draw(Matrix::Identity, Matrix::Identity);

    // A half and a quarter, in sRGB.
    const Picture picture(device);
    EXPECT_TRUE(IsNear(picture.AtClip(-0.5F, 0), Color(255, 188, 0)));
    EXPECT_TRUE(IsNear(picture.AtClip(0.5F, 0), Color(255, 137, 0)));
}

TEST(PbrEffect, TheExtensionsAreParameters) {
    const PbrEffect effect(MakeRecordingDevice());
    const EffectParameterCollection parameters = effect.GetParameters();
    const Texture2D map(effect.GetGraphicsDevice(), 1, 1);
    parameters["SheenColor"].SetValue(Vector3(1, 0, 0));
    parameters["Dispersion"].SetValue(2.0F);
    parameters["SpecularGlossinessMap"].SetValue(map);
    EXPECT_TRUE((effect.GetMaterial() == PbrMaterial{.SheenColor = {1, 0, 0}, .Dispersion = 2}));
    EXPECT_TRUE(effect.GetMap(PbrMap::SpecularGlossiness).Texture == map);
    EXPECT_THROW(parameters["Shading"].SetValue(3), ArgumentOutOfRangeException);
}

}  // namespace
}  // namespace maquette::test
