#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "fx/effect/constant_block.hpp"
#include "fx/effect/front_end.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::fx {
namespace {

using NumberList = std::vector<double>;
using WordList = std::vector<std::string>;

/// That of the last global.
NumberList GetDefault(std::string_view text) {
    const FrontEnd effect(text);
    const Tree& tree = effect.Globals->Tree;
    return ReadNumbers(effect.Layout.Constants, effect.Layout.Parameters.back(), tree.Globals.back().Type, tree);
}

template <class Number>
void StoreNumber(std::vector<std::byte>& constants, const Parameter& parameter, Number number) {
    std::memcpy(&constants[parameter.Offset], &number, sizeof number);
}

TEST(FxDefaults, AreWorkedOutAsDirect3DDoes) {
    const std::vector<std::pair<std::string, NumberList>> cases = {
        {"float2 a;", {0, 0}},
        {"const float3 a = 2;", {2, 2, 2}},
        {"float2 a = float4(1, 2, 3, 4);", {1, 2}},
        {"float4 a = {float2(1, 2), {3}, 4};", {1, 2, 3, 4}},
        {"float2 a[2] = {1, 2, 3, 4};", {1, 2, 3, 4}},
        {"float4 a = {1 / 2, 1 / 2., -7 % 4, -7.5 % 2};", {0, 0.5, -3, -1.5}},
        {"int4 a = {-2.9, 0x10 | 010, -8 >> 1, ~0};", {-2, 24, -4, -1}},
        {"uint2 a = {0xFFFFFFFF, 0x10001u * 0x10001u};", {4294967295, 0x20001}},
        {"bool3 a = {0.5, TRUE && !1, 2 > 1};", {1, 0, 1}},
        {"float2 a = float2(1, 5) > 2 ? 10 : float2(3, 4);", {3, 10}},
        {"static const float4 c = {1, 2, 3, 4}; float3 a = c.wzr * c[1];", {8, 6, 2}},
        {"static float3x3 m = {1, 2, 3, 4, 5, 6, 7, 8, 9}; float2x2 a = (float2x2)m;", {1, 2, 4, 5}},
        {"static float2x3 m = {1, 2, 3, 4, 5, 6}; float4 a = {m._m10_m02, m._12, m[1].y};", {4, 3, 2, 5}},
        {"static float2x3 m = {1, 2, 3, 4, 5, 6}; float3 a = mul(float2(1, 10), m);", {41, 52, 63}},
        {"static float2x3 m = {1, 2, 3, 4, 5, 6}; float2 a = mul(m, float3(1, 10, 100));", {321, 654}},
        {"static float2x3 m = {1, 2, 3, 4, 5, 6}; float2x2 a = mul(m, transpose(m));", {14, 32, 32, 77}},
        {"float3 a = normalize(float3(3, 0, -4));", {0.6F, 0, -0.8F}},
        {"float4 a = {cos(radians(180)), pow(2, 3), lerp(2, 4, .25), max(3, 2) / 2};", {-1, 8, 2.5, 1}},
        {"float4 a = {cross(float3(1, 0, 0), float3(0, 1, 0)), distance(float2(1, 1), float2(4, 5))};", {0, 0, 1, 5}},
        {"float other = 3; float a = other * 2;", {6}},
        {"float a < int b = 1; >= 4;", {4}},
        {"struct S { int i; float2 f; }; S a[] = {{1.5, 2.5, 3}, (S)7.5};", {1, 2.5, 3, 7, 7.5, 7.5}},
        {"struct S { int i; float2 f; }; static S s = {1, 2, 3}; float a = s.f.y;", {3}},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(GetDefault(text), expected) << text;
}

TEST(FxLayout, FollowsStd140WhateverTheRegistersSay) {
    const FrontEnd effect(R"(
        float a : register(vs, c3) : register(ps, c3); float3 b; bool c; float d; float2 e; static float skipped;
        float f[2]; float4x3 g[2]; row_major float4x3 h;
        struct S { float x; float2 y; float2x2 z; }; S i[2][3];
        #pragma pack_matrix(row_major)
        cbuffer B { float2x4 j : packoffset(c0); column_major float2x4 k; int l; })");
    std::vector<std::uint32_t> offsets;
    offsets.reserve(effect.Layout.Parameters.size());
    for (const Parameter& parameter : effect.Layout.Parameters) offsets.push_back(parameter.Offset);
    EXPECT_EQ(offsets, (std::vector<std::uint32_t>{0, 16, 28, 32, 40, 48, 80, 176, 240, 528, 560, 624}));
    EXPECT_EQ(effect.Layout.Constants.size(), 640U);

    const auto strides = [&](std::size_t index) {
        const Parameter& parameter = effect.Layout.Parameters[index];
        return std::array{parameter.ElementCount, parameter.ElementStride, parameter.RowStride, parameter.ColumnStride};
    };
    EXPECT_EQ(strides(6), (std::array{2U, 48U, 4U, 16U}));
    EXPECT_EQ(strides(7), (std::array{0U, 0U, 16U, 4U}));
    EXPECT_EQ(strides(8), (std::array{6U, 48U, 0U, 0U}));
    EXPECT_EQ(effect.Layout.Parameters[8].Members[1].Offset, 8U);
    EXPECT_EQ(effect.Layout.Parameters[2].Type, EffectParameterType::Bool);
}

TEST(FxLayout, StoresAMatrixByColumnUnlessItIsRowMajor) {
    const FrontEnd effect("float2x2 a = {1, 2, 3, 4}; row_major float2x2 b = {1, 2, 3, 4};");
    std::array<float, 16> stored{};
    ASSERT_EQ(effect.Layout.Constants.size(), sizeof stored);
    std::memcpy(stored.data(), effect.Layout.Constants.data(), sizeof stored);
    EXPECT_EQ(stored, (std::array<float, 16>{1, 3, 0, 0, 2, 4, 0, 0, 1, 2, 0, 0, 3, 4, 0, 0}));
}

TEST(FxParameters, KeepSemanticsAnnotationsAndStrings) {
    const FrontEnd effect(R"(
        float a : Gain < string s = "x" "y"; bool b = true; int i = 2.5; float f = 1; float3 v = {1, 2, 3};
                         float4x4 m = 2; float l[2] = {1, 2}; >;
        string Title = "Toon";)");
    const Parameter& gain = effect.Layout.Parameters[0];
    EXPECT_EQ(gain.Semantic, "Gain");
    ASSERT_EQ(gain.Annotations.size(), 7U);
    EXPECT_EQ(gain.Annotations[0].Value.GetString(), "xy");
    EXPECT_TRUE(gain.Annotations[1].Value.GetBool());
    EXPECT_EQ(gain.Annotations[2].Value.GetInteger(), 2);
    EXPECT_EQ(gain.Annotations[3].Value.GetKind(), TagKind::Number);
    EXPECT_EQ(gain.Annotations[4].Value.GetVector3().Z, 3);
    EXPECT_EQ(gain.Annotations[5].Value.GetMatrix().M43, 2);
    EXPECT_EQ(gain.Annotations[6].Value.GetList().size(), 2U);
    EXPECT_EQ(effect.Layout.Parameters[1].Texts.at(0), "Toon");
}

TEST(FxSamplers, NameTheirTexturesOrStandForOne) {
    const FrontEnd effect(R"(
        texture Plain; textureCUBE Sky[2];
        sampler A : register(ps, s3) = sampler_state { texture = <Sky[1]>; MinFilter = POINT; MaxAnisotropy = 2 * 4 };
        sampler3D B = sampler_state { Texture = (Plain); };
        sampler2D Own[2] : register(s[4]);
        sampler Copy = A;)");
    const std::vector<GlobalLayout>& globals = effect.Layout.Globals;
    const Sampler& first = globals[2].Samplers[0];
    EXPECT_EQ(first.Texture, 1);
    EXPECT_EQ(first.TextureElement, 1U);
    EXPECT_EQ(first.Register, 3);
    EXPECT_EQ(first.Shape, TextureShape::Cube);
    EXPECT_EQ(first.States[0].Words, WordList{"POINT"});
    EXPECT_EQ(first.States[1].Evaluate({}), NumberList{8});
    EXPECT_EQ(globals[3].Samplers[0].Shape, TextureShape::Volume);
    EXPECT_EQ(globals[3].Samplers[0].Register, -1);
    EXPECT_EQ(globals[4].Samplers[1].Register, 5);
    EXPECT_EQ(globals[4].Samplers[1].Texture, 2);
    EXPECT_EQ(globals[5].Samplers[0].States.size(), 2U);
    ASSERT_EQ(effect.Layout.Parameters.size(), 3U);
    EXPECT_EQ(effect.Layout.Parameters[2].Name, "Own");
    EXPECT_EQ(effect.Layout.Parameters[2].Type, EffectParameterType::Texture2D);
}

TEST(FxSamplers, MayNameATextureThatIsNotDeclared) {
    const FrontEnd effect("sampler A { Texture = <Mask>; }\nsampler B { Texture = <Mask>; }");
    ASSERT_EQ(effect.Layout.Parameters.size(), 1U);
    EXPECT_EQ(effect.Layout.Parameters[0].Name, "Mask");
    ASSERT_EQ(effect.Report.size(), 1U);
    EXPECT_EQ(effect.Report[0].Code + " " + effect.Report[0].Subject, "fx-texture-undeclared a.fx:1");
}

TEST(FxPasses, TellWordsFromParameters) {
    const FrontEnd effect(R"(
        float Alpha = 1; static float doubled = Alpha * 2;
        technique { pass { ColorWriteEnable = Red | Alpha; ColorWriteEnable = Alpha; ColorWriteEnable = true;
                           ColorWriteEnable = <Alpha>; DepthBias = doubled + 1; MinFilter[2] = Linear; } })");
    const Pass& pass = effect.Techniques[0].Passes[0];
    EXPECT_TRUE(pass.Programs.empty());
    EXPECT_EQ(pass.States[0].Words, (WordList{"Red", "Alpha"}));
    EXPECT_EQ(pass.States[1].Words, WordList{"Alpha"});
    EXPECT_EQ(pass.States[2].Words, WordList{"true"});
    EXPECT_TRUE(pass.States[3].ReadsParameters);
    EXPECT_EQ(pass.States[5].Index, 2);
    std::vector<std::byte> constants = effect.Layout.Constants;
    StoreNumber(constants, effect.Layout.Parameters[0], 4.0F);
    EXPECT_EQ(pass.States[4].Evaluate(constants), NumberList{9});
}

TEST(FxPasses, SpellOutStateObjectsAsClassicStates) {
    const FrontEnd effect(R"(
        DepthStencilState Read { DepthWriteMask = ZERO; DepthFunc = LESS_EQUAL; };
        RasterizerState Turned { CullMode = Back; FrontCounterClockwise = TRUE; };
        technique10 { pass { SetDepthStencilState(Read, 5); SetRasterizerState(Turned); } })");
    const std::vector<StateAssignment>& states = effect.Techniques[0].Passes[0].States;
    ASSERT_EQ(states.size(), 4U);
    EXPECT_EQ(states[0].Name + states[1].Name + states[2].Name, "ZWriteEnableZFuncStencilRef");
    EXPECT_EQ(states[0].Evaluate({}), NumberList{0});
    EXPECT_EQ(states[2].Evaluate({}), NumberList{5});
    EXPECT_EQ(states[3].Words, WordList{"CW"});
}

const char* const ShaderTables = R"(
    float4 V(float4 p : POSITION, uniform int n) : POSITION { return p; }
    float4 P(uniform int n) : COLOR { return n; }
    VertexShader Vs[] = { compile vs_2_0 V(0), compile vs_2_0 V(1) };
    PixelShader Ps[3] = { compile ps_2_0 P(0), compile ps_2_0 P(1), compile ps_2_0 P(2) };
    int Pick;)";

TEST(FxPasses, ShareTheProgramsOfEqualCalls) {
    const FrontEnd effect(std::string(ShaderTables) + R"(
        technique { pass { VertexShader = Vs[1]; PixelShader = compile ps_2_0 P(2); }
                    pass { vertexshader = compile vs_2_0 V(1); pixelshader = <Ps[2]>; }
                    pass { VertexShader = Vs[0]; PixelShader = Ps[2]; } })");
    EXPECT_EQ(effect.Calls.size(), 2U);
    EXPECT_EQ(effect.Techniques[0].Passes[1].Programs, std::vector{0});
    EXPECT_EQ(effect.Layout.DefaultTransform, -1);
}

TEST(FxPasses, ChooseFromShaderArraysWithoutAllocating) {
    const FrontEnd effect(std::string(ShaderTables) + R"(
        int VsIndices[4] = {1, 0, 0, 1}; static const int PsIndices[4] = {0, 2, 2, 1};
        technique { pass { VertexShader = (Vs[VsIndices[Pick]]); PixelShader = (Ps[PsIndices[Pick]]); }
                    pass { VertexShader = (Vs[Pick > 1 ? 1 : 0]); PixelShader = (Ps[(int)Pick % 3]); } })");
    const std::vector<Pass>& passes = effect.Techniques[0].Passes;
    EXPECT_EQ(passes[0].Programs.size(), 3U);
    EXPECT_EQ(passes[1].Programs.size(), 6U);
    std::vector<std::byte> constants = effect.Layout.Constants;
    const auto choose = [&](const Pass& pass, std::int32_t pick) {
        StoreNumber(constants, effect.Layout.Parameters[0], pick);
        const std::size_t before = test::CountAllocations();
        const std::size_t position = pass.Choose(constants);
        EXPECT_EQ(test::CountAllocations(), before);
        const ShaderCalls& calls = effect.Calls[static_cast<std::size_t>(pass.Programs[position])];
        return calls.Vertex->Operands[0].Text + calls.Pixel->Operands[0].Text;
    };
    EXPECT_EQ(choose(passes[0], -5), "10");
    EXPECT_EQ(choose(passes[0], 2), "02");
    EXPECT_EQ(choose(passes[0], 99), "11");
    EXPECT_EQ(choose(passes[1], 1), "01");
    EXPECT_EQ(choose(passes[1], 5), "12");
}

TEST(FxPasses, WithOnlyAPixelShaderGetAHiddenTransform) {
    const FrontEnd effect(std::string(ShaderTables) +
                          "technique { pass { VertexShader = NULL; PixelShader = Ps[0]; } }");
    EXPECT_EQ(effect.Calls[0].Vertex, nullptr);
    EXPECT_EQ(effect.Layout.DefaultTransform, 3);
    EXPECT_TRUE(effect.Layout.Parameters[1].Hidden);
    EXPECT_EQ(effect.Layout.Parameters[1].Semantic, "WorldViewProjection");
}

CompiledEffect CompileText(std::string_view text) {
    MemorySource files;
    files.Add("a.fx", text);
    return CompileEffect(files, "a.fx", {});
}

TEST(FxCompileEffect, GivesATextureParameterOnlyToSamplersThatAreReadAlone) {
    const CompiledEffect effect = CompileText(R"(
        #warning check
        SamplerState Paired; sampler Alone; Texture2D Map;
        struct Gain { float Value; float4 Sample(float4 colour) { return Twice() * colour; } float Twice() { return Value * 2; } };
        Gain Loud;
        float4 P(float2 uv : TEXCOORD0) : COLOR { return Loud.Sample(Map.Sample(Paired, uv) * tex2D(Alone, uv)); }
        technique { pass { PixelShader = compile ps_4_0_level_9_1 P(); } pass { PixelShader = compile ps_4_0 P(); } })");
    EXPECT_NE(effect.Report.Find("warning-directive"), nullptr);
    ASSERT_EQ(effect.Programs.size(), 1U);
    EXPECT_EQ(effect.Parameters.size(), 4U);
    std::set<std::string> pairs;
    for (const Sampler& sampler : effect.Programs[0].Samplers) {
        pairs.insert(sampler.Name + " " + effect.Parameters.at(static_cast<std::size_t>(sampler.Texture)).Name);
    }
    EXPECT_EQ(pairs, (std::set<std::string>{"Alone Alone", "Paired Map"}));
}

TEST(FxCompileEffect, NeedsATechnique) {
    EXPECT_STREQ(test::CatchLoadFailure([] { CompileText("float a;\nfloat b;"); }).what(),
                 "a.fx:2: the effect has no technique [fx-no-technique]");
}

TEST(FxEffectLayer, SaysWhatIsWrongAndOnWhichLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"float3 a =\n{1, 2};", "2: float3 needs 3 numbers, and is given 2 [fx-type]"},
        {"float3 a = float2(1, 2);", "1: float2 cannot be converted to float3 [fx-type]"},
        {"float a = b;", "1: 'b' is not declared [fx-undeclared]"},
        {"float a[] = {b};", "1: 'b' is not declared [fx-undeclared]"},
        {"float a = float2(1, 2).z;", "1: float2 has no member 'z' [fx-type]"},
        {"float a = float2(1, 2)[2];", "1: the index 2 is outside float2 [fx-type]"},
        {"int a = 1 / 0;", "1: an integer is divided by zero [fx-type]"},
        {"float a = ddx(1);", "1: a constant is needed here, and this call of 'ddx' is not one [fx-not-constant]"},
        {"float4x4 a[1024];\nfloat b;", "2: with 'b' the parameters take more than 65536 bytes [limit-exceeded]"},
        {"sampler s = sampler_state {\nTexture = <T[0]>; };", "2: the texture 'T' is not declared [fx-undeclared]"},
        {"float T; sampler s { Texture = T; };",
         "1: one texture is needed here, and 'T' is declared as float [fx-type]"},
        {"technique { pass {\nPixelShader = compile ps_2_0 F(); } }",
         "2: the function 'F' is not defined [fx-undeclared]"},
        {"PixelShader p = p; technique { pass { PixelShader = p; } }", "1: 'p' is not declared yet [fx-undeclared]"},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(GetRefusal(text), "a.fx:" + expected);
}

}  // namespace
}  // namespace maquette::fx
