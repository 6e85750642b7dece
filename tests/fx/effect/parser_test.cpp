#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fx/effect/front_end.hpp"
#include "support/dice.hpp"

namespace maquette::fx {
namespace {

constexpr std::string_view WholeLanguage = R"(
typedef float3 Colour, Pair[2];
struct Light { Colour Tint; row_major float2x3 Turn; int Kind; };;
struct Spot : Light { float Angle; void Widen(float by) { Angle += by; } };
static const int Count = 1 << 1;
cbuffer Frame : register(b0) { matrix<float, 4, 4> World : WORLD : packoffset(c0); vector<int, 2> Size = {1, 2}; };
Light Lights[Count] < string Label = "a" "b"; float2 Range = {0, 1}; >;
uniform int Pick : register(vs, c3) = 0x1;
Texture2D<float4> Texture : register(t0);
SamplerState Smooth { Filter = MIN_MAG_MIP_LINEAR; };
sampler Old : register(s1) = sampler_state { Texture = <Texture>; AddressU = Clamp; };
BlendState Add { BlendEnable[0] = TRUE; SrcBlend = SRC_ALPHA; };
float Twice(float);
inline float Twice(in float x) { return x * 2.f; }
float Twice(float2 x, float y = .5) { return x.x + y; }
float4 Place(float4 p : POSITION, out float2 uv : TEXCOORD0) : SV_Position { uv = p.xy; return mul(p, World); }
float4 Shade(float2 uv : TEXCOORD0, uniform bool flag) : COLOR {
    const int n = Count + 1;
    float weights[n] = {1, 2, 3,}, sum = 0;
    Spot spot = (Spot)0; spot.Widen(1);
    [unroll(3)] for (int i = 0; i < n; ++i) { if (i == 1) continue; else if (flag) break; sum += weights[i]; }
    do sum--; while (sum > 9);
    while (sum < -9) sum /= 2;
    switch (Pick) { case 0: case 1: sum = flag ? sum : -sum; break; default: discard; }
    return Texture.Sample(Smooth, uv) * tex2D(Old, uv) * float4(Lights[0].Tint, Twice(sum));
}
PixelShader Shades[] = { compile ps_2_0 Shade(true), compile ps_2_0 Shade(false) };
Technique { Pass < string state = "A"; > { PixelShader = (Shades[Pick]); ColorWriteEnable = Red | Green; } }
technique11 T { pass P { SetVertexShader(CompileShader(vs_4_0, Place())); SetGeometryShader(NULL);
    SetPixelShader(Shades[1]); SetBlendState(Add, float4(0, 0, 0, 0), 0xFFFFFFFF); } };
)";

Tree ParseText(std::string_view text) {
    const PreprocessedSource source = Tokenize(text);
    return Parse(source.Tokens, source.Sources, {});
}

std::string Spell(const Expression& expression, const Tree& tree) {
    const bool hasType = expression.Kind == ExpressionKind::Cast || expression.Kind == ExpressionKind::Construct;
    std::string text = hasType ? ToString(expression.Type, tree) : expression.Text;
    if (expression.Operands.empty()) return text;
    for (const Expression& operand : expression.Operands) text += " " + Spell(operand, tree);
    return "(" + text + ")";
}

std::string Repeat(std::string_view text, int count) {
    std::string all;
    for (int made = 0; made < count; ++made) all += text;
    return all;
}

TEST(FxParser, GroupsOperatorsAsCDoes) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"a - b - c * d", "(- (- a b) (* c d))"},
        {"a = b += c", "(= a (+= b c))"},
        {"a || b && c | d ^ e & f == g < h << i", "(|| a (&& b (| c (^ d (& e (== f (< g (<< h i))))))))"},
        {"a ? b : c ? d : e", "(? a b (? c d e))"},
        {"-a.x[b]++, !c", "(, (- (++ ([ (x a) b))) (! c))"},
        {"(float3x3)m * -(half)-b", "(* (float3x3 m) (- (float (- b))))"},
        {"(float2(a, b)).y", "(y (float2 a b))"},
        {"vector<int, 2>(a, b)", "(int2 a b)"},
        {"t.Sample(s, a).r", "(r (Sample t s a))"},
        {"1.0.xxx + 2.rr", "(+ (xxx 1.0) (rr 2))"},
        {"(matrix) - a", "(- matrix a)"},
    };
    for (const auto& [text, expected] : cases) {
        const Tree tree = ParseText("void f(float matrix) { return " + text + "; }");
        EXPECT_EQ(Spell(*tree.Functions[0].Body->Body[0].Value, tree), expected);
    }
}

TEST(FxParser, ReadsDeclarationsAndStatements) {
    const Tree tree = ParseText(WholeLanguage);
    EXPECT_EQ(tree.Structs[1].Members.size(), 4U);
    EXPECT_EQ(ToString(tree.Globals[3].Type, tree), "Light[2]");
    ASSERT_EQ(tree.Functions.size(), 6U);
    EXPECT_FALSE(tree.Functions[1].Body);
    EXPECT_EQ(tree.Functions[3].Parameters[1].Initializer->Number, 0.5);
    EXPECT_TRUE(tree.Functions[4].Parameters[1].Modifiers.Out);
    EXPECT_EQ(tree.Functions[4].Semantic, "SV_Position");

    const std::vector<Statement>& body = tree.Functions[5].Body->Body;
    EXPECT_EQ(ToString(body[1].Variables[0].Type, tree), "float[3]");
    EXPECT_EQ(ToString(body[1].Variables[1].Type, tree), "float");
    std::vector<StatementKind> kinds;
    kinds.reserve(body.size());
    for (const Statement& statement : body) kinds.push_back(statement.Kind);
    using enum StatementKind;
    EXPECT_EQ(kinds, (std::vector{Declaration, Declaration, Declaration, Expression, For, Do, While, Switch, Return}));
    EXPECT_EQ(body[4].Body[1].Body[0].Body[1].Body[0].Kind, Break);
    EXPECT_EQ(body[7].Body.size(), 6U);
    EXPECT_EQ(body[8].At.Line, 25U);
}

TEST(FxParser, TakesWordsOfTheLanguageAsNames) {
    const Tree tree = ParseText(R"(
        sampler Sampler { Texture = (Texture); }; texture Texture; Texture texture2; float point, line, sample;
        struct Light { float linear; };
        Light Light;
        float4 PixelShader(float pass) : COLOR { Light other = (Light)0; Light.linear; sample = pass; return 0; })");
    EXPECT_EQ(tree.Globals.size(), 7U);
    EXPECT_EQ(tree.Functions[0].Body->Body[0].Variables[0].Initializer->Kind, ExpressionKind::Cast);
    EXPECT_EQ(tree.Functions[0].Body->Body[1].Kind, StatementKind::Expression);
}

TEST(FxParser, MakesAStructsFunctionsFreeOnes) {
    const Tree tree = ParseText(R"(
        struct S {
            float Get(float b) { return a + b + this.b; }
            void Reset() { Set(Get(0)); }
            void Set(float x) { sincos(x, x, b); }
            float a, b;
        };)");
    ASSERT_EQ(tree.Functions.size(), 3U);
    EXPECT_EQ(Spell(*tree.Functions[0].Body->Body[0].Value, tree), "(+ (+ (a this) b) (b this))");
    EXPECT_EQ(Spell(*tree.Functions[1].Body->Body[0].Value, tree),
              "(maquette_member_Set this (maquette_member_Get this 0))");
    EXPECT_FALSE(tree.Functions[0].Parameters[0].Modifiers.Out);
    EXPECT_TRUE(tree.Functions[1].Parameters[0].Modifiers.Out);
}

TEST(FxParser, CountsAnArraysSizeFromItsInitialiser) {
    const Tree tree = ParseText(R"(
        const static int N = 3; const int M = 2; typedef float Row[N];
        float2 flat[] = {1, 2, 3, 4}; float2 mixed[] = {{1, 2}, float4(3, 4, 5, 6)}; Row rows[M * 2];
        void f(float x) { float open[] = {x, x}; })");
    EXPECT_EQ(ToString(tree.Globals[2].Type, tree), "float2[2]");
    EXPECT_EQ(ToString(tree.Globals[3].Type, tree), "float2[3]");
    EXPECT_EQ(ToString(tree.Globals[4].Type, tree), "float[4][3]");
    EXPECT_EQ(ToString(tree.Functions[0].Body->Body[0].Variables[0].Type, tree), "float[]");
}

TEST(FxParser, SaysWhatIsWrongAndOnWhichLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"float a\n\nfloat b;", "1: expected ';' before 'float' [fx-syntax]"},
        {"struct S { float a; }\nfloat4 f() {}", "1: expected ';' before 'float4' [fx-syntax]"},
        {"\nflaot a;", "2: unknown type name 'flaot' [fx-syntax]"},
        {"void f() {\n flaot a; }", "2: unknown type name 'flaot' [fx-syntax]"},
        {"void f()\n{\n if (1) {\n}", "2: this '{' has no matching '}' [fx-syntax]"},
        {"void f() {\n x = 1 +; }", "2: expected an expression before ';' [fx-syntax]"},
        {"void f() { else; }", "1: expected an expression before 'else' [fx-syntax]"},
        {"float a = (1", "1: expected ')' before the end of the file [fx-syntax]"},
        {"float a = 09;", "1: '09' is not a valid number [fx-syntax]"},
        {"float a;\nint a;", "2: 'a' is already declared [fx-redefined]"},
        {"float a[];", "1: the array 'a' needs a size [fx-syntax]"},
        {"float a[0];", "1: an array's size must be from 1 to 65536, not 0 [fx-type]"},
        {"int n;\nfloat a[n];", "2: a constant is needed here, and 'n' is not one [fx-not-constant]"},
        {"float4 a[300][300];", "1: float4[300][300] holds more than 65536 numbers [limit-exceeded]"},
        {"Texture2DArray t;", "1: 'Texture2DArray' is not supported [fx-unsupported]"},
        {"technique { CullMode = None; }", "1: expected 'pass' or '}' before 'CullMode' [fx-syntax]"},
        {"technique { pass {\n PixelShader = asm { ps_1_1 }; } }",
         "2: shader assembly (asm) is not supported; write it in HLSL [fx-unsupported]"},
    };
    for (const auto& [text, expected] : cases) EXPECT_EQ(GetRefusal(text), "a.fx:" + expected);
}

TEST(FxParser, NoLimitLetsNestingOutgrowTheStack) {
    const auto parse = [](int depth) {
        const PreprocessedSource text = Tokenize("float a = " + Repeat("(", depth) + "1" + Repeat(")", depth) + ";");
        return Parse(text.Tokens, text.Sources, {.MaxNesting = 1'000'000}).Globals.size();
    };
    EXPECT_EQ(parse(400), 1U);
    EXPECT_EQ(test::CatchLoadFailure([&] { return parse(200'000); }).GetCode(), "limit-exceeded");
}

TEST(FxParser, RefusesNestingAndChainsThatAWalkCouldNotFollow) {
    constexpr int count = 2000;
    std::string structs = "struct S { float a; };";
    for (int depth = 0; depth < 300; ++depth) {
        structs += "struct S" + Repeat("s", depth + 1) + " { S" + Repeat("s", depth) + " a; };";
    }
    std::vector<std::string> texts = {structs,

                                      "float a = " + Repeat("{", count),
                                      Repeat("cbuffer {", count),
                                      Repeat("struct {", count),
                                      Repeat("vector<", count),
                                      "sampler s" + Repeat("{", count),
                                      "sampler s = " + Repeat("sampler_state { a = ", count)};
    for (const std::string_view piece :
         {"(", "{", "- ", "a + ", "a, ", "a = ", "a ? a : ", "a.", "f(", "a[", "(int)", "if (a) a; else ", "do "}) {
        texts.push_back("void f() { " + Repeat(piece, count) + "a; }");
    }
    for (const std::string& text : texts) {
        EXPECT_TRUE(GetRefusal(text).ends_with("(Limits::MaxNesting) [limit-exceeded]")) << text.substr(0, 40);
    }
    EXPECT_EQ(ParseText("float a = " + Repeat("1 + ", 200) + Repeat("(", 200) + "1" + Repeat(")", 200) + ";")
                  .Globals[0]
                  .Initializer->Height,
              201U);
}

/// Anything but a ContentLoadException fails the test.
bool IsAccepted(const PreprocessedSource& source) {
    const ContentLoadException failure = test::CatchLoadFailure([&] { return FrontEnd(source); });
    EXPECT_TRUE(failure.GetCode() == "none" || std::string_view(failure.what()).starts_with("a.fx:")) << failure.what();
    return failure.GetCode() == "none";
}

TEST(FxParser, AcceptsATruncationOnlyBetweenDeclarations) {
    PreprocessedSource source = Tokenize(WholeLanguage);
    EXPECT_TRUE(IsAccepted(source));
    for (; !source.Tokens.empty(); source.Tokens.pop_back()) {
        const std::string& last = source.Tokens.back().Text;
        EXPECT_TRUE(!IsAccepted(source) || last == ";" || last == "}") << source.Tokens.size();
    }
}

TEST(FxParser, SurvivesMutatedTokens) {
    const PreprocessedSource whole = Tokenize(WholeLanguage);
    test::Dice dice(7);
    int accepted = 0;
    for (int round = 0; round < 2000; ++round) {
        PreprocessedSource source = whole;
        for (int change = dice.Below(3); change >= 0; --change) {
            const auto at = source.Tokens.begin() + dice.Below(source.Tokens.size());
            const Token& other = whole.Tokens[static_cast<std::size_t>(dice.Below(whole.Tokens.size()))];
            if (dice.OneIn(4)) {
                source.Tokens.erase(at);
            } else if (other.Kind == at->Kind) {
                *at = other;
            } else {
                source.Tokens.insert(at, other);
            }
        }
        accepted += IsAccepted(source) ? 1 : 0;
    }
    EXPECT_GT(accepted, 0);
}

}  // namespace
}  // namespace maquette::fx
