#include "fx/preprocessor.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/dice.hpp"
#include "support/files.hpp"
#include "support/load_failure.hpp"

namespace maquette::fx {
namespace {

using namespace std::string_view_literals;

std::string Repeat(std::string_view text, int count) {
    std::string result;
    for (int index = 0; index < count; ++index) result += text;
    return result;
}

class Preprocessor : public testing::Test {
protected:
    PreprocessedSource Read(std::string_view text) {
        Files.Add("fx/a.fx", text);
        return Preprocess(Files, "fx/a.fx", Options);
    }

    /// The tokens with a space between them, and strings in square brackets.
    std::string Expand(std::string_view text) {
        std::string result;
        for (const Token& token : Read(text).Tokens) {
            if (!result.empty()) result += ' ';
            result += token.Kind == TokenKind::String ? '[' + token.Text + ']' : token.Text;
        }
        return result;
    }

    std::string Places(std::string_view text) {
        const PreprocessedSource source = Read(text);
        std::string result;
        for (const Token& token : source.Tokens) result += source.Sources.Describe(token.At) + ' ';
        return result;
    }

    std::string Refusal(std::string_view text) {
        return test::CatchLoadFailure([&] { Read(text); }).what();
    }

    void ExpectLimit(std::string_view text, std::string_view limit) {
        const std::string message = Refusal(text);
        EXPECT_TRUE(message.starts_with("fx/") && message.ends_with("[limit-exceeded]")) << message;
        EXPECT_NE(message.find(limit), std::string::npos) << message;
    }

    MemorySource Files;
    EffectOptions Options;
};

TEST_F(Preprocessor, SplitsNumbersAndPunctuatorsAsHlslDoes) {
    EXPECT_EQ(Expand("1.f .5h 1e-3f 1.E+2 0xE+1 1.xxx 0.5.rr 1..x 2u"),
              "1.f .5h 1e-3f 1.E+2 0xE + 1 1 . xxx 0.5 . rr 1. . x 2u");
    EXPECT_EQ(Expand("a>>=b+++c/**/d//e\n'A' '\\n'"), "a >>= b ++ + c d 65 10");
    EXPECT_EQ(Expand(R"("a\"b\\" "\x41\101\t" "Maps\Sky" "//")"), "[a\"b\\] [AA\t] [Maps\\Sky] [//]");
}

TEST_F(Preprocessor, CountsLinesWithAnyEndingAndAcrossSplices) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const std::string text = fmt::format("a\\{0}b /*{0}*/ c // \\{0}gone{0}#define M x \\ {0} y{0}{0}M", end);
        EXPECT_EQ(Expand(text), "ab c x y");
        EXPECT_EQ(Places(text), "fx/a.fx:1 fx/a.fx:3 fx/a.fx:8 fx/a.fx:8 ");
    }
}

TEST_F(Preprocessor, ReadsTheEncodingsThatEditorsSave) {
    const std::string expected = "[\xC3\xA9\xF0\x9F\x98\x80]";
    EXPECT_EQ(Expand("\xEF\xBB\xBF#if 1\n\xC2\xA0\"\xC3\xA9\xF0\x9F\x98\x80\"\n#endif\x1A"), expected);
    EXPECT_EQ(Expand("\xFF\xFE\"\0\xE9\0\x3D\xD8\x00\xDE\"\0\r\0\n\0"sv), expected);
    EXPECT_EQ(Expand("\xFE\xFF\0\"\0\xE9\xD8\x3D\xDE\x00\0\""sv), expected);
    EXPECT_EQ(Expand("// \xA9 caf\xE9\n/* \xFC*/\"\xE9\""), "[\xC3\xA9]");
    EXPECT_EQ(Expand(""), "");
}

TEST_F(Preprocessor, RescansWithoutExpandingAMacroInsideItself) {
    EXPECT_EQ(Expand("#define A B x\n#define B A y\nA B"), "A y x B x y");
    EXPECT_EQ(Expand("#define F(x) x+F(x)\n#define I(x) x\nI(I(F(F(1))))"), "1 + F ( 1 ) + F ( 1 + F ( 1 ) )");
    EXPECT_EQ(Expand("#define F(x) <x>\n#define G F\n#define OPEN F(2\nG(1) F + OPEN) G\n(3) F"),
              "< 1 > F + < 2 > < 3 > F");
    EXPECT_EQ(Expand("#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)"), "2 * 9 * G");
    EXPECT_EQ(Expand("#define P (x)\n#define N() n\nP N() N\n#undef P\nP"), "( x ) n N P");
    EXPECT_EQ(Expand("#define F(a,b) b a\nF((1,2),\n#if 0\n3\n#else\n4\n#endif\n)"), "4 ( 1 , 2 )");
}

TEST_F(Preprocessor, PastesAndStringizesArgumentsAsTheyAreWritten) {
    const std::string macros =
        "#define N 2\n#define J(a,b) a##b\n#define K(a,b) J(a,b)\n#define T(a,b,c) <a ## b ## c>\n"
        "#define S(x) #x\n#define X(x) S(x)\n#define t2 pasted\n";
    EXPECT_EQ(Expand(macros + "J(t,N) K(t,N) J(tex,2D) J(1,.5f) J(<,=) J(a b,c d)"), "tN pasted tex2D 1.5f <= a bc d");
    EXPECT_EQ(Expand(macros + "T(,,) T(a,,c) T(,b,) T(,,c)"), "< > < ac > < b > < c >");
    EXPECT_EQ(Expand(macros + "J(v,.x) J(/,/) J(/,*)"), "v . x / / / *");
    EXPECT_EQ(Expand(macros + R"(S( N  +/**/1 ) X(N+N) S("\n") S())"), R"([N + 1] [2+2] ["\n"] [])");
}

TEST_F(Preprocessor, GivesAVariadicMacroTheRemainingArguments) {
    EXPECT_EQ(Expand("#define V(a,...) a(__VA_ARGS__) #__VA_ARGS__\nV(f,1, 2) V(g)"), "f ( 1 , 2 ) [1, 2] g ( ) []");
    EXPECT_EQ(Expand("#define V(a,rest...) f(a, ## rest)\nV(1) V(1,2,3)"), "f ( 1 ) f ( 1 , 2 , 3 )");
}

TEST_F(Preprocessor, EvaluatesConditionsInSixtyFourBits) {
    for (const char* truth : {"1+2*3==7",
                              "7-2-1==4",
                              "(1|6&3^1)==3",
                              "-1<0",
                              "-1>0u",
                              "(0?1u:-1)>0",
                              "0x10==020",
                              "10UL==10",
                              "'a'==97",
                              "-7/2==-3&&-7%2==-1",
                              "~0==-1",
                              "!NONE",
                              "2>=2&&2<=2&&1!=2",
                              "1||1/0",
                              "!(0&&1%0)",
                              "1?1:1/0",
                              "0?0:0?0:1",
                              "-8>>1==-4",
                              "1<<64==0",
                              "-1>>999==-1",
                              "4<<-1==2",
                              "MIN/-1==MIN",
                              "MIN%-1==0",
                              "-MIN==MIN",
                              "MIN-1>0",
                              "0xFFFFFFFFFFFFFFFF>0",
                              "defined MIN&&defined(MIN)&&!defined NONE",
                              "HAS",
                              "__LINE__==3",
                              "MAQUETTE"}) {
        const std::string macros = "#define MIN (-9223372036854775807-1)\n#define HAS defined(MIN)\n";
        EXPECT_EQ(Expand(fmt::format("{0}#if {1}\nyes\n#endif", macros, truth)), "yes") << truth;
        EXPECT_EQ(Expand(fmt::format("{0}#if !({1})\nyes\n#endif", macros, truth)), "") << truth;
    }
}

TEST_F(Preprocessor, TakesOneBranchAndIgnoresWhatTheOthersHold) {
    EXPECT_EQ(Expand("#ifdef NONE\ndon't \"@ /*\n#bad\n#if 1/0\n#else\n#error\n#endif\n/*\n#endif\n*/\n"
                     "#elif 0\na\n  #  elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif TEXT\n#\n#ifndef NONE\ne\n#endif"),
              "b e");
}

TEST_F(Preprocessor, DefinesWhatTheOptionsSayAndNoneOfMonoGamesMacros) {
    Options.Defines = {"A", "B=x==2", "C=", "F(x)=x*x", "MAQUETTE=5"};
    EXPECT_EQ(Expand("A B C F(3) MAQUETTE MGFX SM4 OPENGL"), "1 x == 2 3 * 3 5 MGFX SM4 OPENGL");
    Options.Defines = {"A B"};
    EXPECT_EQ(Refusal(""), "fx/a.fx: cannot define 'A B': it is not a macro's name [directive-invalid]");
}

TEST_F(Preprocessor, KeepsOnlyThePragmaThatPacksMatrices) {
    EXPECT_EQ(Expand("#pragma warning(disable:1) it's\n#pragma\na\n#pragma pack_matrix( row_major )\nb"),
              "a __pack_matrix_row_major b");
}

TEST_F(Preprocessor, PlacesTokensWhereTheUserWroteThem) {
    Files.Add("fx/b.fxh", "\nb\n#define M(x) x m");
    EXPECT_EQ(Places("#include \"b.fxh\"\nM(\n1)\n#line 40 \"made.fx\"\nc\n#line 7\n\nd"),
              "fx/b.fxh:2 fx/a.fx:2 fx/a.fx:2 made.fx:40 made.fx:8 ");
    EXPECT_EQ(Expand("#define L __LINE__\nL __FILE__\n# 9 \"x\\\\y\"\nL __FILE__"), "2 [fx/a.fx] 9 [x\\y]");
}

TEST_F(Preprocessor, SearchesForIncludesInOrder) {
    for (const char* name : {"fx/x.h", "lib/x.h", "lib/y.h", "fx/z.h", "top/new.h"}) {
        Files.Add(name, fmt::format("\"{}\"", name));
    }
    Files.Add("fx/sub/in.h", "#include \"z.h\"\n#include \"x.h\"");
    Options.IncludeFolders = {"lib"};
    EXPECT_EQ(Expand("#include \"x.h\"\n#include <x.h>\n#include \"y.h\"\n#include <z.h>\n#include \"sub/in.h\""),
              "[fx/x.h] [lib/x.h] [lib/y.h] [fx/z.h] [fx/z.h] [lib/x.h]");
    EXPECT_EQ(Expand("#include \"..\\top\\new.h\"\n#include \"..\\\\TOP\\\\New.H\" // note"),
              "[top/new.h] [top/new.h]");
    EXPECT_EQ(Expand("#define S(x) #x\n#define B <y.h>\n#include S(x.h)\n#include B"), "[fx/x.h] [lib/y.h]");
}

TEST_F(Preprocessor, ListsEachFileOnceAndObeysPragmaOnce) {
    Files.Add("fx/b.h", "#pragma once\n#include \"B.h\"\nb");
    const PreprocessedSource source = Read("#include \"b.h\"\n#include \"./b.h\"");
    EXPECT_EQ(source.Tokens.size(), 1U);
    ASSERT_EQ(source.Sources.Files.size(), 2U);
    EXPECT_EQ(source.Sources.Files[1].Name, "fx/b.h");
}

TEST_F(Preprocessor, KeepsIncludesInsideTheRoot) {
    const test::TemporaryFolder folder;
    const std::filesystem::path outside = folder.Write("outside.h", "x");
    for (const std::string& name : std::vector<std::string>{"../outside.h", outside.string(), "C:\\x.h", "link.h"}) {
        folder.Write("root/a.fx", fmt::format("\n#include \"{}\"", name));
        if (name == "link.h") std::filesystem::create_symlink(outside, folder.GetPath() / "root/link.h");
        const ContentLoadException failure =
            test::CatchLoadFailure([&] { Preprocess(FolderSource(folder.GetPath() / "root"), "a.fx", {}); });
        EXPECT_EQ(failure.GetCode(), "outside-root") << name;
        EXPECT_NE(std::string(failure.what()).find("root/a.fx:2: cannot include"), std::string::npos) << name;
    }
}

TEST_F(Preprocessor, ReportsWhatItLetsPass) {
    Files.Add("fx/b.h", "");
    const PreprocessedSource source =
        Read("#define A(x) x\n#define A(y)  y\n#define A 2\n#include \"B.H\"\n#warning old\n#if no((1))\nx\n#endif\nA");
    std::string entries;
    for (const Diagnostic& entry : source.Report) entries += fmt::format("{} {}\n", entry.Subject, entry.Code);
    EXPECT_EQ(entries,
              "fx/a.fx:3 macro-redefined\nfx/a.fx:4 include-case-differs\nfx/a.fx:5 warning-directive\n"
              "fx/a.fx:6 macro-undefined\n");
    ASSERT_EQ(source.Tokens.size(), 1U);
    EXPECT_EQ(source.Tokens[0].Text, "2");
    EXPECT_EQ(Read(Repeat("#warning\n", 100)).Report.size(), 33U);
}

TEST_F(Preprocessor, RefusesAFaultWithItsFileLineAndCode) {
    EXPECT_EQ(Refusal("\n#error can't go on"), "fx/a.fx:2: #error can't go on [error-directive]");
    EXPECT_EQ(Refusal("#define F(a) a\nF(1,\n2)"),
              "fx/a.fx:2: the macro F takes 1 argument, not 2 [macro-call-invalid]");
    const auto expect = [&](std::string_view code, std::initializer_list<const char*> lines) {
        for (const char* line : lines) {
            const std::string message = Refusal(fmt::format("#define F(a) a\n{}\n", line));
            EXPECT_TRUE(message.starts_with("fx/a.fx:2: ") && message.ends_with(fmt::format("[{}]", code)))
                << line << " gave " << message;
        }
    };
    expect("effect-text-invalid", {"/* open", "\"open", "it's", "@", "\x01", "\xE2\x80\x93", "a \\ b"});
    expect("macro-call-invalid", {"F(1", "#if F(\n#endif"});
    expect("file-not-found", {"#include \"none.h\"", "#include \"../fx\""});
    expect("directive-invalid",
           {"#bad", "#if 1", "#else", "#elif 1", "#endif", "#undef 1", "#include", "#include x", "#include \"\"",
            "#include <x", "#line", "#line x", "#line 9999999999", "#pragma pack_matrix(x)", "#ifdef\n#endif"});
    expect("directive-invalid",
           {"#define", "#define 1", "#define defined", "#define G(", "#define G(a,a)", "#define G(...,a)",
            "#define G(a) #b", "#define G(a) #", "#define G ## a", "#define G a ##"});
    for (const char* condition : {"", "1 2", "1+", "(1", "1?2", "1/0", "1.5", "08", "0x", "99999999999999999999",
                                  "defined", "defined(F", "\"a\"", "no(1"}) {
        expect("directive-invalid", {fmt::format("#if {}\n#endif", condition).c_str()});
    }
    EXPECT_EQ(Refusal("#if 1\n#else\n#else\n#endif"), "fx/a.fx:3: this #else follows an #else [directive-invalid]");
    EXPECT_TRUE(Refusal("MGFX\x0A\0\x01"sv).starts_with("fx/a.fx: this is not text"));
    EXPECT_TRUE(Refusal("version https://git-lfs.github.com/spec/v1").ends_with("[file-unreadable]"));

    Files.Add("fx/b.h", "#endif");
    EXPECT_EQ(Refusal("#if 1\n#include \"b.h\""), "fx/b.h:1: this #endif has no #if [directive-invalid]");
}

TEST_F(Preprocessor, StopsCyclesAndDeepNestingAtTheLimits) {
    ExpectLimit("#include \"a.fx\"\n#include \"a.fx\"", "fx/a.fx includes itself");
    ExpectLimit(Repeat("#if 1\n", 300), "MaxNesting");
    ExpectLimit("#define F(x) x\n" + Repeat("F(", 300) + Repeat(")", 300), "MaxNesting");
    for (const char* opening : {"(", "!", "1?", "0?0:", "1||1&&("}) {
        ExpectLimit("#if " + Repeat(opening, 5000) + "1\n#endif", "MaxNesting");
    }
    Files.Add("fx/b.h", "b");
    Options.Limits.MaxIncludeDepth = 1;
    EXPECT_EQ(Expand("#include \"b.h\""), "b");
    Options.Limits.MaxIncludeDepth = 0;
    ExpectLimit("#include \"b.h\"", "MaxIncludeDepth");
}

TEST_F(Preprocessor, StopsWhateverDoublesAtTheTokenLimit) {
    Options.Limits.MaxEffectTokens = 20000;
    std::string nothing = "#define M0\n";
    for (int level = 1; level <= 50; ++level) {
        nothing += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
        Files.Add(fmt::format("fx/{}.h", level), Repeat(fmt::format("#include \"{}.h\"\n", level - 1), 2));
    }
    Files.Add("fx/0.h", "");
    ExpectLimit(nothing + "M50", "MaxEffectTokens");
    ExpectLimit(nothing + "#if M50 1\n#endif", "MaxEffectTokens");
    ExpectLimit("#include \"50.h\"", "MaxEffectTokens");
    for (const char* body : {"x x", "x##x", "#x"}) {
        ExpectLimit(fmt::format("#define D(x) {}\n#define E(x) D(x)\n{}a{}", body, Repeat("E(", 60), Repeat(")", 60)),
                    "MaxEffectTokens");
    }
}

TEST_F(Preprocessor, TakesOrRefusesAnyJumbleOfDirectives) {
    constexpr std::string_view pieces[] = {"\n#define A ",
                                           "\n#define F(x,...) ",
                                           "\n#if ",
                                           "\n#else",
                                           "\n#endif",
                                           "\n#undef ",
                                           "\n#line ",
                                           "\n#include ",
                                           "\n",
                                           "A ",
                                           "F",
                                           "x ",
                                           "__VA_ARGS__",
                                           "defined ",
                                           "(",
                                           ")",
                                           ",",
                                           "#",
                                           "##",
                                           "\"",
                                           "'",
                                           "\\",
                                           "/",
                                           "*",
                                           "1",
                                           "."};
    test::Dice dice(1);
    int taken = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (int count = dice.Below(16); count > 0; --count) text += pieces[dice.Below(std::size(pieces))];
        const std::string message = Refusal(text);
        taken += message.ends_with("[none]") ? 1 : 0;
        EXPECT_TRUE(message.ends_with("[none]") || message.starts_with("fx/a.fx:")) << text;
    }
    EXPECT_GT(taken, 100);
}

}  // namespace
}  // namespace maquette::fx
