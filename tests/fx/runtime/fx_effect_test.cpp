// An .fx file as an Effect: its parameters, techniques, samplers and description, and the parameters of a draw.

#include <vector>

#include "effects/effect_state.hpp"
#include "fx/runtime/effect_bench.hpp"
#include "maquette/effects/stock_effects.hpp"
#include "maquette/fx/effect_description.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

using FxEffects = EffectBench;
using DrawParameters = EffectBench;

TEST_F(FxEffects, ParametersStartAtTheirDefaultsAndClonesHaveTheirOwn) {
    const FxEffect effect = Load(Write("float4 v7 : Tint = {1, 0, 0.2, 1}; float Gain = 1;", "v7 * Gain"));
    EXPECT_TRUE(IsNear(Show(effect), {255, 0, 51, 255}));
    effect.GetParameters().GetParameterBySemantic("TINT").SetValue(Vector4(0, 1, 0, 1));
    const Effect clone = effect.Clone();
    clone.GetParameters()["Gain"].SetValue(0.4F);
    EXPECT_TRUE(IsNear(Show(clone), {0, 102, 0, 102}));
    EXPECT_EQ(Show(effect), Color(0, 255, 0));
    EXPECT_TRUE(clone.As<FxEffect>() && clone.As<IEffectBones>());
    EXPECT_FALSE(clone.As<BasicEffect>() || BasicEffect(Device).As<FxEffect>());
    EXPECT_THROW(FxEffect(Device, nullptr, "effect.fx"), ArgumentNullException);
}

TEST_F(FxEffects, AMatrixFillsEveryShapeFromTheTopLeft) {
    const FxEffect effect =
        Load(Write("float4x3 A; row_major float3x3 B; float2x4 C[2];", "float4(A[3][1], B[2][0], C[1][1][3], 1)"));
    const Matrix counting = Matrix(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) * (1 / 255.0F);
    effect.GetParameters()["A"].SetValue(counting);
    effect.GetParameters()["B"].SetValueTranspose(counting);
    effect.GetParameters()["C"].GetElements()[1].SetValue(counting);
    EXPECT_EQ(Show(effect), Color(14, 3, 8));
    const Matrix kept = effect.GetParameters()["A"].GetValueMatrix();
    EXPECT_TRUE(kept.M43 == counting.M43 && kept.M14 == 0 && kept.M44 == 1);
}

TEST_F(FxEffects, AnArrayTakesFewerElementsButNotMore) {
    const FxEffect effect =
        Load(Write("float Levels[3] = {0.2, 0.2, 0.2};", "float4(Levels[0], Levels[1], Levels[2], 1)"));
    EffectParameter levels = effect.GetParameters()["Levels"];
    levels.SetValue(std::array{1.0F, 0.0F});
    EXPECT_NE(GetRefusal([&] { levels.SetValue(std::array<float, 4>{}); }).find("\"Levels\""), std::string::npos);
    EXPECT_TRUE(IsNear(Show(effect), {255, 0, 51, 255}));
    EXPECT_EQ(levels.GetValueSingleArray(3), (std::vector{1.0F, 0.0F, 0.2F}));
}

TEST_F(FxEffects, BoolsIntsAndFloatsStandForEachOther) {
    const FxEffect effect =
        Load(Write("bool On; int Count; int2 Cell;", "float4(On, Count / 255.0, Cell.y / 255.0, 1)"));
    const EffectParameterCollection parameters = effect.GetParameters();
    parameters["On"].SetValue(2);
    parameters["Count"].SetValue(7.9F);
    parameters["Cell"].SetValue(std::array{3, 9});
    EXPECT_EQ(Show(effect), Color(255, 7, 9));
    EXPECT_EQ(parameters["On"].GetValueSingle(), 1);
    EXPECT_EQ(parameters["Cell"].GetValueVector2(), Vector2(3, 9));
    parameters["Count"].SetValue(16777217);
    EXPECT_EQ(parameters["Count"].GetValueInt32(), 16777217);
    parameters["Count"].SetValue(1e30F);
    EXPECT_EQ(parameters["Count"].GetValueInt32(), 2147483647);
}

TEST_F(FxEffects, AWrongTypeNamesTheParameter) {
    const FxEffect effect =
        Load(Write("struct S { float x; }; S Thing; float4 Tint; Texture2D Picture; string Note;", "1"));
    const TextureCube cube(Device, 1);
    for (const char* name : {"Thing", "Tint", "Picture", "Note"}) {
        EffectParameter parameter = effect.GetParameters()[name];
        EXPECT_NE(GetRefusal([&] { parameter.SetValue(1.0F); }).find(name), std::string::npos);
        EXPECT_NE(GetRefusal([&] { parameter.SetValue(Vector3::One); }).find(name), std::string::npos);
        EXPECT_NE(GetRefusal([&] { parameter.SetValue(cube); }).find(name), std::string::npos);
        EXPECT_NE(GetRefusal([&] { parameter.GetValueMatrix(); }).find(name), std::string::npos);
        EXPECT_NE(GetRefusal([&] { RenderParameters{{name, true}}.ApplyTo(effect); }).find(name), std::string::npos);
    }
}

TEST_F(FxEffects, MembersOfStructsInArraysAreParameters) {
    const FxEffect effect =
        Load(Write("struct Fade { float Rate; }; struct Lamp { float3 Glow; Fade Fall; }; Lamp Lamps[2];",
                   "float4(Lamps[1].Glow * Lamps[1].Fall.Rate + Lamps[0].Glow, 1)"));
    const EffectParameter lamps = effect.GetParameters()["Lamps"];
    EXPECT_EQ(lamps.GetParameterClass(), EffectParameterClass::Struct);
    EXPECT_TRUE(lamps.GetStructureMembers().empty());
    const EffectParameterCollection second = lamps.GetElements()[1].GetStructureMembers();
    second["Glow"].SetValue(Vector3(1, 0.5F, 0));
    second["Fall"].GetStructureMembers()["Rate"].SetValue(0.4F);
    EXPECT_TRUE(IsNear(Show(effect), {102, 51, 0, 255}));
}

TEST_F(FxEffects, EachStringOfAnArrayHasItsOwnDefault) {
    const FxEffect effect = Load(Write(R"(string Names[] = {"a", "b"}, Blank[2];)", "1"));
    EXPECT_EQ(effect.GetParameters()["Names"].GetElements()[0].GetValueString(), "a");
    EXPECT_EQ(effect.GetParameters()["Names"].GetElements()[1].GetValueString(), "b");
    EXPECT_EQ(effect.GetParameters()["Blank"].GetElements()[1].GetValueString(), "");
}

TEST_F(FxEffects, StringsAndAnnotationsCanBeRead) {
    const FxEffect effect = Load(
        WriteShaders(R"(string Note = "a" "b"; float K < string UIName = "Gain"; float3 Axis = {1, 2, 3}; >;)", "K") +
        "technique T < int Quality = 2; > { pass P < bool Slow = true; > { " + Shaders + " } }");
    EffectParameter note = effect.GetParameters()["Note"];
    EXPECT_EQ(note.GetValueString(), "ab");
    note.SetValue("c");
    EXPECT_EQ(effect.Clone().GetParameters()["Note"].GetValueString(), "c");
    EXPECT_TRUE(note.GetAnnotations().empty());

    const EffectAnnotationCollection annotations = effect.GetParameters()["K"].GetAnnotations();
    EXPECT_EQ(annotations["UIName"].GetValueString(), "Gain");
    EXPECT_EQ(annotations["Axis"].GetValueVector3(), Vector3(1, 2, 3));
    EXPECT_EQ(annotations["Axis"].GetColumnCount(), 3);
    EXPECT_NE(GetRefusal([&] { annotations["UIName"].GetValueSingle(); }).find("UIName"), std::string::npos);
    EXPECT_EQ(effect.GetCurrentTechnique().GetAnnotations()["Quality"].GetValueSingle(), 2);
    EXPECT_TRUE(effect.GetCurrentTechnique().GetPasses()["P"].GetAnnotations()["Slow"].GetValueBoolean());
}

TEST_F(FxEffects, PassesBringTheirStatesAndLeaveNoneBehind) {
    FxEffect effect = Load(WriteShaders("", "float4(0.2, 0, 0, 1)") + "technique Once { pass { " + Shaders + " } }" +
                           "technique Twice { pass { " + Shaders +
                           " } pass { AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; " + Shaders + " } }");
    effect.SetCurrentTechnique(effect.GetTechniques()["Twice"]);
    EXPECT_TRUE(IsNear(Show(effect), {102, 0, 0, 255}));
    effect.SetCurrentTechnique(effect.GetTechniques()["Once"]);
    Device.Clear(Color::Blue);
    effect.GetCurrentTechnique().GetPasses()[0].Apply();
    DrawTriangle();
    EXPECT_TRUE(IsNear(Picture(Device).Center(), {51, 0, 0, 255}));
}

TEST_F(FxEffects, AnAppliedPassOutlastsItsEffect) {
    Load(Write("", "float4(0, 1, 0, 1)")).GetCurrentTechnique().GetPasses()[0].Apply();
    EXPECT_EQ(Capture([this] { DrawTriangle(); }), Color(0, 255, 0));
}

TEST_F(FxEffects, AShaderArrayIsIndexedAtApply) {
    const FxEffect effect = Load(WriteShaders("int Pick;", "float4(1, 0, 0, 1)") + R"(
        float4 Other() : COLOR { return float4(0, 0, 1, 1); }
        PixelShader Table[2] = { compile ps_3_0 Shade(), compile ps_3_0 Other() };
        technique { pass { VertexShader = compile vs_3_0 Place(); PixelShader = (Table[Pick]); } })");
    EXPECT_EQ(Show(effect), Color::Red);
    EXPECT_EQ(Show(Dress(MakeSquare(), effect), {{"Pick", 1}}), Color::Blue);
    effect.GetParameters()["Pick"].SetValue(1);
    EXPECT_EQ(Show(effect), Color::Blue);
}

TEST_F(FxEffects, ASamplerPutsItsStatesOverTheDevicesAndFallsBackToItsTexture) {
    const FxEffect effect =
        Load(Write("texture Strip; sampler S : register(s3) = sampler_state { Texture = <Strip>; AddressU = Clamp; };",
                   "tex2D(S, float2(1.4, 1.4))"));
    Device.SetTexture(3, MakeTexture(Color::Yellow));
    EXPECT_EQ(Show(effect), Color::Yellow);

    Texture2D strip(Device, 2, 2);
    strip.SetData(std::array{Color::Red, Color::Lime, Color::Blue, Color::White});
    effect.GetParameters()["Strip"].SetValue(strip);
    Device.SetSamplerState(3, SamplerState::PointWrap);
    EXPECT_EQ(Show(effect), Color::Lime);
    Device.SetSamplerState(3, SamplerState::PointClamp);
    EXPECT_EQ(Show(effect), Color::White);
}

TEST_F(FxEffects, TexturesOfAllShapesAreRead) {
    const FxEffect effect = Load(Write(R"(texture Sky, Fog;
        samplerCUBE A = sampler_state { Texture = <Sky>; }; sampler3D B = sampler_state { Texture = <Fog>; };)",
                                       "texCUBE(A, float3(0, -1, 0)) + tex3D(B, float3(0.5, 0.5, 0.5))"));
    TextureCube sky(Device, 1);
    sky.SetData(CubeMapFace::NegativeY, std::array{Color::Red});
    Texture3D fog(Device, 1, 1, 1);
    fog.SetData(std::array{Color::Blue});
    EffectParameter parameter = effect.GetParameters()["Sky"];
    parameter.SetValue(sky);
    effect.GetParameters()["Fog"].SetValue(fog);
    EXPECT_EQ(Show(effect), Color::Magenta);
    EXPECT_EQ(parameter.GetValueTextureCube(), sky);

    parameter.SetValue(fog);
    EXPECT_NE(GetRefusal([&] { parameter.GetValueTextureCube(); }).find("\"Sky\""), std::string::npos);
    EXPECT_NE(GetRefusal([&] { Show(effect); }).find("\"Sky\""), std::string::npos);
}

TEST_F(FxEffects, ADescriptionListsWhatTheFileDeclares) {
    Files->Add("common.fxh", "float4x3 m : WORLD;");
    Files->Add("effect.fx",
               WriteShaders("#include \"common.fxh\"\nfloat2 Pair = {1, 2}; bool Idle = true;", "Pair.xyxy") +
                   "technique T { pass P { CullMode = None; PixelShader = compile ps_3_0 Shade(); } }");
    const EffectDescription description = DescribeEffect(*Files, "effect.fx");
    EXPECT_EQ(description.Files, (std::vector<std::string>{"effect.fx", "common.fxh"}));
    ASSERT_EQ(description.Parameters.size(), 3);
    EXPECT_EQ(description.Parameters[0].TypeName, "float4x3");
    EXPECT_EQ(description.Parameters[0].Automatic, "World");
    EXPECT_EQ(description.Parameters[1].Default, TagValue::FromList({1.0, 2.0}));
    EXPECT_EQ(description.Parameters[2].Default, TagValue(true));
    EXPECT_TRUE(description.Parameters[1].IsUsed && !description.Parameters[2].IsUsed);
    const EffectDescription::Pass& pass = description.Techniques.at(0).Passes.at(0);
    EXPECT_EQ(pass.Name + ' ' + pass.States.at(0).Field + ' ' + pass.States.at(0).Value, "P CullMode None");
}

TEST_F(DrawParameters, BindBySemanticThenByNameAndLastForOneDraw) {
    const FxEffect effect = Load(Write("float Tint = 0.2; float v1 : TINT; float Gain;", "float4(Tint, v1, Gain, 1)"));
    const Model model = Dress(MakeSquare(), effect);
    EXPECT_TRUE(IsNear(Show(model, {{"Tint", 1}, {"Gain", 0.4F}, {"Absent", Matrix::Identity}}), {51, 255, 102, 255}));
    EXPECT_TRUE(IsNear(Show(model, {{"gain", 1}}), {51, 0, 0, 255}));
    EXPECT_NE(GetRefusal([&] { Show(model, {{"Gain", 1}, {"Tint", Vector2()}}); }).find("\"v1\""), std::string::npos);
    EXPECT_TRUE(IsNear(Show(model), {51, 0, 0, 255}));
}

TEST_F(DrawParameters, WinOverTheRenderersValuesWhichThenReturn) {
    const FxEffect effect = Load(Write("float4x4 World, ViewProjection; float3 DiffuseColor;",
                                       "float4(DiffuseColor, 1)", "mul(mul(position, World), ViewProjection)"));
    const Model model = Dress(MakeSquare(), effect);
    const Matrix away = Matrix::CreateTranslation(1, 0, 0);
    EXPECT_EQ(Show(model, {{"DiffuseColor", Color::Blue}}), Color::Blue);
    EXPECT_EQ(Show(model, {{"World", away}}), Color::Black);
    EXPECT_EQ(Show(model, {{"ViewProjection", away}}), Color::Black);
    EXPECT_EQ(Show(model), Color::Red);
    EXPECT_EQ(effect.GetWorld(), Matrix::Identity);
}

TEST_F(DrawParameters, WorkOnTheBuiltInEffects) {
    const Model model = MakeSquare();
    EXPECT_EQ(Show(model, {{"BASECOLOR", Color::Blue}}), Color::Blue);
    EXPECT_EQ(Show(model), Color::Red);

    const BasicEffect basic(Device);
    const std::uint64_t revision = detail::Access::Get(basic).Revision;
    EXPECT_EQ(Show(Dress(model, basic), {{"Diffuse", Vector3(0, 1, 0)}}), Color::Lime);
    EXPECT_EQ(detail::Access::Get(basic).Revision, revision);
    EXPECT_EQ(basic.GetDiffuseColor(), Vector3::One);
}

TEST_F(DrawParameters, CanBeEditedAndAppliedForGood) {
    const FxEffect effect = Load(Write("float A, B[2];", "float4(A, B[0], B[1], 1)"));
    RenderParameters parameters{{"A", 0}, {"B", std::array{0.0F, 1.0F}}, {"C", 3}};
    const RenderParameters copy = parameters;
    EXPECT_TRUE(parameters.Set("A", true).Remove("C"));
    EXPECT_FALSE(parameters.Remove("C") || parameters.Contains("C"));
    EXPECT_TRUE(parameters.size() == 2 && copy.size() == 3);
    EXPECT_THROW(parameters.Set("", 1), ArgumentNullException);
    parameters.ApplyTo(effect);
    EXPECT_THROW((RenderParameters{{"A", 0}, {"B", 1}}.ApplyTo(effect)), InvalidOperationException);
    EXPECT_EQ(Show(effect), Color::Magenta);
}

TEST_F(DrawParameters, ASteadyPassAllocatesNothing) {
    const FxEffect effect =
        Load(Write(R"(float4x4 WorldViewProjection; float4x3 Bones[4]; float3 ALongNameForSomeColours[2];
        texture Texture; sampler S = sampler_state { Texture = <Texture>; AddressU = Clamp; };)",
                   "tex2D(S, uv) * ALongNameForSomeColours[1].xyzz",
                   "mul(float4(mul(position, Bones[1]), 1), WorldViewProjection)"));
    const detail::EffectState& state = detail::Access::Get(effect);
    const detail::PartMaterial material;
    RenderParameters parameters;
    const auto apply = [&] {
        parameters.Set("ALongNameForSomeColours", std::array{Vector3::One, Vector3::Zero});
        state.Apply(state.GetCurrentPasses()[0], {.Material = &material, .Parameters = &parameters});
    };
    apply();
    const std::size_t before = CountAllocations();
    apply();
    EXPECT_EQ(CountAllocations(), before);
}

}  // namespace
}  // namespace maquette::test
