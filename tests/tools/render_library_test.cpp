#include <gtest/gtest.h>
#include <simdjson.h>

#include <set>
#include <sstream>

#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

class RenderLibrary : public RenderFixture {
protected:
    void AddModels(const Words& names) const {
        for (const std::string& name : names) Folder.Write(name, MakeFile().ToGlb());
    }

    /// The value at a JSON pointer in each line of the file "report", or "" where there is none.
    Words ReadReport(std::string_view pointer) const {
        Words values;
        std::istringstream lines(ReadWholeFile(Folder.GetPath() / "report"));
        simdjson::dom::parser parser;
        for (std::string line; std::getline(lines, line);) {
            const auto value = parser.parse(line).value().at_pointer(pointer);
            values.emplace_back(value.error() != simdjson::SUCCESS ? ""
                                : value.is_string()                ? value.get_string().value()
                                                                   : simdjson::minify(value));
        }
        return values;
    }

    CommandResult RunSmall(Words words) const {
        std::filesystem::remove(Folder.GetPath() / "report");
        words.insert(words.end(), {"--size=16x16", "--report=report"});
        return Run(words);
    }
};

TEST_F(RenderLibrary, AFolderGivesItsModelsInOrderAndNothingElseFails) {
    AddModels({"lib/b/fox.glb", "lib/a/fox.gltf", "lib/a/fox.glb", "lib/Z.GLB", "lib/.git/old.glb"});
    Folder.Write("lib/a/fox.png", "a texture");
    Folder.Write("lib/a/._fox.glb", "a resource fork");
    Folder.Write("lib/run.cnj", R"({"cnjVersion": 1, "type": "AnimationClip"})");
    Folder.Write("lib/skin.xnb", std::string("XNBw\5\0\x46\0\0\0\1\x2F", 12) +
                                     "Microsoft.Xna.Framework.Content.Texture2DReader" +
                                     std::string("\0\0\0\0\0\1xxxxx", 11));
    std::filesystem::create_directory_symlink("..", Folder.GetPath() / "lib/a/up");
    std::filesystem::create_directory_symlink("..", Folder.GetPath() / "lib/top");
    const CommandResult result = RunSmall({"lib", "--base=lib", "-o", "out"});
    EXPECT_EQ(result.Status, 0);
    EXPECT_EQ(result.Output + result.Errors, "");
    EXPECT_EQ(ReadReport("/outputs/0"),
              (Words{"out/Z.GLB.png", "out/a/fox.glb.png", "out/a/fox.gltf.png", "out/b/fox.glb.png", "", ""}));
    EXPECT_EQ(ReadReport("/status").back(), "ignored");
    EXPECT_EQ(Read("out/b/fox.glb.png").Width, 16);

    EXPECT_TRUE(FailsWith(RunSmall({"lib/run.cnj", "-o", "out"}), 1, {"not-a-model"}));
    Folder.Write("lib/big.xnb", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    EXPECT_TRUE(FailsWith(RunSmall({"lib", "-o", "out"}), 1, {"big.xnb", "LFS"}));
}

TEST_F(RenderLibrary, NamesStayInsideTheFolderAndDependOnlyOnTheFile) {
    const std::string longName = std::string(250, 'n') + ".glb";
    AddModels({"lib/sail.glb", "lib/_root/sail.glb", "lib/" + longName, "far/in/sail.glb", "far/sail.glb"});
    std::filesystem::create_directory_symlink("../far/in", Folder.GetPath() / "lib/link");
    const std::string top = std::filesystem::canonical(Folder.GetPath()).string();
    EXPECT_EQ(RunSmall({"lib/../sail.glb", top + "/lib/./sail.glb", "lib/_root/sail.glb", "lib/link/sail.glb",
                        "lib/link/../sail.glb", "--base=lib", "-o", "out"})
                  .Errors,
              "");
    EXPECT_EQ(ReadReport("/outputs/0"),
              (Words{"out/_root" + top + "/sail.glb.png", "out/sail.glb.png", "out/__root/sail.glb.png",
                     "out/link/sail.glb.png", "out/_root" + top + "/far/sail.glb.png"}));
    EXPECT_EQ(RunSmall({"lib/" + longName, "--base=lib", "-o", "out"}).Errors, "");
    EXPECT_TRUE(Exists(ReadReport("/outputs/0").at(0)));
}

TEST_F(RenderLibrary, AFolderWithAPicturesNameMakesWay) {
    AddModels({"lib/a.glb", "lib/a.glb.png/b.glb", "lib/a.glb.png_/b.glb"});
    EXPECT_EQ(RunSmall({"lib", "--base=lib", "-o", "out"}).Status, 0);
    EXPECT_EQ(ReadReport("/outputs/0"),
              (Words{"out/a.glb.png", "out/a.glb.png_/b.glb.png", "out/a.glb.png__/b.glb.png"}));
}

TEST_F(RenderLibrary, TheFolderIsMadeFirst) {
    AddModels({"lib/a.glb", "lib/b.glb"});
    EXPECT_EQ(Run({"lib", "-o", "new/out", "--size=8x8", "--report=new/out/report"}).Status, 0);
    EXPECT_NE(ReadWholeFile(Folder.GetPath() / "new/out/report").find("b.glb.png"), std::string::npos);
    EXPECT_TRUE(FailsWith(RunSmall({"lib", "-o", "lib/a.glb"}), 1, {"lib/a.glb: the folder cannot be made"}));
    EXPECT_FALSE(std::filesystem::exists(Folder.GetPath() / "report"));
}

TEST_F(RenderLibrary, AListHasLinesOrNuls) {
    AddModels({"a b.glb", "two\nlines.glb"});
    Folder.Write("list", "\xEF\xBB\xBFsail.glb\r\n\r\n  \na b.glb");
    EXPECT_EQ(RunSmall({"--files-from=list", "-o", "out"}).Errors, "");
    EXPECT_EQ(ReadReport("/file"), (Words{"sail.glb", "a b.glb"}));
    EXPECT_EQ(RunShell(R"(printf 'two\nlines.glb\0' | "$0" render --files-from - -o out --size 8x8)").Errors, "");
    EXPECT_TRUE(Exists("out/two\nlines.glb.png"));
    EXPECT_TRUE(FailsWith(RunSmall({"--files-from=ghost", "-o", "out"}), 1, {"ghost", "list"}));
}

TEST_F(RenderLibrary, ResumingRetriesOnlyFailures) {
    AddModels({"a.glb", "z.glb"});
    Folder.Write("cut.glb", MakeFile().ToGlb().substr(0, 200));
    const Words flags{"a.glb", "cut.glb", "z.glb", "-o", "out", "--skip-existing"};
    EXPECT_TRUE(FailsWith(RunSmall(flags), 1, {"cut.glb"}));
    EXPECT_EQ(ReadReport("/error/code"), (Words{"", "file-truncated", ""}));
    AddModels({"cut.glb"});
    EXPECT_EQ(RunSmall(flags).Status, 0);
    EXPECT_EQ(ReadReport("/status"), (Words{"skipped", "drawn", "skipped"}));
}

TEST_F(RenderLibrary, AFileBeyondTheGpusLimitsFailsAlone) {
    // The targets share one accessor, but take over 128 MiB on the GPU, which is all that lavapipe can bind.
    std::string targets = "{'POSITION':0}";
    for (int target = 1; target < 400; ++target) targets += ",{'POSITION':0}";
    GltfFile file = GltfFile::Triangle("", "'targets':[" + targets + "]");
    const std::string accessor = "{'componentType':5126,'count':30000,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}";
    file.Set("accessors", {accessor, accessor});
    Folder.Write("faces.glb", file.ToGlb());
    const CommandResult result =
        RunSmall({"sail.glb", "faces.glb", "./sail.glb", "-o", "out", "--device=cpu", "--limit=MaxExpandedBytes=64G"});
    EXPECT_TRUE(FailsWith(result, 1, {"faces.glb", "morph targets"}));
    EXPECT_EQ(ReadReport("/error/code"), (Words{"", "upload-failed", ""}));
}

#ifndef __SANITIZE_ADDRESS__  // Which reserves terabytes, and holds on to freed memory.
#ifndef __SANITIZE_THREAD__
TEST_F(RenderLibrary, AFileThatExhaustsMemoryFailsAlone) {
    GltfFile huge = GltfFile::Triangle();
    huge.Set("accessors", {"{'componentType':5126,'count':150000000,'type':'VEC3','min':[0,0,0],'max':[0,0,0]}",
                           "{'componentType':5126,'count':150000000,'type':'VEC3'}"});
    Folder.Write("huge.glb", huge.ToGlb());
    const CommandResult result = RunShell(
        "ulimit -d 1500000; LP_NUM_THREADS=2 \"$0\" render sail.glb huge.glb sail.glb -o out --size 8x8 --report "
        "report --limit MaxExpandedBytes=1T");
    EXPECT_TRUE(FailsWith(result, 1, {"huge.glb", "memory"}));
    EXPECT_EQ(ReadReport("/status"), (Words{"drawn", "failed", "drawn"}));
}

TEST_F(RenderLibrary, MemoryStaysFlat) {
    GltfFile file = MakeFile();
    const std::vector<std::byte> png = EncodePng({512, 512, std::vector<Color>(std::size_t{512} * 512, Color::Red)});
    file.Add("images", fmt::format("{{'mimeType':'image/png','bufferView':{}}}", file.AddView(ToText(png))));
    file.Add("textures", "{'source':0}");
    file.Set("materials", {"{'emissiveTexture':{'index':0}}"});
    Folder.Write("sail.glb", file.ToGlb());
    ASSERT_EQ(
        RunShell("yes sail.glb | head -120 | \"$0\" render --files-from - -o out --size 8x8 --report report --shadows")
            .Status,
        0);
    // To keep each texture would take over 100 MiB.
    const Words memory = ReadReport("/residentBytes");
    EXPECT_LT(std::stoll(memory.at(119)) - std::stoll(memory.at(29)), 16 << 20);
}
#endif
#endif

TEST_F(RenderLibrary, TwoShardsShareTheFolderTheReportAndTheCache) {
    for (int index = 0; index < 24; ++index) AddModels({fmt::format("lib/{}/{}.glb", index % 3, index)});
    Folder.Write("grey.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x7F\x40\x40\x40\x7F");
    const CommandResult result = RunShell(R"(
        flags='-o out --size 16x16 --env grey.hdr --report report --stats'
        "$0" render lib --shard 1/2 $flags > 1.log & first=$!
        find "$PWD/lib" -type f | sort -r | "$0" render --files-from - --shard 2/2 $flags > 2.log &&
            wait $first && test -s 1.log -a -s 2.log)");
    EXPECT_EQ(result.Status, 0) << result.Errors;
    const Words outputs = ReadReport("/outputs/0");
    EXPECT_EQ(outputs.size(), 24);
    EXPECT_EQ(std::set(outputs.begin(), outputs.end()).size(), 24);
    for (const std::string& output : outputs) EXPECT_EQ(Read(output).Pixels, Read("out/lib/0/0.glb.png").Pixels);
}

TEST_F(RenderLibrary, TheReportEndsALineThatWasCutShort) {
    Folder.Write("report", "{\"file\": \"cut");
    EXPECT_EQ(Run({"sail.glb", "-o", "out.png", "--size=8x8", "--report=report"}).Status, 0);
    EXPECT_TRUE(ReadWholeFile(Folder.GetPath() / "report").starts_with("{\"file\": \"cut\n{\"file\": \"sail.glb\""));
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "other.png", "--report=missing/report"}), 1, {"missing/report"}));
    EXPECT_FALSE(Exists("other.png"));
}

TEST_F(RenderLibrary, ASheetHasPicturesNamesAndFailuresAndIsTheSameWhenResumed) {
    Words flags{"sail.glb", "ghost.glb", "--size=96x96", "--sheet=sheet.png"};
    EXPECT_TRUE(FailsWith(Run(flags), 1, {"ghost.glb"}));
    const Image sheet = Read("sheet.png");
    ASSERT_EQ(Point(sheet.Width, sheet.Height), Point(216, 142));
    EXPECT_GT(At(sheet, 8 + 28, 8 + 66).R, 200);
    EXPECT_EQ(At(sheet, 112, 8), Color(88, 24, 28, 255));
    int inked = 0;
    for (int at = 0; at < 96 * 13; ++at) inked += At(sheet, 8 + at % 96, 107 + at / 96).G > 150;
    EXPECT_GT(inked, 40);

    flags.insert(flags.end(), {"-o", "out", "--skip-existing"});
    for (int round = 0; round < 2; ++round) {
        std::filesystem::remove(Folder.GetPath() / "sheet.png");
        EXPECT_EQ(Run(flags).Status, 1);
        EXPECT_EQ(Read("sheet.png").Pixels, sheet.Pixels);
    }
}

TEST_F(RenderLibrary, WrongUsageExitsWithTwo) {
    for (const std::string flag : {"--shard=0/2", "--shard=3/2", "--frames=0", "--format=gif", "--sheet=a.glb"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out/", flag}), 2, {flag.substr(0, flag.find('='))})) << flag;
    }
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out.webp"}), 2, {"--frames"}));
    EXPECT_TRUE(FailsWith(Run({"-o", "out"}), 2, {"FILE"}));
}

}  // namespace
}  // namespace maquette::test
