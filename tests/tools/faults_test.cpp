// The command on a full disk, killed, short of memory, and with files that change under it.

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "command/input_files.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/models.hpp"
#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

namespace fs = std::filesystem;

/// By name: what reading each gives, or that it is a folder or a link.
using Listing = std::map<std::string, std::string>;

class Faults : public RenderFixture {
protected:
    Faults() {
        SaveModelData(MakePuppet(), Folder.GetPath().string(), "puppet.cnb");
        fs::create_directory(Out);
    }

    CommandResult RunHere(const Words& words, Words environment = {}) const {
        environment.push_back("MAQUETTE_CACHE_DIR=" + (Folder.GetPath() / "cache").string());
        return RunMaquette(words, {.Folder = Folder.GetPath(), .Environment = environment});
    }

    /// Leaves the result in Last, and returns whether the run got as far as the fault. See fault_injector.cpp.
    bool Inject(const std::string& fault, long at, const Words& words) {
        const std::string injector = MAQUETTE_FAULT_INJECTOR;
        Last = RunHere(words, {"LD_PRELOAD=" + injector, "FAULT=" + fault, "FAULT_MARK=mark",
                               "FAULT_AT=" + std::to_string(at), "ASAN_OPTIONS=verify_asan_link_order=0"});
        return fs::remove(Folder.GetPath() / "mark");
    }

    /// What a program that opens the files in "out" gets.
    Listing ReadVisible() const {
        Listing files;
        for (const fs::directory_entry& entry : fs::directory_iterator(Out)) {
            const std::string name = entry.path().filename();
            if (!name.starts_with('.') && entry.is_regular_file()) files[name] = ReadWholeFile(entry.path());
        }
        return files;
    }

    /// Whether "out" holds only ordinary files that are not hidden.
    bool IsTidy() const {
        return std::all_of(fs::directory_iterator(Out), {}, [](const fs::directory_entry& entry) {
            return !entry.is_symlink() && !entry.path().filename().string().starts_with('.');
        });
    }

    void Restore(const Listing& files) const {
        fs::remove_all(Out);
        fs::create_directory(Out);
        for (const auto& [name, contents] : files) Folder.Write("out/" + name, contents);
    }

    Listing Make(const Words& words) const {
        const CommandResult result = RunHere(words);
        EXPECT_EQ(result.Status, 0) << result.Errors;
        return ReadVisible();
    }

    const fs::path Out = Folder.GetPath() / "out";
};

/// A model that replaces one with other contents and, as .cnj, fewer sidecars.
class ConvertFaults : public Faults, public testing::WithParamInterface<std::string> {
protected:
    const Words Convert{"convert", "puppet.cnb", "out/a" + GetParam(), "--unit-scale=2"};
    const Listing Old = Make({"convert", "puppet.cnb", "out/a" + GetParam(), "--clip=Rise"});
    const Listing New = Make(Convert);
};

INSTANTIATE_TEST_SUITE_P(Formats, ConvertFaults, testing::Values(".glb", ".cnj"));

TEST_P(ConvertFaults, AKillAtAnyStepLeavesTheOldModelOrTheNewAndTheNextRunTidiesUp) {
    std::map<bool, int> outcomes;
    for (long at = 1; Restore(Old), Inject(std::to_string(SIGKILL), at, Convert); ++at) {
        ASSERT_EQ(Last.Status, 128 + SIGKILL);
        const Listing left = ReadVisible();
        ASSERT_TRUE(left == Old || left == New) << at;
        ++outcomes[left == New];
        ASSERT_EQ(RunHere({"inspect", Convert[2]}).Status, 0) << at;
        // A single file has a temporary name only between its last two calls.
        if (New.size() == 1 && !IsTidy()) continue;
        ASSERT_TRUE(Make(Convert) == New && IsTidy()) << at;
    }
    EXPECT_GT(outcomes[false], 1);
    EXPECT_EQ(outcomes[true] > 0, New.size() > 1);
}

TEST_P(ConvertFaults, ARequestToStopWaitsUntilTheModelIsWhole) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        const auto former = std::signal(number, SIG_DFL);  // A job in the background starts with some ignored.
        for (const long at : {1, 3}) {
            Restore(Old);
            EXPECT_TRUE(Inject(std::to_string(number), at, Convert));
            EXPECT_EQ(Last.Status, 128 + number);
            EXPECT_TRUE(ReadVisible() == New && IsTidy());
        }
        std::signal(number, former);
    }
}

TEST_P(ConvertFaults, AFullDiskAtAnyStepLeavesTheOldModelUnlessTheNewIsWhole) {
    int failures = 0;
    for (long at = 1; Restore(Old), Inject("full", at, Convert); ++at) {
        if (Last.Status == 0) {
            ASSERT_TRUE(ReadVisible() == New) << at;
            continue;
        }
        ++failures;
        ASSERT_EQ(Last.Status, 1);
        ASSERT_TRUE(Last.Errors.ends_with("cannot write the file: No space left on device\n")) << Last.Errors;
        ASSERT_TRUE(ReadVisible() == Old && IsTidy()) << at;
    }
    EXPECT_GE(failures, 2);
}

TEST_P(ConvertFaults, RunningOutOfMemoryAnywhereIsAnError) {
    for (const std::string fault : {"memory", "no-memory"}) {
        long at = 1;
        for (; Restore(Old), Inject(fault, at, Convert); at += 1 + at / 8) {
            const Listing left = ReadVisible();
            ASSERT_TRUE((left == New || (left == Old && Last.Status != 0)) && IsTidy()) << fault << at;
            if (Last.Status == 0) continue;
            ASSERT_EQ(Last.Status, 1) << fault << at << Last.Errors;
            ASSERT_NE(Last.Errors.find("memory"), std::string::npos) << fault << at << Last.Errors;
        }
        if (at == 1) GTEST_SKIP() << "the command has an allocator of its own";
    }
}

TEST_F(Faults, ConvertRecoversFromAKillEvenIfTheHiddenFolderIsDeleted) {
    const Words convert{"convert", "puppet.cnb", "out/a.cnj"};
    const auto hasLink = [this] {
        return std::any_of(fs::directory_iterator(Out), {}, [](const auto& entry) { return entry.is_symlink(); });
    };
    for (long at = 1; !hasLink(); ++at) ASSERT_TRUE(Inject(std::to_string(SIGKILL), at, convert));
    ASSERT_EQ(RunShell("rm -r out/.maquette-*").Status, 0);
    EXPECT_TRUE(Make(convert).contains("a.cnj") && IsTidy());
}

TEST_F(Faults, ConvertsToOneNameAtOnceTakeTurns) {
    const Listing small = Make({"convert", "puppet.cnb", "out/a.cnj", "--unit-scale=1"});
    const Listing large = Make({"convert", "puppet.cnb", "out/a.cnj", "--unit-scale=2"});
    const CommandResult result =
        RunShell(R"(printf '%s\n' 1 2 1 2 1 2 1 2 | xargs -P8 -n1 "$0" convert puppet.cnb out/a.cnj --unit-scale)");
    EXPECT_EQ(result.Status, 0) << result.Errors;
    EXPECT_TRUE((ReadVisible() == small || ReadVisible() == large) && IsTidy());
}

/// Every kind of output at once.
Words RenderAll(const char* size) {
    return {"render",  "sail.glb",      "-o",       "out/a.png",  "--frames=2",
            "--sheet", "out/sheet.png", "--report", "out/report", size};
}

TEST_F(Faults, AKillDuringRenderLeavesEachPictureOldOrNew) {
    Listing old = Make(RenderAll("--size=8x8"));
    Listing drawn = Make(RenderAll("--size=9x9"));
    // The steps are the writing, naming and renaming of two frames, the report's line, and the same for the sheet.
    for (const auto& [number, at] : {std::pair(SIGKILL, 1), {SIGKILL, 5}, {SIGKILL, 8}, {SIGTERM, 3}, {SIGTERM, 10}}) {
        Restore(old);
        ASSERT_TRUE(Inject(std::to_string(number), at, RenderAll("--size=9x9"))) << at;
        EXPECT_EQ(Last.Status, 128 + number);
        const Listing left = ReadVisible();
        EXPECT_TRUE(left.size() == old.size() && IsTidy()) << at;
        for (const auto& [name, contents] : left) {
            const bool isWhole = name == "report" ? contents.ends_with("}\n") : contents == drawn[name];
            EXPECT_TRUE(isWhole || contents == old[name]) << name << at;
        }
    }
}

TEST_F(Faults, ALimitOnFileSizeIsAnErrorForEveryOutput) {
    // The errors go through a pipe, which has no size.
    const std::string limited = R"(set -o pipefail; (ulimit -f 0; MESA_SHADER_CACHE_DISABLE=true "$0" )";
    const Listing old{{"a.png", "old"}, {"a-0000.png", "old"}, {"a.webp", "old"}, {"a.cnb", "old"}, {"a.cnj", "old"}};
    for (const char* words :
         {"convert sail.glb out/a.cnb", "convert sail.glb out/a.cnj", "render sail.glb --size 8x8 -o out/a.png",
          "render sail.glb --size 8x8 -o out/a.png --frames 2", "render sail.glb --size 8x8 -o out/a.webp --frames 2",
          "render sail.glb --size 8x8 --sheet out/a.png", "render sail.glb puppet.cnb --size 8x8 -o out"}) {
        Restore(old);
        const CommandResult result = RunShell(limited + words + ") 2>&1 | cat");
        EXPECT_EQ(result.Status, 1) << words;
        EXPECT_TRUE(result.Output.ends_with("cannot write the file: File too large\n")) << result.Output;
        EXPECT_TRUE(ReadVisible() == old && IsTidy()) << words;
    }
}

TEST_F(Faults, AReportThatFillsTheDiskKeepsOnlyWholeLines) {
    const std::string lines = std::string(1000, ' ') + "\n";
    Folder.Write("report", lines);
    const CommandResult result = RunShell(
        R"(ulimit -f 1; echo old > out/a.png; "$0" render sail.glb -o out/a.png --skip-existing --report report)");
    EXPECT_TRUE(FailsWith(result, 1, {"report: cannot write the report: File too large"}));
    EXPECT_EQ(ReadWholeFile(Folder.GetPath() / "report"), lines);
}

TEST_F(Faults, AStandardOutputThatIsFullClosedOrUnreadIsAnError) {
    Folder.Write("out/a.png", "old");
    ASSERT_EQ(RunShell("mkfifo pipe").Status, 0);
    for (const std::string words :
         {"--help", "--version", "manual", "inspect sail.glb --json", "convert sail.glb b.glb",
          "render sail.glb -o out/a.png --skip-existing --report -"}) {
        const std::string run = "\"$0\" " + words;
        EXPECT_TRUE(FailsWith(RunShell(run + " >/dev/full"), 1, {"cannot write", "No space"})) << words;
        EXPECT_TRUE(FailsWith(RunShell(run + " >&-"), 1, {"cannot write"})) << words;
        EXPECT_TRUE(FailsWith(RunShell("exec 3<>pipe 4>pipe 3<&-; " + run + " >&4"), 1, {"Broken pipe"})) << words;
    }
}

TEST_F(Faults, ErrorsNeverGoIntoTheReportWhenStandardErrorIsClosed) {
    EXPECT_EQ(RunShell(R"("$0" render ghost.glb -o a.png --report report 2>&-)").Status, 1);
    const std::string report = ReadWholeFile(Folder.GetPath() / "report");
    EXPECT_TRUE(report.starts_with('{') && std::ranges::count(report, '\n') == 1) << report;
}

TEST_F(Faults, APipeOrDeviceIsRefusedAsInputWithoutWaiting) {
    Folder.Write("loose.gltf", MakeFile().ToGltf("pipe"));
    ASSERT_EQ(RunShell("mkfifo pipe").Status, 0);
    for (const char* file : {"pipe", "/dev/zero"}) {
        for (const Words& words :
             {Words{"inspect", file}, Words{"convert", file, "a.glb"}, Words{"effect", file},
              Words{"render", file, "-o", "a.png"}, Words{"render", "sail.glb", "-o", "a.png", "--env", file}}) {
            EXPECT_TRUE(FailsWith(RunHere(words), 1, {file, "not a regular file"})) << words[0];
        }
    }
    EXPECT_TRUE(FailsWith(RunHere({"inspect", "loose.gltf"}), 1, {"loose.gltf", "pipe"}));
}

TEST_F(Faults, AFileThatChangesWhileItIsReadIsRefused) {
    for (const char* fault : {"shrink", "grow"}) {
        ASSERT_TRUE(Inject(fault, 1, {"inspect", "sail.glb"}));
        EXPECT_TRUE(FailsWith(Last, 1, {"sail.glb", "changed while it was being read"}));
    }
}

TEST_F(Faults, AChangeBetweenTwoReadsIsNoticed) {
    command::InputFiles inputs;
    inputs.Track(FolderSource(Folder.GetPath().string()))->Read("sail.glb", {});
    inputs.RequireUnchanged();
    Folder.Write("sail.glb", "other");
    EXPECT_THROW(inputs.RequireUnchanged(), ContentLoadException);
}

TEST_F(Faults, NoOutputReplacesAFileThatTheModelNeeds) {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2", "'material':0");
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.Add("materials", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}");
    file.Add("textures", "{'source':0}");
    file.Add("images", "{'uri':'fox.png'}");
    Folder.Write("out/fox", file.ToGltf("fox.cnb"));
    Folder.Write("out/fox.cnb", file.GetBinary());
    Folder.Write("out/fox.png", EncodePng({1, 1, {Color::Red}}));
    fs::copy(Folder.GetPath() / "puppet.cnb", Out / "a_Slide.cnj");
    const Listing before = ReadVisible();

    for (const Words& words :
         {Words{"render", "out/fox", "-o", "out/fox.png"}, Words{"render", "out/fox", "-o", "./out/fox"},
          Words{"render", "out/fox", "--sheet", "out/fox.png"}, Words{"convert", "out/fox", "out/fox.cnb"},
          Words{"render", "out/fox", "-o", "b.png", "--report", "out/fox"}}) {
        EXPECT_TRUE(FailsWith(RunHere(words), 1, {words.back(), "it is an input"}));
    }
    const CommandResult sidecar = RunHere({"convert", "out/a_Slide.cnj", "out/a.cnj"});
    EXPECT_NE(sidecar.Errors.find("a_Slide.cnj: it is an input"), std::string::npos) << sidecar.Errors;
    EXPECT_TRUE(FailsWith(RunHere({"render", "--report", "out/fox.cnb", "sail.glb", "-o", "b.png"}), 1, {"a model"}));
    EXPECT_TRUE(ReadVisible() == before);
}

TEST_F(Faults, TheNamedModelIsDrawnAndNotACompiledOneThatStartsWithItsName) {
    Folder.Write("sail.glb.cnb", "no model");
    EXPECT_GT(GetOutline(Shoot({"--find-effects"})).Width, 0);
}

TEST_F(Faults, RenderNeedsNoHomeAndNoCache) {
    Folder.Write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + std::string(32, '\x80'));
    const CommandResult result = RunShell(R"(cd out && env -u HOME -u XDG_CACHE_HOME -u MAQUETTE_CACHE_DIR \
        MESA_SHADER_CACHE_DISABLE=true "$0" render ../sail.glb --env ../sky.hdr --size 8x8 -o a.png && ls -A)");
    EXPECT_EQ(result.Output + result.Errors, "a.png\n");
}

TEST_F(Faults, RunningOutOfMemoryInRenderIsAnErrorOrIsTriedAgain) {
    const Words render{"render", "sail.glb", "puppet.cnb", "--size=8x8", "-o", "out", "--sheet", "out/sheet.png"};
    const Listing drawn = Make(render);
    for (long at = 500; Restore({}), Inject("memory", at, render); at += at / 2) {
        ASSERT_TRUE(IsTidy());
        ASSERT_TRUE(Last.Status == 0 ? ReadVisible() == drawn : Last.Status == 1) << at << Last.Errors;
        ASSERT_TRUE(Last.Status == 0 || Last.Errors.find("memory") != std::string::npos) << at << Last.Errors;
    }
}

}  // namespace
}  // namespace maquette::test
