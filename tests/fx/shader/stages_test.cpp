// What goes into and out of each stage.

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>

#include "fx/shader/shader_bench.hpp"
#include "maquette/graphics/render_targets.hpp"

namespace maquette::test {
namespace {

class ShaderStages : public ShaderBench {
protected:
    const std::string PlainPlace = "float4 Place(float4 p : POSITION) : POSITION { return p; }\n";
};

TEST_F(ShaderStages, PositionPlacesTheVertexWithYUp) {
    Show(
        LoadPass("float4 Place(float3 p : position0) : Position0 { return float4(p + float3(0.5, 0.5, 0), 1); }"
                 "float4 Shade() : color { return 1; }"));
    EXPECT_EQ(Picture(Device).AtClip(0.5F, 0.5F), Color::White);
    EXPECT_EQ(Picture(Device).AtClip(0.5F, -0.5F), Color::Black);
    EXPECT_EQ(Picture(Device).Center(), Color::Black);
}

TEST_F(ShaderStages, VposIsWholeAndSvPositionIsAtTheCentre) {
    Show(
        LoadPass("float4 Place(float4 p : POSITION) : SV_Position { return p * 2; }"
                 "float4 Shade(float2 v : VPOS, float4 p : SV_Position) : SV_Target { return float4(v * 10, p.x * 10, "
                 "p.w) / 255; }"));
    EXPECT_EQ(Picture(Device).At(16, 8), Color(160, 80, 165, 2));
}

TEST_F(ShaderStages, VfaceIsPlusOrMinusOne) {
    const FxEffect effect = LoadPass(
        "float Mirror = 1; float4 Place(float4 p : POSITION) : POSITION { p.x *= Mirror; return p; }"
        "float4 Shade(float f : VFACE, bool b : SV_IsFrontFace) : COLOR { return float4(f == 1, f == -1, b, 1); }");
    Device.SetRasterizerState(RasterizerState::CullNone);
    EXPECT_EQ(Show(effect), Color(255, 0, 255, 255));
    effect.GetParameters()["Mirror"].SetValue(-1.0F);
    EXPECT_EQ(Show(effect), Color(0, 255, 0, 255));
}

TEST_F(ShaderStages, VaryingsMeetBySemanticInAnyOrderAndShape) {
    EXPECT_EQ(Show(LoadPass(R"(
        struct Inner { float A[2] : TEXCOORD4; };
        struct Out { float3x2 M : TEXCOORD1; float4 P : POSITION; Inner I; float Unread : FOG; int N : Custom; };
        struct In { int N : CUSTOM0; float2 Never : TEXCOORD7; float4 Second : texcoord5; float3 Column : TEXCOORD2; };
        void Place(in float4 p : POSITION, out Out o) { o.P = p; o.M = float3x2(1, 2, 3, 4, 5, 6); o.I.A[1] = 7; o.N = 8; }
        float4 Shade(In i) : COLOR { return float4(i.Column.z, i.Second.x, i.Second.w, i.N) / 255; })")),
              Color(6, 7, 1, 8));
}

TEST_F(ShaderStages, AnInputThatIsNeverWrittenIsZeroAndReported) {
    const FxEffect effect =
        LoadPass(PlainPlace + "float4 Shade(float4 v : TEXCOORD3, float unread : FOG) : COLOR { return v + 0.2; }");
    EXPECT_EQ(Show(effect), Color(51, 51, 51, 51));
    ASSERT_EQ(effect.GetReport().size(), 1U);
    EXPECT_EQ(effect.GetReport()[0].Code, "fx-shader-input-unwritten");
    EXPECT_EQ(effect.GetReport()[0].Subject, "effect.fx:2");
}

TEST_F(ShaderStages, ColoursAreClampedBeforeShaderModel3) {
    const auto draw = [this](const std::string& profile) {
        return Show(
            Load("void V(inout float4 p : POSITION, out float c : COLOR1, out float t : TEXCOORD0) { c = t = 4; }"
                 "float4 P(float c : COLOR1, float t : TEXCOORD0) : COLOR { return float4(c, t, 0, 5) / 5; }"
                 "technique { pass { VertexShader = compile " +
                 profile + " V(); PixelShader = compile ps_2_0 P(); } }"));
    };
    EXPECT_EQ(draw("vs_1_1"), Color(51, 204, 0, 255));
    EXPECT_EQ(draw("vs_2_0"), Color(51, 204, 0, 255));
    EXPECT_EQ(draw("vs_3_0"), Color(204, 204, 0, 255));
    EXPECT_EQ(draw("vs_4_0_level_9_1"), Color(204, 204, 0, 255));
}

TEST_F(ShaderStages, EachColorGoesToItsOwnTarget) {
    const FxEffect effect = LoadPass(PlainPlace +
                                     "struct Out { float B : COLOR1; float4 A : COLOR0; };"
                                     "Out Shade() { Out o = {0.2, 0, 1, 0, 1}; return o; }");
    const RenderTarget2D first(Device, 9, 9);
    const RenderTarget2D second(Device, 9, 9);
    Device.SetRenderTargets({first, second});
    effect.GetCurrentTechnique().GetPasses()[0].Apply();
    DrawTriangle();
    Device.SetRenderTarget(nullptr);
    std::array<Color, 81> texels;
    first.GetData(texels);
    EXPECT_EQ(texels[40], Color(0, 255, 0, 255));
    second.GetData(texels);
    EXPECT_EQ(texels[40], Color(51, 0, 0, 255));
}

TEST_F(ShaderStages, DepthIsWrittenAndClipDiscards) {
    EXPECT_EQ(Show(Load(PlainPlace + R"(
        float4 P(uniform float z, uniform float3 c, out float depth : DEPTH) : COLOR { clip(c); depth = z; return float4(c, 1); }
        #define PASS(z, c) pass { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 P(z, float3 c); }
        technique { PASS(0.9, (1, 0, 0)) PASS(0.7, (0, 1, 0)) PASS(0.8, (0, 0, 1)) PASS(0.1, (1, 1, -1)) })")),
              Color(0, 255, 0, 255));
}

TEST_F(ShaderStages, PointsHaveASize) {
    const auto count = [this](const std::string& place) {
        const FxEffect effect = LoadPass(place + "float4 Shade() : COLOR { return 1; }");
        const std::array<VertexPositionTexture, 1> point = {{{{1.0F / 32, 1.0F / 16, 0.5F}, {0, 0}}}};
        Device.Clear(Color::Black);
        effect.GetCurrentTechnique().GetPasses()[0].Apply();
        Device.DrawUserPrimitives(PrimitiveType::PointList, point, 0, 1);
        return Picture(Device).CountOtherThan(Color::Black);
    };
    EXPECT_EQ(count(PlainPlace), 1);
    EXPECT_EQ(count("void Place(inout float4 p : POSITION, out float s : PSIZE) { s = 3; }"), 9);
}

TEST_F(ShaderStages, IntegersAndMatricesAreReadFromVertices) {
    struct Vertex {
        Vector3 Position;
        std::array<std::uint8_t, 4> Indices = {1, 2, 3, 200};
        std::array<float, 4> Weights = {5, 6, 7, 8};
    };
    const VertexDeclaration declaration({{0, VertexElementFormat::Vector3, VertexElementUsage::Position, 0},
                                         {12, VertexElementFormat::Byte4, VertexElementUsage::BlendIndices, 0},
                                         {16, VertexElementFormat::Vector2, VertexElementUsage::BlendWeight, 0},
                                         {24, VertexElementFormat::Vector2, VertexElementUsage::BlendWeight, 1}});
    const std::array<Vertex, 3> corners = {{{{-1, -1, 0}}, {{0, 1, 0}}, {{1, -1, 0}}}};
    const FxEffect effect = LoadPass(R"(
        void Place(float3 unread : NORMAL, int4 i : BLENDINDICES, float2x2 m : BLENDWEIGHT, inout float4 p : POSITION,
                   out float4 c : COLOR) { c = float4(i.y, i.w / 3, transpose(m)[1]) / 255; }
        void Shade(inout float4 c : COLOR) {})");
    EXPECT_EQ(Capture([&] {
                  effect.GetCurrentTechnique().GetPasses()[0].Apply();
                  Device.DrawUserPrimitives(PrimitiveType::TriangleList, corners, 0, 1, declaration);
              }),
              Color(2, 66, 7, 8));
}

TEST_F(ShaderStages, CompileGivesUniformParametersTheirValues) {
    const FxEffect effect = Load(PlainPlace + R"(float Gain = 0.1; sampler S;
        float4 P(uniform bool on, float2 v : VPOS, uniform float gain, sampler s, uniform float alpha = 0.4) : COLOR {
            return float4(on, gain, tex2D(s, v).b, alpha); }
        technique { pass { VertexShader = compile vs_2_0 Place(); PixelShader = compile ps_2_0 P(true, Gain * 2, S); } })");
    effect.GetParameters()["S"].SetValue(MakeTexture(Color(0, 0, 9, 0)));
    EXPECT_EQ(Show(effect), Color(255, 51, 9, 102));
    effect.GetParameters()["Gain"].SetValue(0.4F);
    EXPECT_EQ(Show(effect), Color(255, 204, 9, 102));
}

TEST_F(ShaderStages, APassPicksFromAnArrayOfShaders) {
    const FxEffect effect = Load(R"(int Pick;
        float4 V(float4 p : POSITION, uniform float r, out float c : COLOR) : POSITION { c = r; return p; }
        float4 P(float c : COLOR) : COLOR { return c; }
        VertexShader Table[] = {compile vs_2_0 V(0.2), compile vs_2_0 V(0.8)};
        technique { pass { VertexShader = (Table[Pick]); PixelShader = compile ps_2_0 P(); } })");
    EXPECT_EQ(Show(effect).R, 51);
    effect.GetParameters()["Pick"].SetValue(1);
    EXPECT_EQ(Show(effect).R, 204);
}

TEST_F(ShaderStages, APassWithOneShaderGetsTheOther) {
    const FxEffect effect = Load(
        "float4 P(float2 uv : TEXCOORD0, float4 c : COLOR0) : COLOR { return c * float4(uv, 0.2, 1); }"
        "technique { pass { PixelShader = compile ps_2_0 P(); } }");
    EXPECT_EQ(Show(effect), Color(0, 0, 51, 255));
    const Color gray(128, 128, 255, 255);
    const std::array<VertexPositionColorTexture, 3> corners = {
        {{{-1, -1, 0}, gray, {1, 0.5F}}, {{0, 1, 0}, gray, {1, 0.5F}}, {{1, -1, 0}, gray, {1, 0.5F}}}};
    EXPECT_EQ(Capture([&] { Device.DrawUserPrimitives(PrimitiveType::TriangleList, corners, 0, 1); }),
              Color(128, 64, 51, 255));

    EXPECT_EQ(Show(Load("void V(inout float4 p : POSITION, out float3 c : COLOR) { c = 0.2; }"
                        "technique { pass { VertexShader = compile vs_2_0 V(); } }")),
              Color(51, 51, 51, 255));
}

}  // namespace
}  // namespace maquette::test
