// What Direct3D's compiler made of each construct, checked on drawn pixels.

#include <gtest/gtest.h>

#include <array>
#include <ostream>
#include <string>

#include "fx/shader/shader_bench.hpp"

namespace maquette::test {
namespace {

struct Construct {
    const char* Name;
    const char* Declarations;
    const char* Statements;
    std::array<int, 4> Expected;
};

void PrintTo(const Construct& construct, std::ostream* out) { *out << construct.Name; }

constexpr const char* Counting = "float4x4 M = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};";

const Construct Constructs[] = {
    {"AGlobalKeepsItsInitialValue",
     "float2 A = {3, 4}; int B = 5; bool C = true;",
     "return float4(A, B, C);",
     {3, 4, 5, 1}},
    {"FloatRemaindersFollowTheDividend",
     "",
     "return float4(-7 * one % 3, 7 * one % -3, fmod(float2(-7.5, 7.5) * one, 2) * 2);",
     {-1, 1, -3, 3}},
    {"IntegerRemaindersFollowTheDividend",
     "",
     "int n = -7 * one; int m = n; m %= 4; return float4(n % 3, -n % -3, n / 2, m);",
     {-1, 1, -3, -3}},
    {"MatrixSwizzlesAreRead", Counting, "return float4(M._m10_m11_m12.xz, M._13_23_33.yz);", {5, 7, 7, 11}},
    {"MatrixSwizzlesAreWritten",
     "void Set(out float2 v) { v = float2(8, 9); }",
     "float3x3 m = one; m._11_22 = float2(2, 3); m._m00_m11 *= 2; Set(m._31_13); m._31++; return float4(m[0][0], "
     "m[1][1], m[2][0], m[0][2]);",
     {4, 6, 9, 9}},
    {"AnyAndAllTakeScalarsAndMatrices",
     "",
     "return float4(any(one), all(one - 1), any(float2x2(0, 0, one, 0)), all(float2x2(1, 1, one, 0)));",
     {1, 0, 1, 0}},
    {"ConstantRegistersMoveNothing",
     "float2 A : register(vs, c3) : register(ps, c3) = {1, 2}; float2 B : register(c3) = {3, 4};",
     "return float4(A, B);",
     {1, 2, 3, 4}},
    {"ConstStaticSizesAnArray",
     "const static int N = 2; float A[N * 2] = {4, 3, 2, 1};",
     "float b[N] = {A[0], A[N + 1]}; return float4(b[0], b[one], N, 0);",
     {4, 1, 2, 0}},
    {"AUniformCanBeAssignedTo",
     "float2 U = {1, 2}; float V[2] = {3, 4}; void Change() { U.y += 10; V[one] = 7; }",
     "float before = U.y; Change(); return float4(before, U.y, V[0], V[1]);",
     {2, 12, 3, 7}},
    {"ALoopsVariableOutlivesIt",
     "",
     "float s = 0; for (int i = 0; i < 3; i++) s += i; float a = i; for (int i = 5; i < 7; ++i) s += i; for (; i < 9; "
     "i++); return float4(a, s, i, 0);",
     {3, 14, 9, 0}},
    {"AFlatListFillsVectors",
     "static const float2 A[2] = {1, 2, 3, 4};",
     "float2 b[] = {float3(5, 6, 7) * one, 8}; return float4(A[one], b[one]);",
     {3, 4, 7, 8}},
    {"AVectorConditionIsItsFirstComponent",
     "",
     "float4 r = 0; if (float2(one, 0)) r.x = 1; if (float2(0, one) > 0) r.y = 1; while (r.zw < 2) r.z++; return r;",
     {1, 0, 2, 0}},
    {"LaterKeywordsAreNames",
     "float point = 1; float line(float sample) { return sample + 1; }",
     "float triangle = 3, main = 4; return float4(point, line(one), triangle, main);",
     {1, 2, 3, 4}},
    {"SurplusComponentsAreDropped",
     "float2 Two(float2 v) { return float4(v, 0, 0); }",
     "float4 v = float4(1, 2, 3, 4) * one; float s = v.wzyx; float2 t = v.yzw + v; return float4(s, Two(t), dot(v, "
     "v.xy));",
     {4, 3, 5, 5}},
    {"MulCutsDownWhatDoesNotFit",
     Counting,
     "return float4(mul(float3(1, 0, 1), M).xw, mul(M, float2(1, 1)).y, mul(float4(0, 1, 0, 9), (float3x3)M).z);",
     {10, 16, 11, 7}},
    {"MatricesMultiplyByRowsAndColumns",
     "float2x3 A = {1, 2, 3, 4, 5, 6}; row_major float3x2 B = {1, 0, 0, 1, 2, 2};",
     "return (float4)mul(A, B);",
     {7, 8, 16, 17}},
    {"ConstantMatricesMultiplyAlike",
     "static const float2x3 A = {1, 2, 3, 4, 5, 6};",
     "return float4(mul(float2(1, 2), A).xz, mul(A, float3(1, 0, 2)));",
     {9, 15, 7, 16}},
    {"ThinMatricesMultiply",
     "float2x1 C = {1, 2}; float1x2 R = {3, 4};",
     "float2x2 m = mul(C, R); return float4(m[1], mul(R, C), transpose(C)[0][1]);",
     {6, 8, 11, 2}},
    {"OperatorsWorkOnEachCellOfAMatrix",
     "float2x2 A = {1, -2, 3, -4};",
     "float2x2 m = A; m *= A; m = abs(A) + m / A + (A > 0 ? 10 : 0); return float4(m);",
     {12, 0, 16, 0}},
    {"WhatWasNeverWrittenIsZero",
     "struct S { float a; float2 b; }; void Half(out float2 v) { v.x = 1; }",
     "S s; s.a = 5; float2 v = 9; Half(v); float f; f += 2; return float4(s.a + s.b.y, v, f);",
     {5, 1, 0, 2}},
    {"StructsAreCast",
     "struct S { float a; int2 b; }; struct T { float v[2]; };",
     "S s = (S)(2.5 * one); T t = (T)s; S z = (S)0; return float4(s.a * 2, s.b.y, t.v[1], z.b.x);",
     {5, 2, 2, 0}},
    {"UniformStructsAreIndexedAndPassed",
     "struct L { bool on; float3 c; float2x2 m; int k[2]; }; L Ls[2] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, "
     "6, 7, 8, 9, 10}; float Last(L all[2]) { return all[1].k[1]; }",
     "L l = Ls[one]; return float4(l.on + l.c.z, Ls[one].m[1].x, Ls[1].k[one - 1], Last(Ls));",
     {5, 7, 9, 10}},
    {"ArraysOfArraysAreIndexed",
     "float G[2][3] = {1, 2, 3, 4, 5, 6};",
     "float c[2][3] = G; c[1][one] = 9; return float4(G[one][2], G[0][one], c[1][1], c[one][0]);",
     {6, 2, 9, 4}},
    {"AnIndexOutOfRangeIsClamped",
     "float A[2] = {1, 2}; float B = 50;",
     "float c[2] = {3, 4}; return float4(A[one * 2], A[-one], c[one * 1000], B);",
     {2, 1, 4, 50}},
    {"OutArgumentsAreConverted",
     "float Twice(inout float v, out float3 w) { w = v; v *= 2.5; return 1; }",
     "int i = 3; float2 p; float r = Twice(i, p); return float4(i, p, r);",
     {7, 3, 3, 1}},
    {"OverloadsAndDefaultsAreChosen",
     "float F(float v) { return 1; } float F(float3 v) { return 2; } float F(int v) { return 3; } float G(float a, "
     "float b = 4); float G(float a, float b) { return a * b; }",
     "return float4(F(one), F(one.xxxx), F(1), G(one));",
     {1, 2, 3, 4}},
    {"AFunctionCanExtendAnIntrinsic",
     "float2 max(float2 a, float2 b) { return max(a.x, b.x) + max(a, b); }",
     "return float4(max(float2(1, 5), float2(2, one)), max(one, 3), 0);",
     {4, 7, 3, 0}},
    {"SideEffectsHappenOnce",
     "static int n; float2 Next() { n++; return n; } int Count() { static int c = 10; return ++c; }",
     "float a[3] = {0, 0, 0}; a[Next().x] += 5; float2x2 m = float2x2(0, Next(), 0); Count(); return float4(a[1], "
     "m[1].x + fmod(Next().x, 9), n, Count());",
     {5, 5, 3, 12}},
    {"StaticsMayReadParameters",
     "float Twice(float v) { return 2 * v; } static float A = Twice(one); static const float2 B = A * float2(2, 3);",
     "A++; return float4(A, B, 0);",
     {3, 4, 6, 0}},
    {"BothSidesOfALogicalOperatorRun",
     "",
     "int a = 0, b = 0; bool c = one < 0 && a++ > 0; float d = one > 0 ? 5 : b++; return float4(a, b, c, d);",
     {1, 1, 0, 5}},
    {"ASwitchFallsThrough",
     "float F(int k) { float r = 0; switch (k) { case 1: r += 1; default: r += 2; case 1 + 2: r += 4; break; case -1: "
     "return 9; } return r; }",
     "return float4(F(one), F(one * 2), F(one * 3), F(-one));",
     {7, 6, 4, 9}},
    {"LoopsBreakAndContinue",
     "",
     "int a = 0, b = 0; do { if (++a == 2) continue; b += a; } while (a < 4 * one); for (;;) { if (a++ > 5) break; } "
     "return float4(a, b, 0, 0);",
     {7, 8, 0, 0}},
    {"BitsAreShiftedAndMasked",
     "",
     "int n = 12 * one; uint u = n; return float4(-n >> 2, u << 1u | 1, ~n & 7, countbits(n));",
     {-3, 25, 3, 2}},
    {"PowersTakeNegativeBases",
     "",
     "return float4(pow(-3 * one, 2), pow(-2 * one, 3), pow(-4 * one, 0.5), pow(one - 1, one - 1));",
     {9, -8, 2, 1}},
    {"AZeroVectorAndReversedEdgesAreDefined",
     "",
     "return float4(normalize(one.xx - 1) + 1, smoothstep(4, 0, one) * 32, clamp(one, 5, 3));",
     {1, 1, 27, 3}},
    {"RootsAndRoundingAreDirect3D9s",
     "",
     "return float4(sqrt(-9 * one), round(2.5 * one), log2(-8 * one), rsqrt(-one / 4));",
     {3, 3, 3, 2}},
    {"IntrinsicsWriteTheirOutputs",
     "",
     "float s, c; sincos(one - 1, s, c); int whole; float part = modf(-3.5 * one, whole); float e; float m = frexp(12 "
     "* one, e); return float4(s + c, whole, part * 2, m * 4 + e);",
     {1, -3, -1, 7}},
    {"LightingIntrinsicsWork",
     "",
     "return float4(lit(one, 2, 3).z, reflect(float2(1, -2), float2(0, one)).y, ldexp(3, one), "
     "D3DCOLORtoUBYTE4(float4(0, 0, 0.2, 0) * one).x);",
     {8, 2, 6, 51}},
};

class ShaderLanguage : public ShaderBench, public testing::WithParamInterface<Construct> {};

TEST_P(ShaderLanguage, DrawsWhatDirect3DDrew) {
    EXPECT_EQ(Run(GetParam().Declarations, GetParam().Statements), GetParam().Expected);
}

INSTANTIATE_TEST_SUITE_P(, ShaderLanguage, testing::ValuesIn(Constructs), testing::PrintToStringParamName());

using ShaderGlobals = ShaderBench;
using Four = std::array<int, 4>;

TEST_F(ShaderGlobals, AConstGlobalIsStillAParameter) {
    const FxEffect effect = LoadNumbers("const float A = 2; const float B;", "return float4(A, B, 0, 0);");
    EXPECT_EQ(ReadNumbers(effect), (Four{2, 0, 0, 0}));
    effect.GetParameters()["A"].SetValue(7.0F);
    effect.GetParameters()["B"].SetValue(8.0F);
    EXPECT_EQ(ReadNumbers(effect), (Four{7, 8, 0, 0}));
}

class ShaderTextures : public ShaderBench {
protected:
    /// Its texels' red channels, from the left.
    template <std::size_t Width>
    Texture2D MakeRow(const int (&reds)[Width]) const {
        std::array<Color, Width> texels;
        for (std::size_t index = 0; index < Width; ++index) texels[index] = Color(reds[index], 0, 0, 255);
        Texture2D texture(Device, static_cast<int>(Width), 1);
        texture.SetData(texels);
        return texture;
    }
};

TEST_F(ShaderTextures, ASamplerStateNamesItsTextureAndStates) {
    const FxEffect effect = LoadNumbers(R"(texture A; texture2D B;
        sampler Wraps = sampler_state { Texture = <A>; AddressU = Wrap; MagFilter = Point; MinFilter = Point; };
        sampler2D Clamps = sampler_state { Texture = (B); AddressU = Clamp; };)",
                                        "return 255 * float4(tex2D(Wraps, 1.25).r, tex2D(Clamps, 1.25).r, tex1D(Wraps, "
                                        "0.75).r, tex2Dproj(Wraps, float4(3, 0, 0, 4)).r);");
    effect.GetParameters()["A"].SetValue(MakeRow({10, 20}));
    effect.GetParameters()["B"].SetValue(MakeRow({30, 40}));
    EXPECT_EQ(ReadNumbers(effect), (Four{10, 40, 20, 20}));
}

TEST_F(ShaderTextures, ASamplersShapeComesFromItsUse) {
    const FxEffect effect = LoadNumbers(R"(textureCUBE C; texture V;
        sampler Sky = sampler_state { Texture = <C>; }; sampler Fog = sampler_state { Texture = <V>; };
        float Look(sampler s, float3 d) { return texCUBE(s, d).r; })",
                                        "return 255 * float4(Look(Sky, float3(1, 0, 0)), texCUBElod(Sky, float4(0, 0, "
                                        "-1, 0)).r, tex3D(Fog, 0.25).r, tex3Dbias(Fog, float4(0, 0, 0.75, 0)).r);");
    TextureCube cube(Device, 1);
    for (int face = 0; face < 6; ++face)
        cube.SetData(static_cast<CubeMapFace>(face), std::array{Color(10 + face, 0, 0, 255)});
    Texture3D volume(Device, 1, 1, 2);
    volume.SetData(std::array{Color(30, 0, 0, 255), Color(40, 0, 0, 255)});
    effect.GetParameters()["C"].SetValue(cube);
    effect.GetParameters()["V"].SetValue(volume);
    EXPECT_EQ(ReadNumbers(effect), (Four{10, 15, 30, 40}));
}

TEST_F(ShaderTextures, SamplersArePassedIndexedAndChosen) {
    const FxEffect effect =
        LoadNumbers(R"(sampler Many[2] : register(s2); sampler First; sampler Unused; sampler Second;
        float Read(sampler2D s) { return tex2D(s, 0.5).r; })",
                    "float sum = 0; for (int i = 0; i < 2; i++) sum += Read(Many[i]); sampler alias = Second;"
                    "return 255 * float4(sum, Read(Many[1]), Read(alias), Read(one > 0 ? First : Second));");
    for (int slot = 0; slot < 4; ++slot) Device.SetTexture(slot, MakeRow({1 << slot}));
    EXPECT_EQ(ReadNumbers(effect), (Four{12, 8, 2, 1}));
}

TEST_F(ShaderTextures, EachTextureMeetsEachSamplerState) {
    const FxEffect effect = LoadNumbers(R"(Texture2D A; Texture2D<float> B;
        SamplerState Near { Filter = Point; AddressU = Wrap; }; SamplerState Smooth { Filter = Linear; AddressU = Clamp; };
        float Read(Texture2D t, SamplerState s) { return t.Sample(s, float2(0.625, 0.5)).r; })",
                                        "return 255 * float4(Read(A, Near), Read(A, Smooth), B.SampleLevel(Near, 0.25, "
                                        "0), B.Sample(Near, 0.25, int2(1, 0)));");
    effect.GetParameters()["A"].SetValue(MakeRow({0, 40}));
    effect.GetParameters()["B"].SetValue(MakeRow({50, 60}));
    EXPECT_EQ(ReadNumbers(effect), (Four{40, 30, 50, 60}));
}

TEST_F(ShaderTextures, LocalSamplersAndStructsOfThemAreAssigned) {
    const FxEffect effect = LoadNumbers(
        R"(Texture2D A; Texture2D B; SamplerState S; sampler Old = sampler_state { Texture = <B>; };
        struct Pair { SamplerState s; Texture2D t; };
        float Read(Pair p) { return p.t.Sample(p.s, 0.5).r; })",
        "Pair p; p.s = S; p.t = A; float first = Read(p); p.t = B; Pair q = {S, A}; sampler later; later = Old;"
        "return 255 * float4(first, Read(p), Read(q), tex2D(later, 0.5).r);");
    effect.GetParameters()["A"].SetValue(MakeRow({5}));
    effect.GetParameters()["B"].SetValue(MakeRow({6}));
    EXPECT_EQ(ReadNumbers(effect), (Four{5, 6, 5, 6}));
}

TEST_F(ShaderTextures, TexelsAreLoadedAndCounted) {
    const FxEffect effect = LoadNumbers(
        "Texture2D A;",
        "float w; int h; A.GetDimensions(w, h);"
        "return float4(w * 10 + h, 255 * float3(A.Load(int3(2, 0, 0)).r, A[int2(1, 0)].r, A.Load(int3(3, 0, 0)).a));");
    effect.GetParameters()["A"].SetValue(MakeRow({5, 6, 7}));
    EXPECT_EQ(ReadNumbers(effect), (Four{31, 7, 6, 0}));
}

TEST_F(ShaderTextures, BothStagesSample) {
    const FxEffect effect = LoadPass(R"(sampler A; sampler B;
        float4 Place(float4 p : POSITION, out float2 v : TEXCOORD0) : POSITION {
            v = float2(tex2Dlod(A, 0).r, tex2D(B, 0).r); return p; }
        float4 Shade(float2 v : TEXCOORD0) : COLOR { return float4(v, tex2D(B, 0).r, 1); })");
    effect.GetParameters()["A"].SetValue(MakeRow({10}));
    effect.GetParameters()["B"].SetValue(MakeRow({20}));
    EXPECT_EQ(Show(effect), Color(10, 20, 20, 255));
}

}  // namespace
}  // namespace maquette::test
