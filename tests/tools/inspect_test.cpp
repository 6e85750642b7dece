#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "command/text.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

namespace fs = std::filesystem;

/// A triangle on a node that the clip "Slide" moves 4 along X in 2 s, and "Rise" moves 4 along Y.
constexpr std::string_view Document = R"({
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"name": "Sail", "mesh": 0, "translation": [0, 0, 1]}, {"name": "Eye", "camera": 0}],
  "cameras": [{"name": "Eye", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
  "meshes": [{"name": "Sail", "primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 5}]}],
  "animations": [
    {"name": "Slide", "samplers": [{"input": 2, "output": 3}],
     "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
    {"name": "Rise", "samplers": [{"input": 2, "output": 4}],
     "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [3, 3, 0]},
    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 3},
    {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "type": "SCALAR", "count": 2, "min": [0], "max": [2]},
    {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "type": "VEC3", "count": 2},
    {"bufferView": 0, "byteOffset": 104, "componentType": 5126, "type": "VEC3", "count": 2},
    {"bufferView": 0, "byteOffset": 128, "componentType": 5125, "type": "SCALAR", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 140}],
  "buffers": [{"uri": "sail.bin", "byteLength": 140}]
})";

struct Buffer {
    float Positions[9] = {0, 0, 0, 3, 0, 0, 0, 3, 0};
    float Normals[9] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    float Times[2] = {0, 2};
    float Translations[12] = {0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4, 0};
    std::uint32_t Indices[3] = {0, 1, 2};
};

/// With every `from` replaced.
std::string Edit(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// The value at a JSON pointer in a successful command's output, without spaces.
std::string Get(const CommandResult& result, std::string_view pointer) {
    EXPECT_EQ(result.Status, 0) << result.Errors;
    simdjson::dom::parser parser;
    return simdjson::minify(parser.parse(result.Output).at_pointer(pointer).value());
}

class Inspect : public testing::Test {
protected:
    Inspect() {
        folder_.Write("sail.gltf", Document);
        WriteBuffer("sail.bin");
    }

    void WriteBuffer(std::string_view name, const Buffer& buffer = {}) const {
        folder_.Write(name, std::as_bytes(std::span(&buffer, 1)));
    }

    void Link(const fs::path& link, const fs::path& target) const {
        fs::create_directories((folder_.GetPath() / link).parent_path());
        fs::create_symlink(folder_.GetPath() / target, folder_.GetPath() / link);
    }

    CommandResult Run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "inspect");
        return RunMaquette(arguments, {.Folder = folder_.GetPath()});
    }

    TemporaryFolder folder_;
};

TEST(Command, PrintsItsVersionAndHelp) {
    EXPECT_EQ(RunMaquette({"--version"}).Output, "maquette " MAQUETTE_VERSION "\n");
    const CommandResult help = RunMaquette({"inspect", "--help"});
    EXPECT_EQ(help.Status, 0);
    EXPECT_NE(help.Output.find("--clip"), std::string::npos);
    EXPECT_NE(RunMaquette({"--help"}).Output.find("inspect"), std::string::npos);
}

TEST_F(Inspect, WrongUsageExitsWithTwo) {
    EXPECT_TRUE(FailsWith(RunMaquette({}), 2, {"no command", "--help"}));
    EXPECT_TRUE(FailsWith(RunMaquette({"inpsect", "sail.gltf"}), 2, {"inpsect"}));
    EXPECT_TRUE(FailsWith(Run({}), 2, {"FILE", "maquette inspect --help"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--colour"}), 2, {"--colour"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "other.gltf"}), 2, {"other.gltf"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--time=1"}), 2, {"--clip"}));
    for (const char* time : {"soon", "nan", "inf", "1e99"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--clip=0", "--time", time}), 2, {"--time", time}));
    }
}

TEST_F(Inspect, JsonHasEveryKey) {
    const CommandResult result = Run({"sail.gltf", "--json"});
    EXPECT_EQ(result.Errors, "");
    const std::pair<const char*, const char*> expected[] = {
        {"/format", R"("gltf")"},
        {"/bones/0", R"({"name":"Root","parent":-1,"node":null,"world":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]})"},
        {"/bones/1", R"({"name":"Sail","parent":0,"node":0,"world":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,1,1]})"},
        {"/root", "0"},
        {"/meshes", R"([{"name":"Sail","bone":1,"parts":[{"vertices":3,"primitives":1,)"
                    R"("topology":"TriangleList","effect":"PbrEffect"}]}])"},
        {"/triangles", "1"},
        {"/skins", "0"},
        {"/clips", R"([{"name":"Slide","duration":2},{"name":"Rise","duration":2}])"},
        {"/variants", "[]"},
        {"/cameras", R"(["Eye"])"},
        {"/bounds", R"({"min":[0,0,1],"max":[3,3,1]})"},
        {"/centroid", "[1,1,1]"},
        {"/report", "[]"},
    };
    for (const auto& [pointer, value] : expected) EXPECT_EQ(Get(result, pointer), value) << pointer;
}

TEST_F(Inspect, TheSummaryNamesWhatTheModelHolds) {
    const CommandResult result = Run({"sail.gltf"});
    EXPECT_EQ(result.Status, 0);
    for (const char* text : {"sail.gltf", "1 triangle,", "(0, 0, 1) to (3, 3, 1)", "Slide: 2 s", "Eye: perspective"}) {
        EXPECT_NE(result.Output.find(text), std::string::npos) << text << " is not in\n" << result.Output;
    }
}

TEST_F(Inspect, PosesByAClipsNameOrIndexAtAClampedTime) {
    EXPECT_EQ(Get(Run({"sail.gltf", "--json", "--clip", "Slide", "--time", "0.5"}), "/centroid"), "[2,1,0]");
    EXPECT_EQ(Get(Run({"sail.gltf", "--json", "--clip=1", "--time=7"}), "/centroid"), "[1,5,0]");
    EXPECT_EQ(Get(Run({"sail.gltf", "--json", "--clip=1", "--time", "-1"}), "/centroid"), "[1,1,0]");
}

TEST_F(Inspect, ANumberIsAClipsIndexBeforeItIsAName) {
    folder_.Write("sail.gltf", Edit(Edit(Document, "Slide", "2024"), "Rise", "0"));
    for (const char* clip : {"0", "2024"}) {
        EXPECT_EQ(Get(Run({"sail.gltf", "--json", "--clip", clip, "--time=2"}), "/centroid"), "[5,1,0]");
    }
}

TEST_F(Inspect, AModelWithNoGeometryHasNoBounds) {
    folder_.Write("empty.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]})");
    const CommandResult result = Run({"empty.gltf", "--json"});
    EXPECT_EQ(Get(result, "/bounds"), "null");
    EXPECT_EQ(Get(result, "/centroid"), "null");
    EXPECT_TRUE(FailsWith(Run({"empty.gltf", "--clip=0"}), 1, {"empty.gltf", "no clips"}));
}

TEST_F(Inspect, ATransformThatOverflowsIsNullInJson) {
    folder_.Write("huge.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1]}]})");
    EXPECT_EQ(Get(Run({"huge.gltf", "--json"}), "/bones/2/world/0"), "null");
}

TEST_F(Inspect, AFileThatIsMissingEmptyCutShortOrNoModelIsRefused) {
    folder_.Write("empty.glb", "");
    folder_.Write("cut.gltf", Document.substr(0, Document.size() / 2));
    folder_.Write("cut.glb", std::string_view("glTF\2\0\0\0\0\1\0\0", 12));
    folder_.Write("notes.gltf", "Buy milk.");
    folder_.Write("package.json", R"({"name": "package"})");
    folder_.Write("folder.gltf/file", "");
    Link("dangling.glb", "gone.glb");
    for (const char* name : {"missing.glb", "no/folder.glb", "empty.glb", "cut.gltf", "cut.glb", "notes.gltf",
                             "package.json", "folder.gltf", "dangling.glb"}) {
        EXPECT_TRUE(FailsWith(Run({name, "--json"}), 1, {name}));
    }
}

TEST_F(Inspect, ABufferThatIsMissingOrCutShortIsRefused) {
    folder_.Write("sail.bin", "short");
    EXPECT_TRUE(FailsWith(Run({"sail.gltf"}), 1, {"sail.gltf", "buffers[0]"}));
    fs::remove(folder_.GetPath() / "sail.bin");
    EXPECT_TRUE(FailsWith(Run({"sail.gltf"}), 1, {"sail.gltf", "sail.bin"}));
}

TEST_F(Inspect, AnIndexOutOfRangeIsRefused) {
    folder_.Write("mesh.gltf", Edit(Document, R"("mesh": 0)", R"("mesh": 41)"));
    EXPECT_TRUE(FailsWith(Run({"mesh.gltf"}), 1, {"mesh.gltf", "41"}));
    WriteBuffer("sail.bin", {.Indices = {0, 1, 77}});
    EXPECT_TRUE(FailsWith(Run({"sail.gltf"}), 1, {"sail.gltf", "77", "range"}));
}

TEST_F(Inspect, AnUnknownClipIsRefusedWithTheListOfClips) {
    for (const char* clip : {"Fly", "2", "-1", "99999999999999999999999"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--clip", clip}), 1, {"sail.gltf", clip, R"(0 "Slide", 1 "Rise")"}));
    }
}

TEST_F(Inspect, AnUndecodableImageWarnsAndUnderStrictRefuses) {
    folder_.Write("cloth.png", "\x89PNG\r\n\x1A\nbroken");
    const std::string textured = Edit(Document, R"("indices": 5}]}],)", R"("indices": 5, "material": 0}]}],
        "materials": [{"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}}],
        "textures": [{"source": 0}], "images": [{"uri": "cloth.png"}],)");
    folder_.Write("sail.gltf",
                  Edit(Edit(textured, R"("NORMAL": 1)", R"("NORMAL": 1, "TEXCOORD_0": 6)"), R"("count": 3}],)",
                       R"("count": 3}, {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3}],)"));
    const CommandResult result = Run({"sail.gltf", "--json"});
    EXPECT_EQ(Get(result, "/report/0/severity"), R"("warning")");
    EXPECT_TRUE(result.Errors.starts_with("maquette: warning: sail.gltf: ")) << result.Errors;
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--strict"}), 1, {"sail.gltf", "cloth.png"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--clip=Fly"}), 1, {"Fly"}));
}

TEST_F(Inspect, ReferencesStayInTheContentRoot) {
    const std::string reachesUp = Edit(Document, "sail.bin", "../sail.bin");
    folder_.Write("models/sail.gltf", reachesUp);
    folder_.Write("Content/models/sail.gltf", reachesUp);
    WriteBuffer("Content/sail.bin");
    Link("game/Content", ".");
    EXPECT_TRUE(FailsWith(Run({"models/sail.gltf"}), 1, {"models/sail.gltf", "outside-root"}));
    EXPECT_EQ(Run({"models/sail.gltf", "--root", "."}).Status, 0);
    EXPECT_EQ(Run({"Content/models/sail.gltf"}).Status, 0);
    EXPECT_EQ(Run({"game/Content/models/sail.gltf"}).Status, 0);
    EXPECT_EQ(RunMaquette({"inspect", "sail.gltf"}, {.Folder = folder_.GetPath() / "Content/models"}).Status, 0);
    EXPECT_TRUE(FailsWith(Run({"Content/models/sail.gltf", "--root=Content/models/"}), 1, {"outside-root"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--root=models"}), 1, {"sail.gltf", "content root models"}));
    EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--root=nowhere"}), 1, {"sail.gltf", "nowhere"}));
}

TEST_F(Inspect, TheNamedFileMayBeALinkToElsewhere) {
    Link("links/boat.gltf", "sail.gltf");
    EXPECT_EQ(Get(Run({"links/boat.gltf", "--json"}), "/centroid"), "[1,1,1]");
    EXPECT_TRUE(FailsWith(Run({"links/boat.gltf", "--root=links"}), 1, {"links/boat.gltf", "sail.bin"}));
    WriteBuffer("links/sail.bin", {.Positions = {0, 0, 0, 3, 0, 0, 3, 3, 0}});
    EXPECT_EQ(Get(Run({"links/boat.gltf", "--json", "--root=links"}), "/centroid"), "[2,1,1]");
}

TEST_F(Inspect, AReferenceMayNotBeALinkToElsewhere) {
    folder_.Write("models/sail.gltf", Document);
    Link("models/sail.bin", "sail.bin");
    EXPECT_TRUE(FailsWith(Run({"models/sail.gltf"}), 1, {"models/sail.gltf", "outside-root"}));
}

TEST_F(Inspect, AFileMayHaveAnyName) {
    for (const char* name : {"take:1.gltf", "back\\slash.gltf", "my 100% b\xC3\xA5t.GLTF", "latin\xE5", "-dash.gltf"}) {
        folder_.Write(name, Document);
        EXPECT_EQ(Get(Run({"--json", "--", name}), "/triangles"), "1") << name;
    }
}

TEST_F(Inspect, NamesCannotControlTheTerminalAndSurviveInJson) {
    const std::string name = R"(a\u001b[2J\"\\b\u0007)";
    folder_.Write("sail.gltf", Edit(Edit(Document, "Slide", name), "Sail", name));
    EXPECT_EQ(Get(Run({"sail.gltf", "--json"}), "/clips/0/name"), '"' + name + '"');
    for (const CommandResult& result : {Run({"sail.gltf"}), Run({"sail.gltf", "--clip=Fly"})}) {
        const std::string text = result.Output + result.Errors;
        EXPECT_EQ(text.find_first_of("\x1B\a"), std::string::npos);
        EXPECT_NE(text.find(R"(a\u001b[2J)"), std::string::npos);
    }
}

TEST_F(Inspect, FailsWhenItsResultCannotBeWritten) {
    EXPECT_TRUE(
        FailsWith(RunMaquette({"inspect", "sail.gltf"}, {.Folder = folder_.GetPath(), .OutputFile = "/dev/full"}), 1,
                  {"standard output"}));
}

TEST(CommandText, KeepsUnicodeAndReplacesWhatIsNotUtf8) {
    const std::string valid = "a\xC3\xA5\xE7\x8B\x90\xF0\x9F\xA6\x8A";
    EXPECT_EQ(command::ToPrintable(valid), valid);
    EXPECT_EQ(command::Quote("\n\x7F\xC2\x9B\xE2\x80\xA8"), R"("\u000a\u007f\u009b\u2028")");
    // A stray byte, a character cut short, an overlong one, a surrogate, and one beyond Unicode.
    for (const std::string_view invalid : {"\x9B", "\xE7\x8B", "\xC0\x9B", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        std::string expected;
        for (std::size_t i = 0; i < invalid.size(); ++i) expected += "\xEF\xBF\xBD";
        EXPECT_EQ(command::ToPrintable(invalid), expected);
        EXPECT_EQ(command::ToPrintable(std::string(invalid) + "z"), expected + "z");
    }
}

}  // namespace
}  // namespace maquette::test
