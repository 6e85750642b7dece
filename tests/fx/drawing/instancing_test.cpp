#include <gtest/gtest.h>

#include <array>

#include "fx/drawing/drawing_bench.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

using Counts = std::vector<std::uint32_t>;

constexpr std::array OneWorld = {Matrix::Identity};

/// A red square, a green one on a bone that mirrors, three blue GPU instances of which one mirrors, and a hidden one.
ModelData MakeAssortment() {
    ModelData data = MakeSquareModel(0.125F);
    const int arm = AddBone(data, "Arm", 0, {0.5F, 0, 0});
    data.Bones.back().Scale = {-1, 2, 1};
    AddSquare(data, Green, 0.125F, arm);
    AddSquare(data, Blue, 0.125F, AddBone(data, "Row", 0, {0, 0.5F, 0}));
    data.Meshes.back().Instances =
        std::vector<InstanceData>{{.Translation = {-0.5F, 0, 0}}, {.Scale = {1, -1, 1}}, {.Translation = {0.5F, 0, 0}}};
    AddSquare(data, White, 0.125F, AddBone(data, "Hidden", 0, {0, -0.5F, 0}));
    data.Bones.back().Visible = false;
    return data;
}

struct Placing {
    const char* Name;
    const char* Source;  ///< Null for the model's own effects.
    Counts TenInstances;
};

class AnyEffect : public testing::TestWithParam<Placing> {
protected:
    static Model Build(const GraphicsDevice& device, const ModelData& data) {
        const char* source = GetParam().Source;
        return BuildWith(device, data, source != nullptr ? MakePlacedEffect(device, source) : Effect());
    }
};

INSTANTIATE_TEST_SUITE_P(Instancing, AnyEffect,
                         testing::Values(Placing{"BuiltIn", nullptr, {10}}, Placing{"Array", ByArray, {4, 4, 2}},
                                         Placing{"Stream", ByStream, {10}}, Placing{"World", ByWorld, Counts(10, 1)}),
                         [](const auto& test) { return test.param.Name; });

TEST_P(AnyEffect, EveryRouteGivesThePictureOfOneBuiltInDrawEach) {
    GraphicsDevice device = MakeValidatedDevice({.Width = 128, .Height = 128});
    std::vector<Matrix> worlds = MakeGrid(11);
    for (const std::size_t index : {2U, 7U}) worlds[index] = Matrix::CreateScale(-1, 1, 1) * worlds[index];
    const auto drawEach = [&](const Model& model) {
        for (const Matrix& world : worlds) {
            device.SetRasterizerState(world.Determinant() < 0 ? RasterizerState::CullClockwise : RasterizerState());
            DrawFlat(model, world);
        }
    };
    const Picture expected = Photograph(device, [&] { drawEach(BuildPlain(device, MakeAssortment())); });
    ASSERT_EQ(expected.CountOtherThan(Color::Black), 11 * 6 * 16);

    const Model model = Build(device, MakeAssortment());
    Scene scene(device);
    for (const Matrix& world : worlds) scene.Spawn(model, world);
    EXPECT_LE(Photograph(device, [&] { drawEach(model); }).DistanceTo(expected), 1);
    EXPECT_LE(Photograph(device, [&] { DrawAt(model, worlds); }).DistanceTo(expected), 1);
    EXPECT_LE(Photograph(device, [&] { DrawScene(scene); }).DistanceTo(expected), 1);

    const auto drawByMesh = [&] {
        for (const ModelMesh& mesh : model.GetMeshes()) {
            for (IEffectMatrices effect : mesh.GetEffects()) effect.SetWorld(mesh.GetParentBone().GetTransform());
            mesh.Draw();
        }
    };
    EXPECT_EQ(Photograph(device, drawByMesh).DistanceTo(Photograph(device, [&] { DrawFlat(model); })), 0);
}

TEST_P(AnyEffect, TakesAsFewDrawsAsItsEffectAllows) {
    GraphicsDevice device = MakeRecordingDevice();
    const Model model = Build(device, MakeSquareModel());
    DrawAt(model, {});
    DrawAt(model, MakeGrid(10));
    EXPECT_EQ(GetInstanceCounts(device), GetParam().TenInstances);

    device.Present();
    Scene scene(device);
    for (const Matrix& world : MakeGrid(10)) scene.Spawn(model, world);
    DrawScene(scene);
    EXPECT_EQ(GetInstanceCounts(device), GetParam().TenInstances);
    EXPECT_EQ(scene.GetStatistics().DrawCalls, GetParam().TenInstances.size());
    EXPECT_EQ(scene.GetStatistics().Triangles, 20U);
}

TEST_P(AnyEffect, AWorldMayProject) {
    GraphicsDevice device = MakeValidatedDevice();
    std::array worlds = {Matrix::CreateTranslation(-1, 0, 0), Matrix::CreateTranslation(0.5F, 0, 0)};
    worlds[0].M44 = 2;
    const Model model = Build(device, MakeSquareModel());
    const Picture picture = Photograph(device, [&] { DrawAt(model, worlds); });
    EXPECT_EQ(picture.CountOtherThan(Color::Black), 8 * 8 + 16 * 16);
    EXPECT_TRUE(IsNear(picture.AtClip(-0.5F, 0), Color::Red));
}

TEST_P(AnyEffect, ASteadyFrameAllocatesNothing) {
    GraphicsDevice device = MakeRecordingDevice();
    const Model model = Build(device, MakePuppet());
    const std::vector<Matrix> worlds = MakeGrid(10);
    const RenderParameters parameters{{"Tint", Color::Red}, {"BaseColor", Color::Blue}};
    Scene scene(device, {.Executor = Executor::Serial()});
    float speed = 0;
    for (const Matrix& world : worlds) scene.Spawn(model, world).Play("Slide", {.Speed = ++speed});
    const auto frame = [&] {
        scene.Update(0.001F);
        DrawScene(scene);
        DrawAt(model, worlds, "", parameters);
        device.Present();
    };
    frame();
    const std::size_t before = CountAllocations();
    frame();
    EXPECT_EQ(CountAllocations(), before);
}

TEST(Technique, IsChosenForOneDrawAmongTheEffectsThatHaveIt) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSquareModel();
    AddSquare(data, Green, 0.25F, AddBone(data, "Side", 0, {0.75F, 0, 0}));
    const Model model = BuildPlain(device, data);
    const FxEffect effect = MakePlacedEffect(device, ByArray, std::string(OnePass) + R"(
        technique Twice {
            pass { DRAW(Flat(float4(0, 0, 1, 1))) }
            pass StatesAlone { ZEnable = false; }
            pass { AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; DRAW(Shade()) }
        })");
    model.GetMeshes()[0].GetMeshParts()[0].SetEffect(effect);

    const Picture twice = Photograph(device, [&] { DrawAt(model, OneWorld, "Twice"); });
    EXPECT_TRUE(IsNear(twice.Center(), Color::Magenta));
    EXPECT_TRUE(IsNear(twice.AtClip(0.75F, 0), Color::Lime));
    EXPECT_EQ(effect.GetCurrentTechnique().GetName(), "Plain");
    EXPECT_TRUE(IsNear(Photograph(device, [&] { DrawAt(model, OneWorld); }).Center(), Color::Red));
}

TEST(Technique, OneThatIsUnknownOrAWrongParameterThrowsBeforeAnyDraw) {
    const GraphicsDevice device = MakeRecordingDevice();
    ModelData data = MakeSquareModel();
    AddSquare(data, Green);
    const Model model = BuildPlain(device, data);
    model.GetMeshes()[1].GetMeshParts()[0].SetEffect(MakePlacedEffect(device, ByWorld));
    try {
        DrawAt(model, OneWorld, "Fancy");
        ADD_FAILURE() << "It was drawn.";
    } catch (const KeyNotFoundException& error) {
        EXPECT_STREQ(error.what(), R"(There is no technique "Fancy". The techniques are 0 "PbrEffect", 1 "Plain".)");
    }
    EXPECT_THROW(DrawAt(model, OneWorld, "", {{"Tint", Matrix::Identity}}), Exception);
    EXPECT_TRUE(GetDraws(device).empty());
}

TEST(DrawInstanced, ParametersReachEveryKindOfEffectAndNothingIsLeftChanged) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeEmptyModel();
    AddSquare(data, White);
    AddSquare(data, White, 0.25F, AddBone(data, "Side", 0, {0.5F, 0, 0}));
    const Model model = BuildPlain(device, data);
    const FxEffect effect = MakePlacedEffect(device, ByWorld);
    model.GetMeshes()[0].GetMeshParts()[0].SetEffect(effect);

    const std::array worlds = {Matrix::CreateTranslation(0, 0.5F, 0), Matrix::CreateTranslation(0, -0.5F, 0)};
    const RenderParameters parameters{{"tint", Color::Red}, {"BaseColor", Color::Blue}};
    const Picture picture = Photograph(device, [&] {
        model.DrawInstanced("", worlds, Matrix::CreateTranslation(-0.5F, 0, 0), Matrix::Identity, parameters);
    });
    EXPECT_TRUE(IsNear(picture.AtClip(-0.5F, -0.5F), Color::Red));
    EXPECT_TRUE(IsNear(picture.AtClip(0, 0.5F), Color::Blue));
    for (const IEffectMatrices& used : {IEffectMatrices(effect), IEffectMatrices(GetEffect(model, 1))}) {
        EXPECT_EQ(used.GetWorld(), Matrix::Identity);
        EXPECT_EQ(used.GetView(), Matrix::Identity);
    }
    EXPECT_EQ(GetEffect(model, 1).GetMaterial().BaseColor, White);
    EXPECT_TRUE(IsNear(Photograph(device, [&] { DrawFlat(model); }).Center(), Color::White));
}

TEST(DrawInstanced, EachInstanceIsLitByTheLightsThatItCarries) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSquareModel();
    AddConstant(data.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::UnitZ);
    data.Lights.push_back({.Light = {.Kind = LightKind::Point, .Position = {0, 0, 0.7F}, .Intensity = 0.05F}});
    const Model model = BuildPlain(device, data);
    const std::array worlds = {Matrix::CreateTranslation(-0.5F, 0, 0), Matrix::CreateTranslation(0.5F, 0, 0)};
    const Picture each = Photograph(device, [&] {
        for (const Matrix& world : worlds) DrawFlat(model, world);
    });
    EXPECT_EQ(Photograph(device, [&] { DrawAt(model, worlds); }).DistanceTo(each), 0);
}

TEST(BlendingEffect, IsDrawnAfterOpaquePartsFromBackToFrontWithAllItsPasses) {
    GraphicsDevice device = MakeValidatedDevice();
    // Under this projection a greater Z is nearer, as it is for a camera.
    const Matrix projection = Matrix::CreateScale(1, 1, -1) * Matrix::CreateTranslation(0, 0, 1);
    ModelData data = MakeEmptyModel();
    AddSquare(data, White);
    AddSquare(data, Green, 0.25F, AddBone(data, "Behind", 0, {0, 0, -0.4F}));
    const Model model = BuildPlain(device, data);
    model.GetMeshes()[0].GetMeshParts()[0].SetEffect(MakePlacedEffect(device, ByArray, R"(
        #define BLENDED AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha;
        technique { pass { BLENDED DRAW(Flat(float4(1, 0, 0, 0.5))) } pass { BLENDED DRAW(Flat(float4(0, 0, 1, 0.5))) } })"));
    const std::array worlds = {Matrix::CreateTranslation(0, 0, 0.1F), Matrix::Identity};
    Scene scene(device);
    for (const Matrix& world : worlds) scene.Spawn(model, world);

    // Green, then red, blue, red and blue at a half each.
    const Color expected(80, 16, 159, 255);
    const auto opaque = [](Color color) { return Color(color.R, color.G, color.B, 255); };
    const Picture direct = Photograph(device, [&] { model.DrawInstanced("", worlds, Matrix::Identity, projection); });
    EXPECT_TRUE(IsNear(opaque(direct.Center()), expected, 2));
    EXPECT_EQ(Photograph(device, [&] { scene.Draw(Matrix::Identity, projection); }).DistanceTo(direct), 0);
}

TEST(PassStates, CullByThePartsOwnFrontAndEndWithThePass) {
    GraphicsDevice device = MakeValidatedDevice();
    const FxEffect effect = MakePlacedEffect(device, ByWorld, R"(
        technique Back { pass < string state = "Default"; > { DRAW(Shade()) } }
        technique Front { pass { CullMode = CW; DRAW(Shade()) } }
        technique Unsaid { pass { DepthBias = 0.001; DRAW(Shade()) } }
        technique Nothing { pass { ColorWriteEnable = 0; CullMode = CW; ZFunc = Never; DRAW(Shade()) } })");
    ModelData data = MakeSquareModel();
    const Model model = BuildWith(device, data, effect);
    const auto shows = [&](const Model& drawn, const char* technique, const Matrix& world) {
        return Photograph(device, [&] { DrawAt(drawn, {&world, 1}, technique); }).Center() != Color::Black;
    };
    const Matrix mirror = Matrix::CreateScale(-1, 1, 1);
    const Matrix turn = Matrix::CreateScale(-1, 1, -1) * Matrix::CreateTranslation(0, 0, 1);
    EXPECT_TRUE(shows(model, "Back", Matrix::Identity));
    EXPECT_TRUE(shows(model, "Back", mirror));
    EXPECT_FALSE(shows(model, "Back", turn));
    EXPECT_FALSE(shows(model, "Front", Matrix::Identity));
    EXPECT_FALSE(shows(model, "Front", mirror));
    EXPECT_TRUE(shows(model, "Front", turn));
    EXPECT_FALSE(shows(model, "Nothing", turn));
    EXPECT_TRUE(shows(model, "Unsaid", Matrix::Identity));
    EXPECT_TRUE(shows(BuildPlain(device, data), "", Matrix::Identity));

    data.Materials[0].Pbr.DoubleSided = true;
    const Model twoSided = BuildWith(device, data, effect);
    EXPECT_TRUE(shows(twoSided, "Unsaid", turn));
    EXPECT_FALSE(shows(twoSided, "Back", turn));

    // XNA's way to mirror a plain draw still works, and otherwise the pass has its way.
    device.SetRasterizerState(RasterizerState::CullClockwise);
    for (const Matrix& world : {mirror, Matrix::Identity}) {
        EXPECT_NE(Photograph(device, [&] { DrawFlat(model, world); }).Center(), Color::Black);
    }
}

TEST(KeptMaterial, GivesItsColourAndMapToEachLaterEffectAndToClonesAndScenes) {
    GraphicsDevice device = MakeValidatedDevice();
    const Model model = BuildPlain(device, MakeSquareModel());
    Texture2D texture(device, 1, 1);
    texture.SetData(std::array{Color(100, 200, 50, 255)});
    BasicEffect basic(device);
    basic.SetDiffuseColor({1, 0.5F, 0});
    basic.SetTexture(texture);
    basic.SetTextureEnabled(true);
    ModelMeshPart part = model.GetMeshes()[0].GetMeshParts()[0];
    part.SetEffect(basic);
    part.SetEffect(MakePlacedEffect(device, ByWorld));
    part.SetEffect(MakePlacedEffect(device, ByWorld, R"(
        texture Texture; sampler S = sampler_state { Texture = <Texture>; };
        float VertexCount, Time;
        float4 Show() : COLOR { return tex2D(S, 0.5) * DiffuseColor + float4(0, 0, VertexCount + Time, 0) / 255; }
        technique { pass { DRAW(Show()) } })"));

    EXPECT_EQ(Photograph(device, [&] { DrawFlat(model.Clone()); }).Center(), Color(100, 100, 4, 255));
    EXPECT_EQ(Photograph(device, [&] { DrawAt(model, OneWorld, "", {{"Time", 2.0F}}); }).Center().B, 6);
    Scene scene(device);
    scene.Spawn(model);
    scene.SetTime(10);
    scene.Update(3);
    EXPECT_EQ(scene.GetTime(), 13);
    EXPECT_EQ(Photograph(device, [&] { DrawScene(scene); }).Center(), Color(100, 100, 17, 255));
    EXPECT_THROW(scene.SetTime(std::numeric_limits<double>::quiet_NaN()), ArgumentOutOfRangeException);
}

TEST(KeptMaterial, IsStillAnimatedForEachObject) {
    GraphicsDevice device = MakeValidatedDevice();
    ModelData data = MakeSquareModel();
    const ChannelData paint{.Kind = ChannelKind::BaseColor,
                            .Times = std::vector<float>{0, 1},
                            .Values = std::vector<float>{1, 0, 0, 1, 0, 1, 0, 1}};
    data.Clips = {{"Paint", 1, {paint}}};
    const Model model = BuildWith(device, data, MakePlacedEffect(device, ByArray));
    Scene scene(device);
    scene.Spawn(model);
    scene.Spawn(model, Matrix::CreateTranslation(0.75F, 0, 0)).Play("Paint", {.Loop = false});
    scene.Update(1);
    const Picture picture = Photograph(device, [&] { DrawScene(scene); });
    EXPECT_TRUE(IsNear(picture.Center(), Color::Red));
    EXPECT_TRUE(IsNear(picture.AtClip(0.75F, 0), Color::Lime));
}

}  // namespace
}  // namespace maquette::test
