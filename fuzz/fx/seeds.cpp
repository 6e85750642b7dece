// Many short effects, so that a mutation is cheap to run and often leaves one that compiles.

#include <fmt/core.h>

#include <utility>

#include "fx/drawn_inputs.hpp"
#include "harness/packed_files.hpp"
#include "harness/target.hpp"

namespace maquette::fuzz {
namespace {

/// Declarations, and then the statements of a pixel shader that has the input `v`.
constexpr std::pair<const char*, const char*> PixelShaders[] = {
    {"float2 A = {3, 4}; int B = 0x1F, O = 017u; bool C = true; half D = .5e-1h;",
     "return float4(A, B % O, C ? D : 1);"},
    {"row_major float4x3 M; matrix<int, 2, 2> N = 1;",
     "return float4(M._m10_m11.xy, N._12_21) + mul(M, v) + M[v.x].xyzz;"},
    {"void Set(out float2 a, inout int b) { a = b++; }",
     "float3x3 m = v.x; m._11_22 *= 2; Set(m._31_13, v.y); return m[2].xyzz;"},
    {"float2x1 C = {1, 2}; float1x2 R;",
     "float2x2 m = mul(C, R); m = abs(m) / (m > 0 ? 1 : m); return (float4)transpose(m);"},
    {"const static int N = 2; float U[N * 2][2]; void F() { U[1][0] += 1; }",
     "F(); float b[] = {U[v.x], v}; return b[v.y] + b.Length;"},
    {"struct L { bool on; float3 c; float2x2 m; int k[2]; }; L Ls[2] = (L[2])1; float F(L a[2]) { return a[1].k[1]; }",
     "L l = Ls[v.x]; l = v.y ? l : (L)0; return float4(l.c, F(Ls));"},
    {"struct B { float a; }; struct S : B { int b; float Get() { return a; } void Put(float x) { b = x + Get(); } };",
     "S s = {1, 2}; s.Put(v.x); return ((B)s).a + s.Get();"},
    {"typedef vector<float, 2> Pair[2]; cbuffer K : register(b0) { Pair Q : packoffset(c1); unsigned int W; };",
     "typedef uint4 U; struct { U u; } s; s.u = v; return s.u << W | ~s.u >> 1 ^ 3 & -W;"},
    {"float F(float a) { return 1; } float F(int3 a) { return 2; } float G(float a, float b = 4);\n"
     "float G(float a, float b) { return a * b; } float2 max(float2 a, float2 b) { return max(a.x, b.x); }",
     "return float4(F(v.x), F(v) + G(1), max(v.xy, v.zw));"},
    {"static int n; int Count() { static int c = 10; return ++c; } static float2 A = Count();",
     "n--; return (n, A.xyxy + Count());"},
    {"",
     "int a = 0; do { if (++a == 2) continue; } while (a < v.x); [unroll] for (int i = 0; i < 3; i++) v += i;\n"
     "for (;;) { if (a++ > 5 && !v.y || i) break; else discard; } while (v.z) { v.z--; return a; } return v;"},
    {"",
     "for (int i; i < 2; ++i) switch (v.x) { case 1: v++; default: continue; case 1 + 2: break; case -1: return 9; } "
     "return v;"},
    {"",
     "float s, c; sincos(v.x, s, c); clip(v); return modf(v, v) + frexp(s, c) + lit(s, c, 3) + dst(v, v) + pow(v, 2);"},
    {"", "return float4(cross(v, v) + refract(v.xyz, v, 1), determinant((float2x2)v)) + any(v) * all((float2x2)v);"},
    {"",
     "return asfloat(asuint(v)) + D3DCOLORtoUBYTE4(v) + dot((int2)v, 2) + distance(v, 1) + sign(v) + countbits(v);"},
    {"", "return smoothstep(0, ddx(v), lerp(fmod(v, 2), normalize(v), isfinite(v))) + log(round(v)) + firstbitlow(v);"},
    {"texture T; sampler2D S = sampler_state { Texture = <T>; MinFilter = Point; AddressU = Border; MaxMipLevel = 1 };",
     "return tex2D(S, v) + tex1Dlod(S, v) + tex2Dproj(S, v) + tex2Dbias(S, v) + tex2D(S, v, v, v);"},
    {"textureCUBE EnvironmentMap; sampler C { Texture = (EnvironmentMap); }; sampler3D V : register(s3);",
     "return texCUBE(C, v) + tex3Dgrad(V, v, v, v);"},
    {"sampler M[2] : register(s2); sampler A = M[1]; static sampler B = A; float4 R(sampler s) { return tex2D(s, 0); }",
     "sampler l; l = B; sampler both[] = {l, A}; return R(both[v.y]) + R(M[v.x]) + R(v.y ? A : l);"},
    {"Texture2D<float2> NormalMap : register(t1); Texture3D V[2]; SamplerState S { Filter = MIN_MAG_MIP_LINEAR; };",
     "uint w, h; NormalMap.GetDimensions(w, h); return NormalMap[v.xy].x + V[w].Load(v) + V[0].SampleLevel(S, v, h, "
     "1);"},
    {"Texture2D Texture; SamplerState S; struct B { SamplerState s; Texture2D t; }; bool HasTexture;\n"
     "float4 R(B b) { return b.t.Gather(b.s, 0) + b.t.CalculateLevelOfDetail(b.s, 1); }",
     "B b; b.s = S; b.t = Texture; B c = {S, Texture}; return R(b) + R(c) * HasTexture;"},
    {"texture T[2]; static texture U = T[1]; sampler S[2] = { sampler_state { Texture = U; }, sampler_state { Texture "
     "= X; } };",
     "return tex2D(S[v.x], v);"},
    {"float3 A = normalize(cross(float3(1, 2, 3), reflect(1..xxx, 2))); float B = mul(float2x2(1, 2, 3, 4), A).y;\n"
     "int C = -7 % 2 << 3 >= ~1 ? clamp(length(A), 1, 2) : !transpose((int2x3)1)._m01; float D[] = {A[1], (1, 2), "
     "'a'};",
     "return B + C + D[2];"},
    {"string N = \"a\\n\" \"\\x41\", O[2] = {N, \"b\"};\n"
     "float3 E : CameraPosition < string Object = N; int2 a[2] = {1, 2, 3, 4}; bool b = 1; float2x2 m = 2; > = 1;",
     "return E.xyzz;"},
    {"float4 DiffuseColor, Tint; float Time, Alpha, VertexCount; float2 ViewportSize; float3x3 WorldIT;",
     "return DiffuseColor * Tint * Time * Alpha * VertexCount * ViewportSize.x * WorldIT._11;"},
    {"#define JOIN(a, b) a ## b\n#define TEXT(x) #x\n#define ALL(f, ...) f(1, ## __VA_ARGS__)\n#define SELF SELF \\\n\n"
     "string JOIN(Na, me) = TEXT(a \"b\") __FILE__; /* c */ float SELF; // d\n#undef TEXT\n#line 7 \"x.fx\"\n",
     "return ALL(float4, 2, __LINE__, SELF);"},
    {"#if defined(MAQUETTE) && !defined X && (1 << 2u) / -1 % 3 >= 'a' ? 0x1 : F(1) || ~0\n#pragma "
     "pack_matrix(row_major)\n"
     "#elif 1\n#warning w\n#else\n#error e\n#endif\n#ifndef X\n#ifdef Y\n'\n#endif\n#endif\n",
     "return v;"},
};

constexpr const char* WholeEffects[] = {
    R"(float4x3 Bones[4]; float4x4 World, View, Projection, InstanceTransforms[2];
struct I { float4 p : POSITION; int4 j : BLENDINDICES; float4 w : BLENDWEIGHT; uint i : SV_InstanceID; };
struct O { float4 p : SV_Position; float4 c : COLOR; };
O V(I i, float4 t : TINT) { O o = {mul(mul(mul(i.p, Bones[i.j.x]) * i.w.x, InstanceTransforms[i.i]), View), t}; return o; }
technique { pass { VertexShader = compile vs_2_0 V(); } })",
    R"(float4x4 W : WorldViewProjection;
void V(inout float4 p : POSITION, float4x4 m : BLENDWEIGHT, out float2 t[2] : TEXCOORD, out int n : N, out float s : PSIZE)
{ p = mul(mul(p, m), W); t[1] = p; }
struct R { float4 c[2] : COLOR; float d : DEPTH; };
R P(centroid float2 t : TEXCOORD1, nointerpolation int n : N, float2 v : VPOS, float f : VFACE) { return (R)(t.x + n + v.x + f); }
technique A < int n = 1; > { pass B { VertexShader = compile vs_3_0 V(); PixelShader = compile ps_3_0 P(); } })",
    R"(int I; int Table[] = {0, 1, 1}; sampler S;
float4 V(float4 p : POSITION, uniform float k = 2) : POSITION { return p * k; }
float4 P(uniform sampler s, bool b) : COLOR { return b ? tex2D(s, 0) : 1; }
VertexShader Vs[] = {compile vs_2_0 V(), compile vs_2_0 V(I)};
PixelShader One = compile ps_2_0 P(S, true), Ps[2] = {One, compile ps_2_0 P(S, false)};
technique { pass { VertexShader = (Vs[Table[I]]); PixelShader = (Ps[I]); }
pass { VertexShader = NULL; PixelShader = Ps[(int)(I * 0.5) > 1 ? abs(I) : 0]; } })",
    R"(float Bias; bool On; static float Twice = Bias * 2; float4 P() : COLOR { return 1; }
technique { pass { PixelShader = compile ps_2_0 P(); CullMode = CW; ZEnable = <On>; DepthBias = (Twice + 1);
AlphaBlendEnable = true; SrcBlend = BothSrcAlpha; BlendOp = 2; ColorWriteEnable = Red | Green; MinFilter[1] = Point;
BlendFactor = float4(1, 0, 0, 1); StencilRef = 0xFF; FogEnable = false; SeparateAlphaBlendEnable = On; } pass { } })",
    R"(float4 P() : COLOR { return 1; }
technique A { pass < string state = "Glow"; string blendstate = "Additive; BlendFactor = 1, 0, 0"; > { }
pass < string renderstate = "CullNone; FillMode = WireFrame;"; string depthstate = "DepthRead"; > { } }
technique B { pass < string state = "glow"; > { PixelShader = compile ps_2_0 P(); } })",
    R"(BlendState B { BlendEnable[0] = true; SrcBlendAlpha = ONE; RenderTargetWriteMask[1] = 15; };
DepthStencilState D { DepthWriteMask = ZERO; BackFaceStencilFunc = LESS; };
RasterizerState R { CullMode = BACK; FrontCounterClockwise = 1; }; float4 P() : SV_Target { return 1; }
technique10 { pass { SetPixelShader(CompileShader(ps_4_0, P())); SetGeometryShader(NULL);
SetBlendState(B, float4(0, 0, 0, 0), 0xFFFFFFFF); SetDepthStencilState(D, 1); SetRasterizerState(R); } })",
};

std::string WrapPixelShader(std::string_view declarations, std::string_view statements) {
    return fmt::format(
        "{}\nfloat4 P(float4 v : TEXCOORD) : COLOR {{ {} }}\ntechnique {{ pass {{ PixelShader = compile ps_3_0 P(); }} "
        "}}\n",
        declarations, statements);
}

std::string ToUtf16(std::string_view ascii) {
    std::string text = "\xFF\xFE";
    for (const char character : ascii) text += {character, '\0'};
    return text;
}

std::string MakeIncludes() {
    std::string input = "\xEF\xBB\xBF#include \"Sub\\a.fxh\"\r\n#define B <sub/b.fxh>\r#include B\n// \xE9\n" +
                        WrapPixelShader("", "return A + C;");
    AppendFile(input, "sub/a.fxh", "#pragma once\n#include \"b.fxh\"\nfloat A;\n");
    AppendFile(input, "sub/b.fxh", "#ifndef G\n#define G\n#include \"../c.fxh\"\n#include \"a.fxh\"\n#endif\n");
    AppendFile(input, "c.fxh", ToUtf16("float C;\r\n"));
    AppendFile(input, "unread", "");
    return input;
}

}  // namespace

std::vector<std::string> MakeSeeds() {
    std::vector<std::string> seeds(std::begin(WholeEffects), std::end(WholeEffects));
    for (const auto& [declarations, statements] : PixelShaders)
        seeds.push_back(WrapPixelShader(declarations, statements));
    seeds.push_back(MakeIncludes());
    for (std::string& seed : seeds) {
        while (!IsDrawn(seed)) seed += ' ';
    }
    return seeds;
}

}  // namespace maquette::fuzz
