// The values that the renderer fills, and when it leaves them alone.

#include <utility>
#include <vector>

#include "fx/runtime/effect_bench.hpp"
#include "maquette/fx/effect_description.hpp"
#include "maquette/scene/scene.hpp"

namespace maquette::test {
namespace {

using AutomaticValues = EffectBench;

constexpr Matrix OffCenter(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.7F, 0, 0, 1);

TEST_F(AutomaticValues, AreKnownBySemanticOrElseByNameIfTheTypeFits) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"float4x4 world", "World"},
        {"float4x4 View : PROJECTION", "Projection"},
        {"float4x4 ViewProj : Unknown", "ViewProjection"},
        {"float4x4 WVP", "WorldViewProjection"},
        {"float4x4 a : WORLD_VIEW_PROJ", "WorldViewProjection"},
        {"float3x3 WorldIT", "WorldInverseTranspose"},
        {"float4x4 InverseTransposeWorldView", "WorldViewInverseTranspose"},
        {"float4x4 InvViewProjection", "ViewProjectionInverse"},
        {"float4x4 ViewI", "ViewInverse"},
        {"float4x4 ProjectionMatrix", "Projection"},
        {"float4x3 WorldTransform", "World"},
        {"float4 EyePosition", "CameraPosition"},
        {"float4x3 b[4] : Bones", "Bones"},
        {"float3 c : Diffuse", "DiffuseColor"},
        {"texture d : Diffuse", "Texture"},
        {"texture NormalTexture", "NormalMap"},
        {"textureCUBE e : Environment", "EnvironmentMap"},
        {"bool HasNormalMap", "HasNormalMap"},
        {"bool TextureEnabled", "HasTexture"},
        {"float3 World", ""},
        {"float4x4 Bones", ""},
        {"float2 Time", ""},
        {"float4x4 Projection[2]", ""},
        {"float4x4 W", ""},
        {"float4x4 WorldProjection", ""},
        {"float4x4 LightView", ""},
        {"float4x4 ViewToShadow", ""},
        {"float HashSeed", ""},
        {"texture Map", ""},
        {"float3 f : Specular < string Object = \"PointLight0\"; >", ""}};
    std::string declarations;
    for (const auto& entry : cases) declarations += entry.first + ";\n";
    Files->Add("effect.fx", Write(declarations, "1"));
    const EffectDescription description = DescribeEffect(*Files, "effect.fx");
    ASSERT_EQ(description.Parameters.size(), cases.size());
    for (std::size_t index = 0; index < cases.size(); ++index) {
        EXPECT_EQ(description.Parameters[index].Automatic, cases[index].second) << cases[index].first;
    }
}

TEST_F(AutomaticValues, TransformsAreMultipliedThenInvertedThenTransposed) {
    FxEffect effect = Load(Write("float4x4 World, WorldViewIT, ViewProjection;",
                                 "float4(-WorldViewIT[0][3], World[3][0], ViewProjection[0][0] / 10, 1)"));
    effect.SetWorld(Matrix::CreateTranslation(0.2F, 0, 0));
    effect.SetView(Matrix::CreateScale(2));
    effect.SetProjection(Matrix::CreateScale(3));
    EXPECT_TRUE(IsNear(Show(effect), {51, 51, 153, 255}));
    EXPECT_EQ(effect.GetParameters()["ViewProjection"].GetValueMatrix(), Matrix::CreateScale(6));
    effect.GetParameters()["World"].SetValue(OffCenter);
    EXPECT_EQ(effect.GetWorld(), OffCenter);
}

TEST_F(AutomaticValues, APortedGameGetsTheMatricesThatItSets) {
    FxEffect effect = Load(Write("float4x4 World, WorldViewProjection;", "float4(World[3][0], 1, 0, 1)",
                                 "mul(position, WorldViewProjection)"));
    const Model model = Dress(MakeSquare(), effect);
    const auto drawMesh = [&] { return Capture([&] { model.GetMeshes()[0].Draw(); }); };
    effect.GetParameters()["WorldViewProjection"].SetValue(Matrix::Identity);
    effect.GetParameters()["World"].SetValue(Matrix::CreateTranslation(1, 0, 0));
    EXPECT_EQ(Show(effect), Color::Yellow);
    EXPECT_EQ(drawMesh(), Color::Yellow);

    // Whatever places it afterwards takes over, until the game sets it again.
    effect.GetParameters()["WorldViewProjection"].SetValue(OffCenter);
    EXPECT_EQ(drawMesh(), Color::Black);
    EXPECT_EQ(Capture([&] { DrawFlat(model); }), Color::Lime);
    EXPECT_EQ(drawMesh(), Color::Lime);
    effect.GetParameters()["WorldViewProjection"].SetValue(OffCenter);
    EXPECT_EQ(drawMesh(), Color::Black);
    EXPECT_EQ(Show(model), Color::Lime);
    effect.SetView(Matrix::CreateScale(0.9F));
    EXPECT_EQ(Show(effect), Color::Lime);
}

TEST_F(AutomaticValues, APassWithNoVertexShaderIsPlacedOnlyAsPartOfAModel) {
    const FxEffect effect =
        Load(WriteShaders("float4x4 View;", "1") + "technique { pass { PixelShader = compile ps_3_0 Shade(); } }");
    EXPECT_EQ(effect.GetParameters().size(), 1);
    effect.GetParameters()["View"].SetValue(OffCenter);
    EXPECT_EQ(Show(effect), Color::White);
    const Model model = Dress(MakeSquare(), effect);
    EXPECT_EQ(Capture([&] { DrawFlat(model, OffCenter); }), Color::Black);
    EXPECT_EQ(Capture([&] { model.Draw(OffCenter, Matrix::Invert(OffCenter), Matrix::Identity); }), Color::White);
}

TEST_F(AutomaticValues, TheCameraTheViewportAndTheScenesClockAreGiven) {
    const FxEffect effect = Load(Write("float3 CameraPosition; float2 ViewportSize; float Time;",
                                       "float4(CameraPosition.x, (ViewportSize.x - ViewportSize.y) / 255, Time, 1)"));
    const auto draw = [&] {
        Scene scene(Device);
        scene.Spawn(Dress(MakeSquare(), effect));
        scene.Update(0.4F);
        return Capture([&] { scene.Draw(Matrix::CreateTranslation(-0.2F, 0, 0), Matrix::Identity); });
    };
    EXPECT_TRUE(IsNear(draw(), {51, 16, 102, 255}));
    effect.GetParameters()["Time"].SetValue(1);
    EXPECT_TRUE(IsNear(draw(), {51, 16, 255, 255}));
}

TEST_F(AutomaticValues, TheMaterialReplacesADefaultButNotWhatWasSet) {
    const FxEffect effect = Load(Write("float4 DiffuseColor = 1;", "DiffuseColor"));
    const Model model = Dress(MakeSquare(Blue), effect);
    EXPECT_EQ(Show(model), Color::Blue);
    EXPECT_EQ(Show(effect), Color::White);
    effect.GetParameters()["DiffuseColor"].SetValue(Green);
    EXPECT_EQ(Show(model), Color::Lime);
}

TEST_F(AutomaticValues, APartGivesItsMapsOrNeutralOnes) {
    const FxEffect effect = Load(Write(R"(texture Texture, NormalMap; bool HasTexture;
        sampler A = sampler_state { Texture = <Texture>; }; sampler B = sampler_state { Texture = <NormalMap>; };)",
                                       "float4(tex2D(A, uv).r, HasTexture, tex2D(B, uv).g, 1)"));
    const Model plain = Dress(MakeSquare(), effect);
    const Model mapped = MakeSquare();
    GetEffect(mapped).SetMap(PbrMap::BaseColor, {.Texture = MakeTexture({10, 0, 0})});
    GetEffect(mapped).SetMap(PbrMap::Normal, {.Texture = MakeTexture({0, 20, 0})});
    EXPECT_EQ(Show(Dress(mapped, effect)), Color(10, 255, 20));
    EXPECT_EQ(Show(plain), Color(255, 0, 128));

    effect.GetParameters()["Texture"].SetValue(MakeTexture({30, 0, 0}));
    EXPECT_EQ(Show(mapped), Color(30, 255, 20));
    EXPECT_EQ(Show(plain), Color(30, 255, 128));
}

TEST_F(AutomaticValues, BonesAreThePalette) {
    FxEffect effect = Load(Write("float4x3 Bones[3];", "1", "float4(mul(position, Bones[1]), 1)"));
    EXPECT_EQ(Show(effect), Color::White);
    effect.SetBoneTransforms(std::array{Matrix::Identity, OffCenter});
    EXPECT_EQ(Show(effect), Color::Black);
    EffectParameter bones = effect.GetParameters()["Bones"];
    EXPECT_EQ(bones.GetValueMatrixArray(3), (std::vector{Matrix::Identity, OffCenter, Matrix::Identity}));
    bones.SetValue(std::array{OffCenter, Matrix::Identity});
    EXPECT_EQ(Show(effect), Color::White);
    EXPECT_EQ(effect.GetBoneTransforms(), (std::vector{OffCenter, Matrix::Identity}));
}

TEST_F(AutomaticValues, BonesThatAGameTransposesOrLendsAreKeptAsGiven) {
    const FxEffect effect = Load(Write("float4x4 Bones[2];", "1", "mul(Bones[0], position)"));
    const std::array transposed = {Matrix::Transpose(OffCenter)};
    EXPECT_EQ(Show(Dress(MakeSquare(), effect), {{"Bones", transposed}}), Color::Black);
    EXPECT_TRUE(effect.GetBoneTransforms().empty());
    effect.GetParameters()["Bones"].SetValue(transposed);
    EXPECT_EQ(Show(effect), Color::Black);
}

TEST_F(AutomaticValues, TheOneInstanceOfADeviceDrawIsAtWorldUnlessTheGameSetsThem) {
    FxEffect effect = Load(Write("float4x4 InstanceTransforms[4];", "1", "mul(position, InstanceTransforms[0])"));
    EXPECT_EQ(Show(effect), Color::White);
    effect.SetWorld(OffCenter);
    EXPECT_EQ(Show(effect), Color::Black);
    effect.GetParameters()["InstanceTransforms"].SetValue(std::array{Matrix::Identity});
    EXPECT_EQ(Show(effect), Color::White);
}

}  // namespace
}  // namespace maquette::test
