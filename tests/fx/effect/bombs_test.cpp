// Short files that would take minutes or gigabytes, under the default limits.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

#include "maquette/fx/effect_description.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

/// These macros come before each text. R repeats its argument, and N gives a macro that many different names.
constexpr const char* Multipliers = R"(
#define R10(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ TWICE(__VA_ARGS__) TWICE(__VA_ARGS__) __VA_ARGS__
#define TWICE(...) __VA_ARGS__ __VA_ARGS__
#define R100(...) R10(R10(__VA_ARGS__))
#define R1000(...) R10(R100(__VA_ARGS__))
#define R10000(...) R10(R1000(__VA_ARGS__))
#define N10(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define TENS(g, f, n) g(f, n##0) g(f, n##1) g(f, n##2) g(f, n##3) g(f, n##4) g(f, n##5) g(f, n##6) g(f, n##7) g(f, n##8) g(f, n##9)
#define N100(f, n) TENS(N10, f, n)
#define HUNDREDS(f, n) N100(f, n##0) N100(f, n##1) N100(f, n##2) N100(f, n##3) N100(f, n##4)
#define N1000(f, n) HUNDREDS(f, n##0) HUNDREDS(f, n##1)
#define DRAW(...) float4 P(float v : TEXCOORD) : COLOR { __VA_ARGS__; return v; } technique { pass { PixelShader = compile ps_3_0 P(); } }
)";

/// `link` for each number from 1 to `count`, which is {0}. The one before is {1}.
std::string Chain(const std::string& link, int count) {
    std::string text;
    for (int number = 1; number <= count; ++number) text += fmt::format(fmt::runtime(link), number, number - 1);
    return text;
}

struct Bomb {
    const char* Name;
    std::string Text;
};

void PrintTo(const Bomb& bomb, std::ostream* out) { *out << bomb.Name; }

std::vector<Bomb> ListBombs() {
    const std::string calls =
        "float F0(float x) { return sin(x); }" + Chain("float F{0}(float x) {{ return F{1}(F{1}(x)); }}", 12);
    return {
        {"Tokens", "R10000(R10000(;))"},
        {"Statements", "void f() { R100(R10000({})) }"},
        {"PastedName", "#define D(x) x##x\n#define E(x) D(x)\nfloat " + Chain("E(", 20) + "a" + Chain(")", 20) + ";"},
        {"LineName", "#define S(x) #x\n#define T(x) S(x)\n#line 1 T(R10000(a))\n"},
        {"SkippedText", Chain("#include \"skipped.fxh\"\n", 500)},
        {"Locals", "void f() { float R10(R10000(a, a,)) a; }"},
        {"Dimensions", "float a R100([1]);"},
        {"Constants", "void f() { R1000(const int a[65536] = 1;) }"},
        {"FailedConstants", "void f() { R1000(const float a = R100(- -) x;) }"},
        {"DeepStructConstants", "struct S0 { int a; };" + Chain("struct S{0} {{ S{1} a; }};", 200) +
                                    "void f() { R100(const S200 a[65536] = 1;) }"},
        {"DeepStructParameters", "struct S0 { int a; };" + Chain("struct S{0} {{ S{1} a; }};", 200) +
                                     "\n#define F(n) S200 n;\nN1000(F, a) N1000(F, b)"},
        {"Inheritance", "#define F(n) float n;\nstruct S { N1000(F, a) }; R10000(struct : S {};)"},
        {"Textures", "#define F(n) texture n[65536];\nN1000(F, a)"},
        {"Annotations", "float a < R100(float b[65536] = 1;) >;"},
        {"Strings", "string s = R10000(\"0123456789\"); float a < R10000(string b = s;) >;"},
        {"SamplerStates",
         "sampler s { R1000(AddressU = Wrap;) };\n#define F(n) sampler n[100] = { R100(s,) };\nN100(F, a)"},
        {"StateObjects", "BlendState b { R10000(SrcBlend = One;) }; technique { R10000(pass { SetBlendState(b); }) }"},
        {"StatesThatReadStatics",
         "int p; static int a[65536] = p; static int b = a[0]; technique { R10000(pass { StencilRef = b; }) }"},
        {"Techniques", "R10(R10000(technique {}))"},
        {"Passes", "technique { R10(R10000(pass {})) }"},
        {"ShaderArrays",
         "int i; void P() {} PixelShader s[] = { R1000(compile ps_3_0 P(),) }; technique { R10000(pass { PixelShader = "
         "s[i]; }) }"},
        {"ShaderTables",
         "int i; static int t[65536] = 0; void P() {} PixelShader p[1] = { compile ps_3_0 P() };"
         "VertexShader v[1] = { compile vs_3_0 P() }; technique { R10000(pass { VertexShader = v[t[i]]; PixelShader = "
         "p[t[i]]; }) }"},
        {"Programs", calls + "float4 P(uniform int n) : COLOR { return F10(n); }\n#define F(n) pass { PixelShader = "
                             "compile ps_3_0 P(n); }\ntechnique { N1000(F, 1) }"},
        {"Overloads", "R10000(float f(float x) { return x; }) DRAW(R10000(f(v);))"},
        {"InlinedCalls", calls + "DRAW(v = F12(v))"},
        {"HugeLocal", "DRAW(float a[65536])"},
        {"ManyLargeLocals", "DRAW(R100(float a[16384];))"},
        {"LargeCopies", "DRAW(float a[16][16][16], b[16][16][16]; R1000(a = b;))"},
        {"DeepStructLocal",
         "struct S0 { int a; };" + Chain("struct S{0} {{ S{1} a[1][1][1][1]; }};", 200) + "DRAW(S200 s)"},
        {"LocalSamplers", "DRAW(R10000(sampler s[16384];))"},
    };
}

class EffectBomb : public testing::TestWithParam<Bomb> {};

TEST_P(EffectBomb, IsRefused) {
    MemorySource files;
    files.Add("a.fx", Multipliers + GetParam().Text);
    files.Add("skipped.fxh", "#if 0\n" + std::string(50000, ';') + "\n#endif");
    const ContentLoadException failure = CatchLoadFailure([&] { DescribeEffect(files, "a.fx", {.CacheFolder = ""}); });
    EXPECT_EQ(failure.GetCode(), "limit-exceeded") << failure.what();
}

INSTANTIATE_TEST_SUITE_P(, EffectBomb, testing::ValuesIn(ListBombs()), testing::PrintToStringParamName());

TEST(EffectLimits, LeaveRoomForALargeEffectAndCanBeRaised) {
    MemorySource files;
    files.Add("a.fx", std::string(Multipliers) +
                          "void f(float a) { R10000(a = a * a + 1;) } technique { R1000(pass { ZEnable = true; }) }");
    EXPECT_EQ(DescribeEffect(files, "a.fx").Techniques[0].Passes.size(), 1000U);

    files.Add("b.fx", std::string(Multipliers) + "technique { R10000(pass {} pass {} pass {} pass {}) }");
    EXPECT_EQ(CatchLoadFailure([&] { DescribeEffect(files, "b.fx"); }).GetCode(), "limit-exceeded");
    EXPECT_EQ(DescribeEffect(files, "b.fx", {.Limits = {.MaxEffectTokens = 1U << 23}}).Techniques[0].Passes.size(),
              40000U);
}

}  // namespace
}  // namespace maquette::test
