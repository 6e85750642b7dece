#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "effects/states/state_fields.hpp"
#include "effects/states/state_registry.hpp"
#include "fx/states/effect_states.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

/// A technique of one pass. Single quotes stand for double ones.
std::string WritePass(const std::string& annotations, const std::string& states = "") {
    std::string text = "technique { pass < " + annotations + " > { " + states + " } }\n";
    std::ranges::replace(text, '\'', '"');
    return text;
}

std::string WriteGlow(const std::string& preset) {
    return WritePass("string state = 'Glow'; string blendstate = '" + preset + "';");
}

class FxStates : public testing::Test {
protected:
    /// The first pass of the last technique.
    fx::PassStates Load(const std::string& text, const std::string& name = "a.fx") {
        Files.Add(name, text);
        Compiled = fx::CompileEffect(Files, name, {});
        return fx::ResolveStates(Compiled, Manager, Compiled.Report).back().front();
    }
    std::string Refuse(const std::string& text, const std::string& name = "a.fx") {
        return CatchLoadFailure([&] { Load(text, name); }).what();
    }
    RenderStates Resolve(const fx::PassStates& pass, const RenderStates& device = {}) const {
        const fx::StateOverrides states = pass.GetOverrides(device, Compiled.Constants);
        return {states.Blend.value_or(device.Blend), states.DepthStencil.value_or(device.DepthStencil),
                states.Rasterizer.value_or(device.Rasterizer)};
    }
    RenderStates Classic(const std::string& states, const RenderStates& device = {}) {
        return Resolve(Load(WritePass("", states)), device);
    }
    SamplerState Sample(const std::string& states, const SamplerState& device = {}, const std::string& inPass = "") {
        const fx::PassStates pass = Load("texture T; sampler S : register(s2) = sampler_state { Texture = <T>; " +
                                         states + " };\nfloat4 Main() : COLOR { return tex2D(S, 0); }\n" +
                                         WritePass("", inPass + "PixelShader = compile ps_2_0 Main();"));
        return pass.GetSampler(0, 0, device, Compiled.Constants);
    }

    MemorySource Files;
    fx::CompiledEffect Compiled;
    RenderStateManager Manager = detail::CreateStateManager();
};

testing::AssertionResult Mentions(const std::string& message, std::initializer_list<const char*> pieces) {
    for (const char* piece : pieces) {
        if (message.find(piece) == std::string::npos) return testing::AssertionFailure() << piece << " in " << message;
    }
    return testing::AssertionSuccess();
}

constexpr RenderStates OddStates{BlendState::NonPremultiplied, DepthStencilState::None, RasterizerState::CullClockwise};

TEST_F(FxStates, ABundleReplacesAllThreeStatesAndNoneLeavesTheDevices) {
    EXPECT_EQ(Resolve(Load(WritePass("string state = 'Default';")), OddStates), RenderStates());
    EXPECT_EQ(Resolve(Load(WritePass("string UIName = 'Other';")), OddStates), OddStates);
    EXPECT_EQ(Resolve(Load(WritePass("string BlendState = 'BlendState.additive';")), OddStates),
              RenderStates{BlendState::Additive});
    EXPECT_EQ(Manager.GetNames(), std::vector<std::string>{"Default"});
}

TEST_F(FxStates, AFieldGoesWhereItBelongsAndNoPresetUndoesIt) {
    Load(
        WritePass("string state = 'UI';"
                  "string blendstate = 'alphasourceblend = INVERSESOURCEALPHA; MultiSampleAntiAlias = false;';"
                  "string depthstate = 'DepthRead; ReferenceStencil=0x7f; ColorWriteChannels = Red | Blue';"
                  "string renderstate = 'CullNone; FillMode = FillMode.WireFrame; DepthBias = -.25f;"
                  " BlendFactor = (1, 0, 0.2, 0)';"));
    RenderStates expected{.DepthStencil = DepthStencilState::DepthRead,
                          .Rasterizer = {CullMode::None, FillMode::WireFrame, -0.25F, 0, false}};
    expected.Blend.AlphaSourceBlend = Blend::InverseSourceAlpha;
    expected.Blend.ColorWriteChannels = ColorWriteChannels::Red | ColorWriteChannels::Blue;
    expected.Blend.BlendFactor = Color(255, 0, 51, 0);
    expected.DepthStencil.ReferenceStencil = 127;
    EXPECT_EQ(Manager.Get("ui"), expected);
}

TEST_F(FxStates, EachFieldIsItsOwnAndIsDescribedAsItIsWritten) {
    int count = 0;
    for (const detail::StateField& field : detail::GetStateFields()) {
        if (field.Group == detail::StateGroup::Sampler || field.Name.ends_with("AlphaBlendEnable")) continue;
        const double other = field.Get(detail::StateDraft()) == 1 ? 0 : 1;
        const std::string item = std::string(field.Name) + " = " + WriteStateText(field.Kind, other);
        const auto texts = Load(WritePass("string renderstate = '" + item + "';")).Describe({});
        ASSERT_EQ(texts.size(), 1U) << item;
        EXPECT_EQ(texts[0].Field + " = " + texts[0].Value, item);
        ++count;
    }
    EXPECT_EQ(count, 12 + 16 + 6);
}

TEST_F(FxStates, UnknownNamesFieldsAndValuesAreErrorsWithTheirLine) {
    const auto refuse = [this](const std::string& annotations, const std::string& states = "") {
        return Refuse("\n\n" + WritePass(annotations, states));
    };
    EXPECT_TRUE(Mentions(refuse("string state = 'Nope';"), {"a.fx:3:", "Nope", "fx-state-unknown"}));
    EXPECT_TRUE(Mentions(refuse("string blendstate = 'None';"), {"a.fx:3:", "Additive", "fx-state-unknown"}));
    EXPECT_TRUE(Mentions(refuse("string blendstate = 'Glow = 1';"), {"a.fx:3:", "Glow", "fx-state-field"}));
    EXPECT_TRUE(Mentions(refuse("string blendstate = 'AddressU = Wrap';"), {"sampler", "fx-state-field"}));
    EXPECT_TRUE(Mentions(refuse("int state = 1;"), {"a.fx:3:", "fx-state-value"}));
    for (const std::string item :
         {"CullMode = Back", "CullMode = 3", "CullMode =", "DepthBias = nan", "DepthBias = 1e99", "StencilMask = 1e12",
          "BlendFactor = 1, 2", "BlendFactor = (", "FillMode = Solid | Solid"}) {
        EXPECT_TRUE(Mentions(refuse("string renderstate = '" + item + "';"), {"a.fx:3:", "fx-state-value"})) << item;
    }
    EXPECT_TRUE(Mentions(refuse("", "\nCulMode = None;"), {"a.fx:4:", "CulMode", "fx-state-field"}));
    EXPECT_TRUE(Mentions(refuse("", "ZFunc = Sometimes;"), {"Sometimes", "LessEqual", "fx-state-value"}));
    EXPECT_TRUE(Mentions(refuse("", "CullMode = 0;"), {"fx-state-value"}));
    EXPECT_TRUE(Mentions(refuse("", "MinFilter[16] = Point;"), {"fx-state-field"}));
}

TEST_F(FxStates, OtherEffectsReuseANameAndFollowItsReload) {
    const fx::PassStates before = Load(WriteGlow("Additive"));
    const fx::PassStates picker = Load(WritePass("string state = 'glow';"), "b.fx");
    EXPECT_EQ(Resolve(picker).Blend, BlendState::Additive);
    EXPECT_TRUE(picker.Blends({}));
    Load(WriteGlow("Opaque"));
    EXPECT_FALSE(picker.Blends({}));
    EXPECT_EQ(Resolve(before).Blend, BlendState::Additive);

    EXPECT_TRUE(Mentions(Refuse(WritePass("string state = 'Glow';")), {"fx-state-unknown"}));
    Load(WritePass(""));
    EXPECT_FALSE(Manager.Find("Glow"));
    Load(WriteGlow("AlphaBlend"), "c.fx");
    EXPECT_EQ(Resolve(picker).Blend, BlendState::AlphaBlend);
}

TEST_F(FxStates, AConflictNamesBothLinesAndDefinesNothing) {
    Load("\n" + WriteGlow("Additive"));
    Load(WriteGlow("Additive"), "same.fx");
    const std::string fresh = WritePass("string state = 'Fresh'; string depthstate = 'None';");
    EXPECT_TRUE(
        Mentions(Refuse(fresh + "\n" + WriteGlow("Opaque"), "b.fx"), {"b.fx:3:", "a.fx:2", "fx-state-conflict"}));
    EXPECT_TRUE(Mentions(Refuse(WriteGlow("Opaque") + WriteGlow("AlphaBlend")), {"a.fx:2:", "a.fx:1"}));
    EXPECT_TRUE(Mentions(Refuse(fresh + WriteGlow("Opaque") + WritePass("", "Bad = 1;")), {"fx-state-field"}));
    EXPECT_TRUE(Mentions(Refuse(WritePass("string state = 'Default'; string depthstate = 'None';")), {"built in"}));
    EXPECT_EQ(Manager.GetNames(), (std::vector<std::string>{"Default", "Glow"}));
    EXPECT_EQ(Manager.Get("Glow").Blend, BlendState::Additive);
}

TEST_F(FxStates, EffectsThatShareAnIncludeTakeItsEditInAnyOrder) {
    const std::string text = "#include \"glow.fxh\"\n";
    Files.Add("glow.fxh", WriteGlow("Additive"));
    for (const char* name : {"a.fx", "b.fx"}) Load(text, name);
    Files.Add("glow.fxh", WriteGlow("AlphaBlend"));
    for (const char* name : {"b.fx", "a.fx"}) {
        Load(text, name);
        EXPECT_EQ(Manager.Get("Glow").Blend, BlendState::AlphaBlend);
    }
}

TEST_F(FxStates, TheProgramDefinesNamesButNotOverAnEffects) {
    Manager.Define("Mine", {});
    const fx::PassStates pass = Load(WriteGlow("Additive") + WritePass("string state = 'Mine';"));
    Manager.Define("MINE", OddStates);
    EXPECT_EQ(Resolve(pass), OddStates);
    EXPECT_THROW(Manager.Define("Glow", OddStates), ArgumentException);
    EXPECT_THROW(Manager.Define("default", OddStates), ArgumentException);
    EXPECT_THROW(Manager.Define("", {}), ArgumentNullException);
    EXPECT_THROW(Manager.Get("Nope"), KeyNotFoundException);
    EXPECT_TRUE(Mentions(Refuse(WritePass("string state = 'Mine'; string depthstate = 'None';")), {"by the program"}));
}

TEST_F(FxStates, ThreadsDefineNamesTogether) {
    const auto define = [this](const std::string& prefix) {
        for (int index = 0; index < 200; ++index)
            Manager.Define(prefix + std::to_string(index), Manager.Get("Default"));
    };
    std::thread other(define, "a");
    define("b");
    other.join();
    EXPECT_EQ(Manager.GetNames().size(), 401U);
}

TEST_F(FxStates, ClassicStatesChangeOnlyTheirFields) {
    RenderStates expected = OddStates;
    expected.Rasterizer.FillMode = FillMode::WireFrame;
    expected.DepthStencil.DepthBufferFunction = CompareFunction::Greater;
    expected.DepthStencil.CounterClockwiseStencilDepthBufferFail = StencilOperation::IncrementSaturation;
    expected.DepthStencil.StencilMask = -1;
    expected.Blend.ColorWriteChannels1 = ColorWriteChannels::Red | ColorWriteChannels::Alpha;
    expected.Blend.BlendFactor = Color(2, 3, 4, 1);
    const std::string same = "StencilMask = 0xFFFFFFFF; BlendFactor = 0x01020304;";
    EXPECT_EQ(Classic(same + "FILLMODE = wireframe; ZFunc = Greater; CCW_StencilZFail = IncrSat;"
                             "ColorWriteEnable1 = Red | Alpha; ColorWriteEnable = true;",
                      OddStates),
              expected);
    EXPECT_EQ(Classic(same + "FillMode = 2; ZFunc = 5; CCW_StencilZFail = 4; ColorWriteEnable1 = 9;", OddStates),
              expected);
    EXPECT_EQ(Resolve(Load(WritePass("string blendstate = 'Additive';", "CullMode = CW;")), OddStates),
              (RenderStates{.Blend = BlendState::Additive, .Rasterizer = RasterizerState::CullClockwise}));
}

TEST_F(FxStates, ClassicBlendingSetsAlphaUnlessThatIsSeparate) {
    const std::string additive = "SrcBlend = SrcAlpha; DestBlend = One;";
    EXPECT_EQ(Classic("AlphaBlendEnable = TRUE;" + additive).Blend, BlendState::Additive);
    EXPECT_EQ(Classic("AlphaBlendEnable = false; BlendOp = Max;" + additive, OddStates).Blend, BlendState::Opaque);
    EXPECT_EQ(Classic("AlphaBlendEnable = true;", OddStates), OddStates);
    EXPECT_EQ(Classic(additive + "DestBlendAlpha = DestAlpha; SeparateAlphaBlendEnable = true;").Blend,
              (BlendState{Blend::SourceAlpha, Blend::One, BlendFunction::Add, Blend::One, Blend::DestinationAlpha}));
    EXPECT_EQ(Classic(additive + "DestBlendAlpha = Zero; SeparateAlphaBlendEnable = 0;").Blend, BlendState::Additive);
    EXPECT_EQ(Classic("BlendOp = RevSubtract;").Blend.AlphaBlendFunction, BlendFunction::ReverseSubtract);
    EXPECT_EQ(Classic("SrcBlend = BothSrcAlpha; DestBlend = One;").Blend, BlendState::NonPremultiplied);
    EXPECT_TRUE(Compiled.Report.empty());
}

TEST_F(FxStates, AStateFollowsItsParameterWhileThatIsValid) {
    const fx::PassStates pass = Load("int Cull = 1;\n" + WritePass("", "CullMode = <Cull>;"));
    EXPECT_EQ(Resolve(pass).Rasterizer.CullMode, CullMode::None);
    for (const int value : {3, 99}) {
        std::memcpy(&Compiled.Constants[Compiled.Parameters[0].Offset], &value, sizeof value);
        EXPECT_EQ(Resolve(pass, OddStates).Rasterizer.CullMode,
                  value == 3 ? CullMode::CullCounterClockwiseFace : OddStates.Rasterizer.CullMode);
    }
}

TEST_F(FxStates, StatesThatXnaLacksAreReported) {
    EXPECT_EQ(Classic("FogEnable = false;\nAlphaRef = 128; Wrap0 = U | V; ColorOp[0] = Modulate;"), RenderStates());
    ASSERT_EQ(Compiled.Report.size(), 4U);
    EXPECT_EQ(Compiled.Report[0].Severity, Severity::Info);
    EXPECT_EQ(Compiled.Report[1].Severity, Severity::Warning);
    EXPECT_EQ(Compiled.Report[1].Code + " " + Compiled.Report[1].Subject, "fx-state-ignored a.fx:2");

    Files.Add("b.fx", WriteGlow("Additive") + WritePass("", "FillMode = Point;"));
    Compiled = fx::CompileEffect(Files, "b.fx", {});
    EXPECT_EQ(CatchLoadFailure([&] { ResolveStates(Compiled, Manager, Compiled.Report, true); }).GetCode(),
              "fx-state-approximated");
    EXPECT_FALSE(Manager.Find("Glow"));
}

TEST_F(FxStates, SamplersChangeOnlyTheirFieldsInEitherSpelling) {
    EXPECT_EQ(Sample("", SamplerState::AnisotropicClamp), SamplerState::AnisotropicClamp);
    EXPECT_EQ(Sample("MagFilter = LINEAR; AddressV = Mirror; MipLodBias = -1.5;", SamplerState::PointClamp),
              (SamplerState{TextureFilter::MinPointMagLinearMipPoint, TextureAddressMode::Clamp,
                            TextureAddressMode::Mirror, TextureAddressMode::Clamp, 4, 0, -1.5F}));
    EXPECT_EQ(Sample("MinFilter = Anisotropic; MagFilter = Linear; MaxAnisotropy = 8; MaxMipLevel = 1;"),
              (SamplerState{.Filter = TextureFilter::Anisotropic, .MaxAnisotropy = 8, .MaxMipLevel = 1}));
    EXPECT_EQ(Sample("MipFilter = None;"),
              (SamplerState{.Filter = TextureFilter::LinearMipPoint, .UseMipMaps = false}));
    EXPECT_EQ(Sample("Filter = MIN_LINEAR_MAG_MIP_POINT;").Filter, TextureFilter::MinLinearMagPointMipPoint);
    EXPECT_EQ(Sample("Filter = Point;", SamplerState::AnisotropicWrap), SamplerState::PointWrap);
    EXPECT_EQ(Sample("Filter = Point;", {}, "MipFilter[2] = Linear; AddressU[1] = Clamp;"),
              SamplerState{TextureFilter::PointMipLinear});
    EXPECT_EQ(Sample("AddressU = Border; BorderColor = 0xFFFFFFFF;").AddressU, TextureAddressMode::Clamp);
    EXPECT_NE(Compiled.Report.Find("fx-state-approximated"), nullptr);
    EXPECT_EQ(CatchLoadFailure([&] { Sample("CullMode = None;"); }).GetCode(), "fx-state-field");
}

}  // namespace
}  // namespace maquette::test
