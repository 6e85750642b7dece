#include "fx/runtime/effect_bench.hpp"
#include "maquette/scene/scene.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

class Reloading : public EffectBench {
protected:
    void Edit(FxEffect& effect, const std::string& text) {
        Files->Add("effect.fx", text);
        effect.Reload();
    }

    /// A technique with one pass, which draws in this colour.
    static std::string WriteTechnique(const std::string& name, const std::string& color) {
        return "technique " + name +
               " { pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Flat(float3(" + color +
               ")); } }\n";
    }

    const std::string Prologue =
        WriteShaders("float4 Flat(uniform float3 color) : COLOR { return float4(color, 1); }", "1");
};

TEST_F(Reloading, ReachesClonesModelsAndScenes) {
    FxEffect effect = Load(Write("", "float4(1, 0, 0, 1)"));
    const Effect clone = effect.Clone();
    const Model model = Dress(MakeSquare(), effect.Clone());
    Scene scene(Device);
    scene.Spawn(model);
    const auto showScene = [&] { return Capture([&] { scene.Draw(Matrix::Identity, Matrix::Identity); }); };
    EXPECT_EQ(showScene(), Color::Red);
    effect.Clone();

    Edit(effect, Write("float4 Tint = {0, 0, 1, 1};", "Tint"));
    EXPECT_EQ(Show(effect), Color::Blue);
    EXPECT_EQ(Show(clone), Color::Blue);
    EXPECT_EQ(Show(model), Color::Blue);
    EXPECT_EQ(showScene(), Color::Blue);
}

TEST_F(Reloading, AnEditThatBlendsIsSortedAsBlendedInAScene) {
    const auto write = [](const std::string& states) {
        return "float4x4 WorldViewProjection;"
               "float4 Put(float4 p : POSITION) : POSITION { return mul(p, WorldViewProjection); }"
               "float4 Dim() : COLOR { return float4(0.2, 0, 0, 1); }"
               "technique { pass { VertexShader = compile vs_3_0 Put(); PixelShader = compile ps_3_0 Dim();" +
               states + "} }";
    };
    FxEffect effect = Load(write(""));
    const Model model = Dress(MakeSquare(), effect);
    Scene scene(Device);
    scene.Spawn(model);
    scene.Spawn(model, Matrix::CreateTranslation(0, 0, 0.25F));
    const Matrix projection = Matrix::CreateScale(1, 1, -1) * Matrix::CreateTranslation(0, 0, 1);

    // The nearer square writes depth, so both add up only if the farther one is drawn first.
    Edit(effect, write("AlphaBlendEnable = true; SrcBlend = One; DestBlend = One;"));
    EXPECT_NEAR(Capture([&] { scene.Draw(Matrix::Identity, projection); }).R, 102, 2);
}

TEST_F(Reloading, KeepsWhatWasSetAndTakesNewDefaultsForTheRest) {
    FxEffect effect =
        Load(Write("struct S { float x; }; float A = 1, B = 1, C, List[3]; S Thing; texture Picture;", "1"));
    const EffectParameterCollection parameters = effect.GetParameters();
    const Texture2D picture = MakeTexture(Color::Red);
    RenderParameters{{"A", 0.2F}, {"C", 1}, {"List", std::array{1, 2, 3}}, {"Picture", picture}}.ApplyTo(effect);
    const EffectParameter member = parameters["Thing"].GetStructureMembers()["x"];
    EffectParameter(member).SetValue(5);
    EXPECT_EQ(Show(Dress(MakeSquare(), effect), {{"B", 0}}), Color::White);

    Edit(effect, Write("texture Other, Picture; struct S { float3 w; float x; }; S Thing; float2 C = 0.6; float "
                       "List[2], B = 0.4, A = 0;",
                       "float4(A, B, C.x, 1)"));
    EXPECT_TRUE(IsNear(Show(effect), {51, 102, 153, 255}));
    EXPECT_EQ(parameters["List"].GetValueSingleArray(2).back(), 2);
    EXPECT_EQ(parameters["Picture"].GetValueTexture2D(), picture);
    EXPECT_EQ(member.GetValueSingle(), 5);
    EXPECT_EQ(parameters["Thing"].GetStructureMembers()[1], member);
}

TEST_F(Reloading, AParameterHandleFollowsItsName) {
    const std::string original = Write("float Gain, List[3];", "float4(Gain, List[2], 0, 1)");
    FxEffect effect = Load(original);
    const Model model = Dress(MakeSquare(), effect);
    const RenderParameters lent{{"Gain", 1}};
    EXPECT_EQ(Show(model, lent), Color::Red);
    EffectParameter gain = effect.GetParameters()["Gain"];
    EffectParameter last = effect.GetParameters()["List"].GetElements()[2];

    Edit(effect, Write("float List[1], v2 : Gain;", "float4(0, List[0], v2, 1)"));
    gain.SetValue(1);
    last.SetValue(1);
    EXPECT_EQ(gain.GetValueSingle(), 0);
    EXPECT_FALSE(effect.GetParameters().Find("Gain"));
    EXPECT_EQ(Show(model, lent), Color::Blue);

    Edit(effect, original);
    gain.SetValue(1);
    last.SetValue(1);
    EXPECT_EQ(Show(effect), Color::Yellow);
}

TEST_F(Reloading, TechniquesAndPassesFollowTheirNames) {
    FxEffect effect = Load(Prologue + WriteTechnique("A", "1, 0, 0") + WriteTechnique("B", "0, 1, 0"));
    const EffectTechnique second = effect.GetTechniques()["B"];
    const EffectPass pass = second.GetPasses()[0];
    effect.SetCurrentTechnique(second);
    Edit(effect, Prologue + WriteTechnique("A", "1, 0, 0") + WriteTechnique("B", "0, 0, 1"));
    EXPECT_EQ(effect.GetCurrentTechnique(), second);

    Edit(effect,
         Prologue + WriteTechnique("C", "1, 1, 1") + WriteTechnique("A", "1, 0, 0") + WriteTechnique("B", "1, 1, 0"));
    EXPECT_EQ(Show(effect), Color::Yellow);
    effect.SetCurrentTechnique(effect.GetTechniques()["A"]);
    pass.Apply();
    EXPECT_EQ(Capture([this] { DrawTriangle(); }), Color::Yellow);
    effect.SetCurrentTechnique(second);
    EXPECT_EQ(effect.GetCurrentTechnique().GetName(), "B");

    Edit(effect, Prologue + WriteTechnique("C", "1, 1, 1"));
    EXPECT_EQ(Show(effect), Color::White);
    EXPECT_NE(GetRefusal([&] { pass.Apply(); }).find("\"B\""), std::string::npos);
    EXPECT_THROW(effect.SetCurrentTechnique(second), InvalidOperationException);
}

TEST_F(Reloading, ABrokenEditKeepsTheOldEffectAndIsReportedOnce) {
    Files->Add("tint.fxh", "float4 Tint = {1, 0, 0, 1};");
    FxEffect effect = Load(Write("#include \"tint.fxh\"", "Tint"));
    EXPECT_FALSE(effect.HasChanged());
    Files->Add("tint.fxh", "\n#include \"later.fxh\"");
    EXPECT_TRUE(effect.HasChanged());
    const ContentLoadException failure = CatchLoadFailure([&] { effect.Reload(); });
    EXPECT_EQ(failure.GetFile() + ':' + failure.GetPlace(), "tint.fxh:2");
    EXPECT_FALSE(effect.HasChanged());
    EXPECT_EQ(Show(effect), Color::Red);

    Files->Add("later.fxh", "float4 Tint = {0, 1, 0, 1};");
    EXPECT_TRUE(effect.HasChanged());
    effect.Reload();
    EXPECT_FALSE(effect.HasChanged());
    EXPECT_EQ(Show(effect), Color::Lime);
}

}  // namespace
}  // namespace maquette::test
