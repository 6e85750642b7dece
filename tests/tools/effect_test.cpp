#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/gltf_file.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

/// An effect with these declarations, whose first technique draws `color` and whose second draws white.
std::string MakeEffectText(std::string_view declarations, std::string_view color) {
    return fmt::format(R"({}
float4x4 m : WORLDVIEWPROJECTION;
float4 Place(float4 p : POSITION) : POSITION {{ return mul(p, m); }}
float4 Shade() : COLOR {{ return float4({}, 1); }}
float4 White() : COLOR {{ return 1; }}
technique Main {{ pass P {{ VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(); }} }}
technique Blank {{ pass {{ CullMode = None; VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 White(); }} }}
)",
                       declarations, color);
}

class EffectCommand : public testing::Test {
protected:
    EffectCommand() { Folder.Write("models/sail.glb", GltfFile::Triangle().ToGlb()); }

    CommandResult Run(const std::vector<std::string>& words,
                      const std::string& setting = "MAQUETTE_VALIDATION=1") const {
        return RunMaquette(words,
                           {.Folder = Folder.GetPath(),
                            .Environment = {setting, "MAQUETTE_CACHE_DIR=" + (Folder.GetPath() / "cache").string()}});
    }

    /// With no Vulkan driver to be found.
    CommandResult List(std::vector<std::string> words) const {
        words.insert(words.begin(), "effect");
        return Run(words, "VK_ICD_FILENAMES=none.json");
    }

    CommandResult Draw(std::vector<std::string> flags) const {
        flags.insert(flags.begin(), "render");
        flags.insert(flags.end(),
                     {"models/sail.glb", "-o", "out.png", "--size=16x16", "--eye=0.25,0.25,1", "--forward=0,0,-1"});
        return Run(flags);
    }

    Color DrawCentre(const std::vector<std::string>& flags) const {
        const CommandResult result = Draw(flags);
        EXPECT_EQ(result.Status, 0);
        EXPECT_EQ(result.Errors, "");
        const std::string bytes = ReadWholeFile(Folder.GetPath() / "out.png");
        return DecodeImage(std::as_bytes(std::span(bytes)), "out.png").Pixels.at((8 * 16) + 8);
    }

    TemporaryFolder Folder;
};

#if MAQUETTE_WITH_FX

void ExpectOutput(const CommandResult& result, std::initializer_list<std::string_view> fragments) {
    EXPECT_EQ(result.Status, 0) << result.Errors;
    for (const std::string_view fragment : fragments) {
        EXPECT_NE(result.Output.find(fragment), std::string::npos) << fragment << " is not in\n" << result.Output;
    }
}

TEST_F(EffectCommand, ListsTechniquesStatesAndParametersWithNoGpu) {
    Folder.Write("a.fx", MakeEffectText("float3 Glow : COLOUR < string UIName = \"Hue\"; > = {0.5, 0.1, 1};\n"
                                        "struct Lamp { int Kind; }; Lamp Lamps[2];",
                                        "Glow"));
    ExpectOutput(List({"a.fx"}),
                 {"File       a.fx\n", "Techniques (2)\n   0  Main\n        pass P\n", "CullMode = None\n",
                  "float3 Glow : COLOUR = {0.5, 0.1, 1}\n", R"(annotations {"UIName": "Hue"})",
                  "Lamps[2]  (unused)\n        int Kind\n", "(filled with WorldViewProjection)"});
    ExpectOutput(
        List({"a.fx", "--json"}),
        {R"({"files": ["a.fx"], "techniques": [{"name": "Main", "annotations": {}, "passes": [{"name": "P",)",
         R"("state": null, "states": {"CullMode": "None"}, "programs": 1})",
         R"({"name": "Glow", "annotations": {"UIName": "Hue"}, "semantic": "COLOUR", "type": "float3", "elements": 0,)",
         R"("automatic": "WorldViewProjection", "used": true)", R"("members": [{"name": "Kind")", "\"report\": []}\n"});
}

TEST_F(EffectCommand, TakesDefinesAndIncludeFoldersAsACCompilerDoes) {
    Folder.Write("fx/a.fx", MakeEffectText("#include <Lib.fxh>\n#include \"in/b.fxh\"\n#include <b.fxh>", "0, 0, 0"));
    Folder.Write("fx/in/b.fxh", "#pragma once\nint B = ON + TWO;");
    Folder.Write("lib/lib.fxh", "#include \"sub\\c.fxh\"");
    Folder.Write("lib/sub/c.fxh", "int C = TWO;");
    ExpectOutput(List({"-DON", "-D", "TWO=(1,2)", "-Ilib", "-I", "fx/in", "fx/a.fx", "-DTWO=2"}),
                 {"int B = 3", "int C = 2", "Includes   lib/sub/c.fxh\n"});
    EXPECT_TRUE(FailsWith(List({"fx/a.fx", "-I", "none"}), 1, {"-I none", "no such folder"}));

    Folder.Write("lib/sub/c.fxh", "\n#include \"../../fx/in/b.fxh\"");
    EXPECT_TRUE(List({"fx/a.fx", "-Ilib"}).Errors.starts_with("lib/sub/c.fxh:2: cannot include"));
}

TEST_F(EffectCommand, GivesAnErrorAtTheUsersLine) {
    Folder.Write("fx/a.fx", MakeEffectText("#define TWO_LINES \\\n 1", "Missing"));
    const CommandResult result = List({"fx/a.fx", "--json"});
    EXPECT_EQ(result.Status, 1);
    EXPECT_EQ(result.Output, "");
    EXPECT_TRUE(result.Errors.starts_with("fx/a.fx:5: ")) << result.Errors;
    EXPECT_TRUE(FailsWith(Draw({"--effect=fx/a.fx"}), 1, {"fx/a.fx:5: ", "Missing"}));
    EXPECT_TRUE(FailsWith(List({"none.fx"}), 1, {"none.fx", "[file-not-found]"}));
    EXPECT_TRUE(FailsWith(List({}), 2, {"FILE"}));
}

TEST_F(EffectCommand, ObeysTheRootAndStrictFlags) {
    Folder.Write("top.fxh", "#warning old");
    Folder.Write("fx/a.fx", MakeEffectText("#include \"../top.fxh\"", "0, 0, 0"));
    EXPECT_TRUE(List({"fx/a.fx"}).Errors.ends_with("[outside-root]\n"));
    const CommandResult result = List({"fx/a.fx", "--root=."});
    EXPECT_EQ(result.Status, 0);
    EXPECT_TRUE(result.Errors.ends_with("top.fxh:1: #warning old [warning-directive]\n")) << result.Errors;
    EXPECT_EQ(List({"fx/a.fx", "--root=.", "--strict"}).Status, 1);

    Folder.Write("b.fx", MakeEffectText("#warning old", "0, 0, 0"));
    EXPECT_EQ(List({"b.fx", "--strict"}).Errors,
              "b.fx:1: #warning old (the strict option refuses warnings) [warning-directive]\n");
}

TEST_F(EffectCommand, DrawsWithAnEffectFromItsOwnRootAtTheGivenTime) {
    Folder.Write("Content/green.fxh", "#define GREEN 0.4");
    Folder.Write("Content/fx/a.fx", MakeEffectText("#include \"../green.fxh\"\nfloat Time;", "RED, GREEN, Time / 10"));
    EXPECT_EQ(DrawCentre({"--root=models", "--effect=Content/fx/a.fx", "-DRED=0.2", "--time=6"}), Color(51, 102, 153));
    EXPECT_EQ(DrawCentre({"--effect=Content/fx/a.fx", "-DRED=0", "--technique=Blank"}), Color::White);
}

TEST_F(EffectCommand, SetsEveryKindOfParameter) {
    Folder.Write("a.fx", MakeEffectText("float Level = 9; float x : LEVEL; bool On; int Fifths; float2 Pairs[3];\n"
                                        "struct Lamp { float Power; }; Lamp Lamps[2]; float2x2 Turn;",
                                        "On ? x : 0, Fifths / 5.0 * Turn[0][1], Pairs[1].y + Lamps[1].Power"));
    EXPECT_EQ(DrawCentre({"--effect=a.fx", "--set=Level=0.2", "--set", "On=true", "--set=Fifths=2",
                          "--set=Turn=0,1,0,0", "--set=Lamps[1].Power=0.2", "--set", "Pairs=-1, 0, 0, .4"}),
              Color(51, 102, 153));

    Folder.Write("images/dot.png", EncodePng(Image{1, 1, {Color(10, 20, 30)}}));
    Folder.Write("b.fx",
                 MakeEffectText("texture Ramp; sampler S = sampler_state { Texture = <Ramp>; };", "tex2D(S, 0.5).rgb"));
    EXPECT_EQ(DrawCentre({"--effect=b.fx", "--set=Ramp=images/dot.png"}), Color(10, 20, 30));
}

TEST_F(EffectCommand, AnEffectsAlphaMakesNoHoleInAnOpaquePicture) {
    std::string text = MakeEffectText("", "0.4, 0, 0");
    text.replace(text.find("0, 1);"), 6, "0, 0.4);");
    Folder.Write("a.fx", text);
    EXPECT_EQ(DrawCentre({"--effect=a.fx"}), Color(102, 0, 0, 255));
}

TEST_F(EffectCommand, SaysWhatIsWrongWithASetting) {
    Folder.Write("a.fx",
                 MakeEffectText("float3 Tint : HUE; int N[2]; texture Ramp; struct S { float A; }; S Lamp;", "Tint"));
    const auto fails = [&](const std::string& flag, std::string_view cause) {
        return FailsWith(Draw({"--effect=a.fx", flag}), 1, {"a.fx: ", cause});
    };
    EXPECT_TRUE(fails("--technique=main", R"(the techniques are 0 "Main", 1 "Blank")"));
    EXPECT_TRUE(
        fails("--set=tint=1", "--set tint: nothing has that semantic or name; the parameters are Tint (HUE), N"));
    EXPECT_TRUE(fails("--set=hue=1,2", "it takes 3 values, not 2"));
    EXPECT_TRUE(fails("--set=Tint=1,nan,3", "expected numbers"));
    EXPECT_TRUE(fails("--set=N=1,2,3", "up to 2 elements, not 3"));
    EXPECT_TRUE(fails("--set=N=1.5", "whole numbers"));
    EXPECT_TRUE(fails("--set=N[2]=1", "no element [2]"));
    EXPECT_TRUE(fails("--set=Lamp=1", "it is a struct"));
    EXPECT_TRUE(fails("--set=Lamp.B=1", "no member \"B\""));
    EXPECT_TRUE(fails("--set=Ramp=1", "it is a texture"));
    EXPECT_TRUE(fails("--set=Ramp=none.png", "none.png: there is no such file"));
    EXPECT_FALSE(std::filesystem::exists(Folder.GetPath() / "out.png"));
}

TEST_F(EffectCommand, LooksForTheModelsEffectOnlyWhenAsked) {
    Folder.Write("models/sail.fx", MakeEffectText("float Blue;", "0.2, GREEN, Blue"));
    EXPECT_EQ(DrawCentre({"--find-effects", "-DGREEN=0.4", "--set=Blue=0.6"}), Color(51, 102, 153));
    EXPECT_TRUE(FailsWith(Draw({"--set=Blue=0.6"}), 1, {"sail.glb", "no part has one"}));
}

#else

TEST_F(EffectCommand, SaysThatTheCompilerWasLeftOut) {
    Folder.Write("a.fx", MakeEffectText("", "0, 0, 0"));
    const CommandResult result = List({"a.fx"});
    EXPECT_EQ(result.Status, 1);
    EXPECT_TRUE(result.Errors.ends_with("[fx-unavailable]\n")) << result.Errors;
    EXPECT_TRUE(FailsWith(Draw({"--effect=a.fx"}), 1, {"a.fx", "[fx-unavailable]"}));
}

#endif

TEST_F(EffectCommand, RefusesFlagsThatDoNotGoTogether) {
    EXPECT_TRUE(FailsWith(Draw({"--effect=a.fx", "--set=Gain"}), 2, {"--set", "NAME=V"}));
    EXPECT_TRUE(FailsWith(Draw({"--effect=a.fx", "--find-effects"}), 2, {"--find-effects"}));
    EXPECT_TRUE(FailsWith(Draw({"--time=1"}), 2, {"--clip", "--effect"}));
}

}  // namespace
}  // namespace maquette::test
