// What the command says of itself, and what it lets reach a terminal.

#include <gtest/gtest.h>
#include <simdjson.h>

#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

class Terminal : public RenderFixture {
protected:
    /// What bash offers for the last of the words, sorted, with a comma after each.
    std::string Complete(const std::string& words) const {
        const CommandResult result = RunShell("source <(\"$0\" completion); COMP_WORDS=(maquette " + words + R"()
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _maquette; printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | tr '\n' ,)");
        EXPECT_EQ(result.Errors, "");
        return result.Output;
    }

    std::string RunOnTerminal(const std::string& start, const std::string& arguments) const {
        return RunShell(start + " M=$0 script -qc '\"$M\" " + arguments + "' /dev/null").Output;
    }
};

TEST_F(Terminal, EveryCommandHasExamplesAndItsFlagsAreInTheManPage) {
    const std::string page = RunShell(R"("$0" manual | sed 's/\\-/-/g')").Output;
    EXPECT_NE(RunMaquette({"--help"}).Output.find("  view "), std::string::npos);
    for (const std::string command : {"render", "inspect", "convert", "effect", "completion", "manual"}) {
        const std::string help = RunMaquette({command, "--help"}).Output;
        EXPECT_NE(help.find("maquette " + command, help.find("Examples:")), std::string::npos) << help;
        for (std::size_t at = help.find("\n  --"); at != std::string::npos; at = help.find("\n  --", at + 1)) {
            const std::string flag = help.substr(at + 3, help.find(' ', at + 3) - at - 3);
            EXPECT_NE(page.find("\\fB" + flag + "\\fR"), std::string::npos) << flag;
        }
    }
}

TEST_F(Terminal, TheBuildWritesTheManPageAndCompletionAndTheirCheckersPassThem) {
    EXPECT_EQ(RunShell(R"("$0" manual | cmp - "$0.1" && "$0" completion bash | cmp - "$0.bash")").Status, 0);
    if (RunShell("command -v groff && command -v shellcheck").Status != 0)
        GTEST_SKIP() << "groff or shellcheck is missing";
    const CommandResult result = RunShell(R"(groff -man -ww -z -Tutf8 "$0.1" && shellcheck "$0.bash")");
    EXPECT_EQ(result.Status, 0);
    EXPECT_EQ(result.Output + result.Errors, "");
}

TEST_F(Terminal, BashCompletesCommandsFlagsValuesAndFiles) {
    Folder.Write("sky box.hdr", "");
    Folder.Write("sub/x", "");
    EXPECT_EQ(Complete("co"), "completion,convert,");
    EXPECT_EQ(Complete("--v"), "--version,");
    EXPECT_EQ(Complete("render --sh"), "--shadows,--shard,--sheet,");
    EXPECT_EQ(Complete("view --e"), "--effect,--env,");
    EXPECT_EQ(Complete("view --u"), "--ui-scale,--unit-scale,");
    EXPECT_EQ(Complete("render --tonemap ''"), "aces,neutral,none,");
    EXPECT_EQ(Complete("render --format ="), "png,webp,");
    EXPECT_EQ(Complete("render --background = t"), "transparent,");
    EXPECT_EQ(Complete("render --strict s"), "sail.glb,sky box.hdr,sub,");
    EXPECT_EQ(Complete("render --env s"), "sky box.hdr,sub,");
    EXPECT_EQ(Complete("inspect --root s"), "sub,");
    EXPECT_EQ(Complete("render --size s"), ",");
    EXPECT_EQ(Complete("view --limit MaxE"), "MaxEffectTokens=,MaxExpandedBytes=,");
}

TEST_F(Terminal, ViewBecomesTheViewerBesideItOrSaysThereIsNone) {
    EXPECT_TRUE(
        FailsWith(RunShell("mkdir bin; cp \"$0\" bin; bin/maquette view sail.glb"), 1, {"no viewer", "render"}));
    Folder.Write("bin/maquette-view", "#!/bin/sh\nprintf '%s,' \"$@\"\nexit 7\n");
    const CommandResult result = RunShell("chmod +x bin/*; ln -s bin/maquette link; ./link view 'a b' --help --new");
    EXPECT_EQ(result.Status, 7);
    EXPECT_EQ(result.Output, "a b,--help,--new,");
}

TEST_F(Terminal, ProgressAndColourAreOnlyForATerminal) {
    const std::string arguments = "render sail.glb ghost.glb -o out --size 8x8";
    EXPECT_EQ(RunShell("\"$0\" " + arguments).Errors.find_first_of("\r\x1b"), std::string::npos);
    const std::string shown = RunOnTerminal("", arguments);
    for (const char* part :
         {"] 1/2  0:", " left  ghost.glb", "\r\x1b[Kmaquette: \x1b[1;31merror:", "1 drawn, 1 failed"}) {
        EXPECT_NE(shown.find(part), std::string::npos) << part << " in " << shown;
    }
    EXPECT_NE(RunOnTerminal("NO_COLOR=1", arguments).find("maquette: error: ghost.glb"), std::string::npos);
    EXPECT_EQ(RunOnTerminal("TERM=dumb", arguments).find('\x1b'), std::string::npos);
}

TEST_F(Terminal, NoNameControlsTheTerminalOrBreaksJson) {
    const Words controls{"\x1b]", "\a", "\xC2\x9B", {'\xE2', '\x80', '\xAE'}, {'\xE2', '\x80', '\x8F'}, "\xFF"};
    std::string name = "lib/\"";
    for (const std::string& control : controls) name += control;
    const std::string inJson = R"('name':'\u001b]\u0007\u009b\u202e\u200f\u0022')";
    GltfFile file = MakeFile();
    file.Set("nodes", {"{'mesh':0,'extras':{" + inJson + "}," + inJson + "}", "{}"});
    file.Set("materials", {"{'emissiveTexture':{'index':0}," + inJson + "}"});
    file.Add("textures", "{'source':0}");
    file.Add("images", R"({'uri':'%1b]%07\u202e.png'})");
    Folder.Write(name + ".glb", file.ToGlb());
    Folder.Write(name + "bad.glb", "glTF");
    Folder.Write(name + ".fx", "#error " + name + "\n");
    const auto expectSafe = [&controls](const std::string& text) {
        EXPECT_NE(text.find("\\u001b]"), std::string::npos) << text;
        EXPECT_TRUE(simdjson::validate_utf8(text));
        for (const std::string& control : controls) EXPECT_EQ(text.find(control), std::string::npos) << text;
    };
    for (const char* line : {"inspect lib/*[^d].glb --all", "inspect lib/*bad.glb", "effect lib/*.fx", "lib/*.fx",
                             "convert lib/*[^d].glb \"$(echo lib/*.fx).cnb\"", "render lib -o o --size lib/*.fx",
                             "inspect sail.glb --clip lib/*.fx", "render lib --size 8x8 --sheet sheet.png"}) {
        expectSafe(RunShell(std::string("LC_ALL=C; \"$0\" 2>&1 ") + line).Output);
    }
    expectSafe(RunOnTerminal("", "render lib -o out --size 8x8"));
    const std::string json =
        RunShell(R"(LC_ALL=C; "$0" inspect lib/*[^d].glb --json; "$0" render lib -o out --size 8x8 --stats --report -)")
            .Output;
    expectSafe(json);
    simdjson::dom::parser parser;
    for (std::size_t at = 0; at < json.size(); at = json.find('\n', at) + 1) {
        EXPECT_EQ(parser.parse(json.substr(at, json.find('\n', at) - at)).error(), simdjson::SUCCESS) << json;
    }
}

}  // namespace
}  // namespace maquette::test
