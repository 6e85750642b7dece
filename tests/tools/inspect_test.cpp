#include <gtest/gtest.h>
#include <simdjson.h>

#include <cstdint>
#include <filesystem>
#include <string>

#include "command/model_terms.hpp"
#include "command/text.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "maquette/formats/image_codec.hpp"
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
    for (const char* scale : {"0", "-1", "big", "inf", "1e-99"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--unit-scale", scale}), 2, {"--unit-scale", scale}));
    }
    for (const char* time : {"soon", "nan", "inf", "1e99"}) {
        EXPECT_TRUE(FailsWith(Run({"sail.gltf", "--clip=0", "--time", time}), 2, {"--time", time}));
    }
}

TEST_F(Inspect, JsonHasEveryKey) {
    const CommandResult result = Run({"sail.gltf", "--json"});
    EXPECT_EQ(result.Errors, "");
    const std::pair<const char*, const char*> expected[] = {
        {"/format", R"("gltf")"},
        {"/bones/0", R"({"name":"Root","parent":-1,"node":null,"world":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],)"
                     R"("visible":true})"},
        {"/bones/1", R"({"name":"Sail","parent":0,"node":0,"world":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,1,1],)"
                     R"("visible":true})"},
        {"/root", "0"},
        {"/meshes", R"([{"name":"Sail","bone":1,"parts":[{"vertices":3,"primitives":1,)"
                    R"("topology":"TriangleList","effect":"PbrEffect","levels":[],"material":0}],)"
                    R"("skin":null,"instances":0,"morphTargets":[],"visible":true}])"},
        {"/triangles", "1"},
        {"/skins", "0"},
        {"/clips", R"([{"name":"Slide","duration":2},{"name":"Rise","duration":2}])"},
        {"/variants", "[]"},
        {"/variant", "null"},
        {"/memory",
         R"({"vertices":72,"indices":12,"morphTargets":0,"instances":0,"animation":56,"textures":0,"total":140})"},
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

TEST_F(Inspect, AReferenceInAnotherCaseIsFoundBesideTheFileOrItsLinksTarget) {
    folder_.Write("sail.gltf", Edit(Document, "sail.bin", "DATA/SAIL.BIN"));
    WriteBuffer("data/sail.bin");
    Link("links/boat.gltf", "sail.gltf");
    for (const char* name : {"sail.gltf", "links/boat.gltf"}) {
        EXPECT_EQ(Get(Run({name, "--json"}), "/report/0/code"), R"("uri-case-differs")") << name;
    }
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

/// Two scenes. The first has a hidden, tagged branch with an instanced mesh, which the clip "Show" reveals, and a
/// mesh that morphs, whose material the variant "Night" changes.
GltfFile MakeHarbour() {
    GltfFile file = GltfFile::Triangle();
    file.AddFloats("SCALAR", {0, 1});
    file.AddAccessor<std::uint8_t>("SCALAR", {0, 1});
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.Header +=
        ",'extensions':{'KHR_materials_variants':{'variants':[{'name':'Day'},{'name':'Night'}]},"
        "'KHR_lights_punctual':{'lights':[{'name':'Lamp','type':'point','intensity':40}]}}";
    file.Set("extensionsUsed", {"'KHR_materials_variants'", "'KHR_lights_punctual'", "'KHR_node_visibility'",
                                "'EXT_mesh_gpu_instancing'", "'KHR_animation_pointer'"});
    file.Add("meshes",
             "{'name':'Flag','extras':{'targetNames':['Wave\\u001b']},'primitives':[{'material':0,"
             "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':4},'targets':[{'POSITION':1}],"
             "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[1]}]}}}]}");
    file.Set("materials", {"{'name':'Cloth','doubleSided':true,'emissiveTexture':{'index':0}}",
                           "{'name':'Dark','alphaMode':'BLEND','extras':{'wet':true}}"});
    file.Add("textures", "{'source':0}");
    const std::string png = ToText(EncodePng({4, 2, std::vector(8, Color::White)}));
    file.Add("images", fmt::format("{{'bufferView':{}}}", file.AddView(png)));
    file.Set("nodes",
             {"{'name':'Shed','children':[1],'extras':{'doors':[1,2.5,null,'\\u009b']},"
              "'extensions':{'KHR_node_visibility':{'visible':false}}}",
              "{'name':'Crates','mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}",
              "{'name':'Mast','mesh':1,'extensions':{'KHR_lights_punctual':{'light':0}}}",
              "{'name':'Buoy','mesh':0,'translation':[100,0,0]}"});
    file.Set("scenes", {"{'name':'Quay','nodes':[0,2]}", "{'name':'Sea','nodes':[3]}"});
    file.Add("animations",
             "{'name':'Show','samplers':[{'input':2,'output':3,'interpolation':'STEP'}],'channels':[{'sampler':0,"
             "'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
             "{'pointer':'/nodes/0/extensions/KHR_node_visibility/visible'}}}}]}");
    return file;
}

class InspectHarbour : public Inspect {
protected:
    InspectHarbour() { folder_.Write("harbour.glb", MakeHarbour().ToGlb()); }

    CommandResult RunJson(std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"harbour.glb", "--json", "--strict"});
        return Run(flags);
    }
};

TEST_F(InspectHarbour, JsonHasCountsScenesMaterialsTagsAndInstances) {
    const CommandResult result = RunJson();
    const std::pair<const char*, const char*> expected[] = {
        {"/counts",
         R"({"nodes":4,"maxNodeDepth":2,"meshPlacements":2,"distinctMeshes":2,"sharedMeshes":0,)"
         R"("gpuInstances":3,"parts":2,"materials":3,"images":1,"skins":0,"clips":1,"cameras":0,"lights":1})"},
        {"/scenes", R"(["Quay","Sea"])"},
        {"/scene", "0"},
        {"/variants", R"(["Day","Night"])"},
        {"/triangles", "4"},
        {"/bones/1/tags/doors/1", "2.5"},
        {"/bones/2/visible", "false"},
        {"/meshes/0/visible", "false"},
        {"/meshes/0/instances", "3"},
        {"/meshes/1/morphTargets", R"(["Wave\u001b"])"},
        {"/materials/0", R"({"name":"Cloth","effect":"PbrEffect","shading":"metallic-roughness","alphaMode":"opaque",)"
                         R"("doubleSided":true,"maps":{"emissive":0}})"},
        {"/materials/1/tags", R"({"wet":true})"},
        {"/images/0/width", "4"},
        {"/lights", R"([{"name":"Lamp","kind":"point","bone":3}])"},
        {"/memory/instances", "120"},
        {"/memory/textures", "44"},
    };
    for (const auto& [pointer, value] : expected) EXPECT_EQ(Get(result, pointer), value) << pointer;
}

TEST_F(InspectHarbour, TheSummaryShowsTheTreeAndAllThatHangsOnIt) {
    const CommandResult result = Run({"harbour.glb", "--variant=Night"});
    for (const char* text :
         {"4 bones, 2 deep", "3 GPU instances", "textures 44 B", "   0  Quay (chosen)\n   1  Sea\n",
          "   0  Root\n   1    Shed: hidden, tags {\"doors\": [1, 2.5, null, \"\\u009b\"]}\n   2      Crates: hidden\n",
          "3 instances, on bone 2, hidden", "on bone 3, material 1\n        1 morph target: Wave\\u001b\n",
          "double-sided\n        images: emissive 0\n", "alpha blend", "4x2, image/png", "Night: 1 part (chosen)",
          "Lamp: point, 40 candela"}) {
        EXPECT_NE(result.Output.find(text), std::string::npos) << text << " is not in\n" << result.Output;
    }
    EXPECT_EQ(result.Output.find("--all"), std::string::npos);
}

TEST_F(InspectHarbour, FlagsChooseTheVariantTheSceneTheScaleAndWhatIsHidden) {
    EXPECT_EQ(Get(RunJson({"--variant=Day"}), "/meshes/1/parts/0/material"), "0");
    EXPECT_EQ(Get(RunJson({"--variant=1"}), "/meshes/1/parts/0/material"), "1");
    EXPECT_TRUE(FailsWith(RunJson({"--variant=Dusk"}), 1, {"harbour.glb", "Dusk", R"(0 "Day", 1 "Night")"}));
    EXPECT_EQ(Get(RunJson({"--scene=Sea"}), "/bounds/min"), "[100,0,0]");
    EXPECT_EQ(Get(RunJson({"--scene=1", "--unit-scale=0.5"}), "/bounds/max"), "[50.5,0.5,0]");
    EXPECT_TRUE(FailsWith(RunJson({"--scene=Moon"}), 1, {"harbour.glb", "Moon", "Quay"}));
    EXPECT_TRUE(FailsWith(RunJson({"--scene=Sea", "--unit-scale=1e38"}), 1, {"harbour.glb"}));
    EXPECT_EQ(Get(RunJson({"--clip=Show", "--time=1"}), "/meshes/0/visible"), "true");
}

TEST_F(Inspect, LongListsAndNamesAreCutUnlessAllIsAsked) {
    GltfFile file;
    std::string name = "x";
    for (int node = 0; node < 100; ++node) {
        name += "é";
        file.Add("nodes", fmt::format("{{'name':'{}','children':[{}]}}", node == 0 ? "First" : name, node + 1));
    }
    file.Add("nodes", "{'name':'Tip'}");
    file.Add("cameras", "{'name':'" + name + "','type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.Add("nodes", "{'camera':0}");
    folder_.Write("chain.gltf", file.ToGltf());
    const std::string cut = Run({"chain.gltf"}).Output;
    const std::string whole = Run({"chain.gltf", "--all"}).Output;
    for (const char* text : {"and 63 more", "é...: perspective", "--all"}) {
        EXPECT_NE(cut.find(text), std::string::npos) << text << " is not in\n" << cut;
        EXPECT_EQ(whole.find(text), std::string::npos) << text;
    }
    EXPECT_NE(whole.find("Tip: child of 100\n"), std::string::npos);
    EXPECT_NE(whole.find(name + ": perspective"), std::string::npos);
}

TEST(CommandText, NamesTheEffectAndTheMapsOfEachKindOfMaterial) {
    using enum StockEffectKind;
    MaterialData material;
    EXPECT_EQ(command::GetEffectName(material), "PbrEffect");
    const std::pair<StockEffectKind, const char*> kinds[] = {{Basic, "BasicEffect"},
                                                             {Skinned, "SkinnedEffect"},
                                                             {AlphaTest, "AlphaTestEffect"},
                                                             {EnvironmentMap, "EnvironmentMapEffect"},
                                                             {DualTexture, "DualTextureEffect"}};
    for (const auto& [kind, name] : kinds) {
        material.Stock = StockMaterial{.Kind = kind, .SecondMap = {.Image = 3}};
        EXPECT_EQ(command::GetEffectName(material), name);
    }
    EXPECT_EQ(command::ListMaps(material).at(0).Name, "texture2");
    material.CustomEffect = "effects/toon";
    EXPECT_EQ(command::GetEffectName(material), "EffectMaterial");
}

TEST(CommandText, CountsBytesInTheLargestUnitThatFits) {
    EXPECT_EQ(command::CountBytes(1023), "1023 B");
    EXPECT_EQ(command::CountBytes(1536), "1.5 KiB");
    EXPECT_EQ(command::CountBytes(std::uint64_t{3} << 20), "3.0 MiB");
    EXPECT_EQ(command::CountBytes(std::uint64_t{1} << 40), "1024.0 GiB");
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
