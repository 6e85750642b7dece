// Refusals and what a program lists, with no device.

#include <gtest/gtest.h>

#include <future>
#include <set>
#include <string>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/shader/glslang_compiler.hpp"
#include "fx/shader/module.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

/// `code` starts at line 2 of an included file. It may define V and P in place of the plain ones.
fx::CompiledEffect CompileIncluded(const std::string& code, const std::string& cache = "") {
    std::string text = "#include \"code.fxh\"\n";
    if (code.find(" V(") == std::string::npos) text += "float4 V(float4 p : POSITION) : POSITION { return p; }\n";
    if (code.find(" P(") == std::string::npos) text += "float4 P() : COLOR { return 1; }\n";
    MemorySource source;
    source.Add("code.fxh", '\n' + code);
    source.Add("effect.fx",
               text + "technique { pass { VertexShader = compile vs_3_0 V(); PixelShader = compile ps_3_0 P(); } }");
    return fx::CompileEffect(source, "effect.fx", {.CacheFolder = cache});
}

std::string GetFailure(const std::string& code) {
    return CatchLoadFailure([&] { CompileIncluded(code); }).what();
}

std::string InPixelShader(const std::string& statements) {
    return "float4 P() : COLOR {\n" + statements + "\nreturn 0; }";
}

TEST(ShaderErrors, NameTheUsersFileLineAndNames) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"return missing;", "'missing' is not declared"},
        {"return Missing(1);", "the function 'Missing' is not declared"},
        {"return float3(1, 2, 3);", "cannot convert from float3 to float4"},
        {"return float4(1, 2);", "float4 takes 4 numbers, and is given 2"},
        {"float2 v; return v.z;", "float2 has no member 'z'"},
        {"float2x2 m; return m._13;", "float2x2 has no member '_13'"},
        {"float a[2]; return a[2];", "the index 2 is outside float[2]"},
        {"const float c = 1; c = 2;", "this cannot be assigned to: it is constant, or not a variable"},
        {"float2 v; v.xx = 2;", "this cannot be assigned to: it is constant, or not a variable"},
        {"return lerp(1, 2);", "lerp takes 3 arguments, and is given 2"},
        {"return tex2D(1, 2);", "a sampler is needed, not int"},
        {"sampler s; return tex2D(s, 2);", "this texture or sampler was never given a value"},
        {"break;", "there is no loop or switch to break from"},
        {"switch (1) { default: continue; }", "there is no loop to continue"},
        {"return 1.5 & 1;", "'&' needs integers"},
        {"return P(1);", "no function 'P' takes (int)"},
        {"return P();", "'P' calls itself, and a shader cannot recurse"},
        {"switch (1) { case 1: case 1: break; }", "the switch already has this label"},
    };
    for (const auto& [statement, cause] : mistakes) {
        EXPECT_EQ(GetFailure(InPixelShader(statement)), std::string("code.fxh:3: ") + cause + " [fx-shader-invalid]");
    }
}

TEST(ShaderErrors, GlslangsOwnAreAtTheUsersLineToo) {
    const fx::shader::Compilation result =
        fx::shader::CompileHlsl("#line 40 3\nvoid main() {\n_mq12_tint = 1; }", fx::shader::Stage::Pixel);
    EXPECT_EQ(result.At.value_or(fx::Location()).File, 3U);
    EXPECT_EQ(result.At.value_or(fx::Location()).Line, 41U);
    EXPECT_EQ(fx::shader::RestoreNames(result.Error), "'tint' : unknown variable");
}

TEST(ShaderErrors, WhatCannotBeDrawnIsRefused) {
    EXPECT_EQ(
        GetFailure(InPixelShader("return noise(float2(1, 2));")),
        "code.fxh:3: noise(), which only Direct3D's texture shaders had, is not supported [fx-shader-unsupported]");
    EXPECT_EQ(GetFailure("float4 P() : COLOR4 { return 0; }"),
              "code.fxh:2: the pixel shader output COLOR4 is not supported [fx-shader-unsupported]");
    EXPECT_EQ(
        CompileIncluded("float noise(float2 p) { return p.x; }" + InPixelShader("return noise(1);")).Programs.size(),
        1U);
}

TEST(ShaderErrors, StagesKeepTheirRules) {
    EXPECT_EQ(GetFailure("float4 V(float4 p : POSITION) : TEXCOORD { return p; }"),
              "code.fxh:2: a vertex shader must have an output with the semantic POSITION [fx-shader-invalid]");
    EXPECT_EQ(GetFailure("float4 V(float4 p : POSITION) : POSITION {\nreturn ddx(p); }"),
              "code.fxh:3: only a pixel shader can use ddx [fx-shader-invalid]");
    EXPECT_EQ(GetFailure("struct S {\nfloat4 bare; };\nfloat4 P(S s) : COLOR { return s.bare; }"),
              "code.fxh:3: 'bare' goes into or out of a shader, so it needs a semantic [fx-shader-invalid]");
    EXPECT_EQ(GetFailure(
                  "float A(); float B() { return A(); }\nfloat A() { return B(); } float4 P() : COLOR { return A(); }"),
              "code.fxh:2: 'A' calls itself, and a shader cannot recurse [fx-shader-invalid]");
}

TEST(ShaderErrors, RunawayShadersHitLimits) {
    const auto chain = [](int length, const std::string& use) {
        std::string code = "float F0(float x) { return x; }\n";
        for (int index = 1; index <= length; ++index) {
            const std::string call = 'F' + std::to_string(index - 1) + "(x)";
            code.append("float F").append(std::to_string(index)).append("(float x) { return ").append(call);
            code.append(use.empty() ? "" : use + call).append("; }\n");
        }
        return code + InPixelShader("return F" + std::to_string(length) + "(1);");
    };
    for (const std::string& code : {chain(40, " + "), chain(2000, "")}) {
        EXPECT_TRUE(GetFailure(code).ends_with("[limit-exceeded]")) << GetFailure(code);
    }
}

TEST(ShaderCompiler, NeverReturnsInvalidSpirv) {
    // glslang reports success for this.
    const fx::shader::Compilation result =
        fx::shader::CompileHlsl("float4 main(float x : X) : SV_Target { return any(x); }", fx::shader::Stage::Pixel);
    EXPECT_TRUE(result.Code.empty());
    EXPECT_FALSE(result.Error.empty());
}

TEST(ShaderCompiler, ListsOnlyWhatIsRead) {
    const fx::CompiledEffect effect = CompileIncluded(R"(float Unused; sampler Dead; sampler Live; float Used;
        float4 V(float3 n : NORMAL, float2 uv : TEXCOORD1, float4 p : POSITION, out float2 o : TEXCOORD, out float3 m : NORMAL) : POSITION {
            o = uv; m = n; return p; }
        float4 P(float2 uv : TEXCOORD) : COLOR { if (false) return tex2D(Dead, uv); return tex2D(Live, uv) * Used; })");
    const fx::Program& program = effect.Programs[0];
    ASSERT_EQ(program.Inputs.size(), 2U);
    EXPECT_EQ(program.Inputs[0].UsageIndex, 1);
    EXPECT_EQ(program.Inputs[1].Usage, VertexElementUsage::Position);
    ASSERT_EQ(program.Samplers.size(), 1U);
    EXPECT_EQ(program.Samplers[0].Name, "Live");
    EXPECT_EQ(program.Samplers[0].Register, 0);
    std::set<std::string> used;
    for (const int index : program.UsedParameters)
        used.insert(effect.Parameters.at(static_cast<std::size_t>(index)).Name);
    EXPECT_EQ(used, (std::set<std::string>{"Live", "Used"}));
}

TEST(ShaderCompiler, ReadsAnUnknownVertexSemanticAsATextureCoordinate) {
    const fx::CompiledEffect effect = CompileIncluded("float4 V(float4 p : Place2) : POSITION { return p; }");
    EXPECT_EQ(effect.Programs[0].Inputs.at(0).Usage, VertexElementUsage::TextureCoordinate);
    EXPECT_EQ(effect.Programs[0].Inputs.at(0).UsageIndex, 2);
    EXPECT_NE(effect.Report.Find("fx-shader-semantic-unknown"), nullptr);
}

TEST(ShaderCompiler, RunsOnManyThreadsAtOnce) {
    const TemporaryFolder cache;
    const auto compile = [&cache] { return CompileIncluded("", cache.GetPath().string()).Programs[0].FragmentCode; };
    std::vector<std::future<std::vector<std::uint32_t>>> results(4);
    for (auto& result : results) result = std::async(std::launch::async, compile);
    const std::vector<std::uint32_t> expected = CompileIncluded("").Programs[0].FragmentCode;
    for (auto& result : results) EXPECT_EQ(result.get(), expected);
}

}  // namespace
}  // namespace maquette::test
