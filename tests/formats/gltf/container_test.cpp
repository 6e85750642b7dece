// Formats, the GLB container, JSON and the header.

#include <random>

#include "formats/gltf/extensions.hpp"
#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

using namespace std::string_literals;

std::string Replace(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

testing::AssertionResult IsTheTriangle(const ModelData& model) {
    return testing::AssertionResult(model.Meshes.size() == 1 && GetIndices(model).size() == 3 &&
                                    GetValue(model, VertexElementUsage::Position, 2) == Vector4(0, 1, 0, 1));
}

/// A file with something of every kind.
GltfFile MakeRichFile() {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2,'JOINTS_0':3,'WEIGHTS_0':4",
                                       "'indices':5,'material':0,'mode':4,'targets':[{'POSITION':7}]");
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    file.AddAccessor<std::uint8_t>("VEC4", std::vector<std::uint8_t>(12));
    file.AddFloats("VEC4", std::vector<float>(12, 0.25F));
    file.AddAccessor<std::uint16_t>("SCALAR", {0, 1, 2});
    file.AddFloats("SCALAR", {0, 1, 2});
    file.Add("accessors",
             "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':2,"
             "'indices':{'bufferView':5,'componentType':5123},'values':{'bufferView':1}}}");
    file.Set("nodes",
             {"{'mesh':0,'skin':0,'children':[1],'extras':{'a':[1,{'b':null}]}}", "{'camera':0,'rotation':[0,1,0,0]}"});
    file.Add("skins", "{'joints':[1]}");
    file.Add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.Add("images", "{'bufferView':0}");
    file.Add("textures", "{'source':0}");
    file.Add("materials", "{'normalTexture':{'index':0,'texCoord':0}}");
    file.Add("animations",
             "{'samplers':[{'input':6,'output':0},{'input':6,'output':6}],'channels':["
             "{'sampler':0,'target':{'node':1,'path':'scale'}},{'sampler':1,'target':{'node':0,'path':'weights'}}]}");
    return file;
}

TEST(ModelFormat, ComesFromTheContentAndNotTheName) {
    MemorySource source;
    source.Add("A.GLTF", GltfFile::Triangle().ToGlb());
    source.Add("b.glb", GltfFile::Triangle().ToGltf());
    for (const char* name : {"A.GLTF", "b.glb"}) {
        const ModelData model = LoadModelData(source, name, {.Strict = true});
        EXPECT_TRUE(IsTheTriangle(model));
        EXPECT_EQ(model.File, name);
        EXPECT_EQ(model.Format, "gltf");
    }
}

TEST(ModelFormat, SaysWhatAnotherFileIs) {
    EXPECT_TRUE(IsRefused("", "file-empty"));
    EXPECT_TRUE(IsRefused(" \r\n", "file-empty"));
    EXPECT_TRUE(IsRefused("XN", "file-truncated"));
    const std::pair<std::string, const char*> others[] = {
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"},
        {"\n\n<!DOCTYPE html><html>", "HTML"},
        {"<?xml version='1.0'?><COLLADA>", "COLLADA"},
        {"Kaydara FBX Binary  \0"s, "FBX"},
        {"; FBX 7.4.0 project file", "FBX"},
        {"# a cube\no Cube\nv 1 1 1\n", "OBJ"},
        {"\x89PNG\r\n\x1A\n....", "image/png"},
        {"PK\x03\x04", "ZIP"},
        {"\xFF\xFE{\0"s, "UTF-16"},
        {R"({"name":"a package"})", "JSON, but not glTF"},
        {R"({"nodes":{"a":1}})", "JSON, but not glTF"},
        {"v\t1\t1\t1\r\n", "OBJ"},
        {"// exported by hand\n{}", "comment"},
        {"```json\n{}\n```", "Markdown"},
        {"Dear reader", ".glb, .xnb, .cnb, .cnj"},
    };
    for (const auto& other : others) EXPECT_TRUE(IsRefused(other.first, "not-a-model", other.second));
}

TEST(ModelFormat, AMissingFileIsNamed) {
    try {
        LoadModelData(FolderSource("nowhere"), "ship.glb");
        FAIL();
    } catch (const ContentLoadException& failure) {
        EXPECT_EQ(failure.GetCode(), "file-not-found");
        EXPECT_EQ(failure.GetFile(), "nowhere/ship.glb");
    }
}

TEST(GltfContainer, EveryTruncationIsCalledOne) {
    const GltfFile file = MakeRichFile();
    for (const std::string& whole : {file.ToGlb(), file.ToGltf()}) {
        EXPECT_EQ(GetCodes(LoadText(whole)), "tangents-generated");
        for (std::size_t size = 1; size < whole.size(); ++size) {
            ASSERT_TRUE(IsRefused(whole.substr(0, size), "file-truncated", "cut short")) << size;
        }
    }
}

TEST(GltfContainer, ADamagedFileLoadsOrIsRefusedByName) {
    const std::string whole = MakeRichFile().ToGlb();
    constexpr std::string_view marks = "0123456789-{}[],:\" \\\xFF";
    std::mt19937 random(1);
    int refusals = 0;
    for (std::size_t trial = 0; trial < 4 * whole.size(); ++trial) {
        std::string damaged = whole;
        damaged[trial / 4] = marks[random() % marks.size()];
        try {
            LoadText(damaged);
        } catch (const ContentLoadException& failure) {
            ASSERT_EQ(failure.GetFile(), "model.gltf") << failure.what();
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 1000);
}

TEST(GltfContainer, ChunksAreCheckedAndTrailingBytesIgnored) {
    const std::string glb = GltfFile::Triangle().ToGlb();
    const auto withWord = [&](std::size_t at, std::uint32_t word) {
        return std::string(glb).replace(at, 4, ToText<std::uint32_t>({word}));
    };
    EXPECT_TRUE(IsTheTriangle(LoadText(glb + "trailing bytes")));
    EXPECT_TRUE(IsRefused(withWord(4, 1), "version-unsupported", "glTF 1.0"));
    EXPECT_TRUE(IsRefused(withWord(8, 4), "glb-invalid"));
    EXPECT_TRUE(IsRefused(withWord(12, 0xFFFFFFFF), "glb-invalid"));
    EXPECT_TRUE(IsRefused(withWord(16, 0), "glb-invalid", "not JSON"));
}

TEST(GltfJson, IsReadAsPeopleSaveIt) {
    const std::string clean = GltfFile::Triangle().ToGltf();
    const std::string assetLast = Replace(clean.substr(0, clean.size() - 1), R"("asset":{"version":"2.0"},)", "") +
                                  R"(,"asset":{"version":"2.0"}})";
    for (const std::string& text : {
             "\xEF\xBB\xBF" + clean,
             Replace(clean, "\n", "\r\n\t") + "\r\n",
             clean + "\0\0"s,
             assetLast,
             Replace(clean, R"("uri":)", "\"uri\" :\n "),
             Replace(clean, R"("count":3)", R"("count":3.0)"),
             Replace(clean, R"("mesh":0)", R"("\u006desh":0e0,"name":null,"extras":{"x":NaN})"),
             Replace(clean, R"("2.0")", "2.0"),
         }) {
        EXPECT_TRUE(IsTheTriangle(LoadText(text, {.Strict = true}))) << text;
    }
}

TEST(GltfJson, NumbersOfAnyLengthKeepTheirValue) {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {"{'mesh':0.00000000000000000000000,'scale':[1e-400 ,1E+2,12345678901234567890123],'translation':"
                       "[-0.516267485762415431741001508,0.000000000000000000000125,2.50000000000000000000001]}"});
    const BoneData bone = file.Load().Bones.at(1);
    EXPECT_EQ(bone.Translation, Vector3(-0.5162674857F, 1.25e-22F, 2.5F));
    EXPECT_EQ(bone.Scale, Vector3(0, 100, 1.2345678901e22F));
    for (const char* number : {"1e400", "1.5x", "-", "-Infinity"}) {
        file.Set("nodes", {fmt::format("{{'scale':[1,1,{}]}}", number)});
        EXPECT_TRUE(IsRefused(file, "property-invalid", number));
    }
}

TEST(GltfJson, NamesKeepTheirTextInAnyEncoding) {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {"{'mesh':0,'name':'T\xC3\xBCr \\u2764 data:a;base64,AAAA'}"});
    EXPECT_EQ(file.Load({.Strict = true}).Bones.at(1).Name, "T\xC3\xBCr \xE2\x9D\xA4 data:a;base64,AAAA");

    file.Set("nodes", {"{'mesh':0,'name':'T\xFCr \xC3\xBC'}"});
    const ModelData model = LoadText(file.ToGltf());
    EXPECT_EQ(model.Bones.at(1).Name, "T\xC3\xBCr \xC3\xBC");
    EXPECT_EQ(GetCodes(model), "text-not-utf8");
}

TEST(GltfJson, AFaultIsPlaced) {
    const std::string clean = GltfFile::Triangle().ToGltf();
    const auto withNode = [&](std::string_view members) { return Replace(clean, R"("mesh":0)", members); };
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":"a")"), "property-invalid", "nodes[0].mesh: it should be a whole number"));
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":0.5)"), "property-invalid", "0.5"));
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":-1)"), "property-invalid", "-1"));
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":4294967296)"), "property-invalid"));
    EXPECT_TRUE(IsRefused(withNode(R"("scale":[1,1])"), "property-invalid", "3 numbers"));
    EXPECT_TRUE(IsRefused(withNode(R"("scale":[1,NaN,1])"), "property-invalid", "nodes[0].scale[1]"));
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":0 "name":"a")"), "json-invalid", "line 5"));
    EXPECT_TRUE(IsRefused(withNode(R"("mesh":0,)"), "json-invalid", "line 5"));
    EXPECT_TRUE(IsRefused(withNode(R"("name":"a\q")"), "json-invalid", "nodes[0].name"));
    EXPECT_TRUE(IsRefused(clean + clean, "json-invalid", "more text"));
}

TEST(GltfHeader, OnlyVersionTwoIsRead) {
    EXPECT_TRUE(IsRefused(R"({"meshes":{"a":{}},"asset":{"version":"1.0"}})", "version-unsupported", "glTF 1.0"));
    EXPECT_TRUE(IsRefused(R"({"asset":{"version":"3.0"}})", "version-unsupported"));
    EXPECT_TRUE(IsRefused(R"({"asset":{"version":"2.1","minVersion":"2.1"}})", "version-unsupported", "2.1"));
    EXPECT_TRUE(IsRefused(R"({"asset":{}})", "property-missing", "version"));
    EXPECT_EQ(LoadText(R"({"asset":{"version":"2.1"}})").Bones.size(), 1U);
}

TEST(GltfHeader, AnUnknownExtensionWarnsUnlessItIsRequired) {
    GltfFile file = GltfFile::Triangle();
    file.Add("extensionsUsed", "'ACME_sparkle'");
    EXPECT_EQ(GetCodes(file.Load()), "extension-unsupported");
    EXPECT_TRUE(IsRefused(file, "extension-unsupported", "ACME_sparkle", {.Strict = true}));
    file.Add("extensionsRequired", "'ACME_sparkle'");
    EXPECT_TRUE(IsRefused(file, "extension-required", "ACME_sparkle"));
}

TEST(GltfHeader, EachRegisteredExtensionIsTreatedAsItsEntrySays) {
    for (const formats::gltf::Extension& extension : formats::gltf::GetExtensions()) {
        GltfFile file = GltfFile::Triangle();
        file.Add("extensionsRequired", fmt::format("'{}'", extension.Name));
        EXPECT_EQ(static_cast<bool>(IsRefused(file, "extension-required", extension.Name)),
                  extension.Support != formats::gltf::Support::Drawn);
    }
}

TEST(GltfLimits, EachIsHonoured) {
    GltfFile file = GltfFile::Triangle();
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "MaxFileBytes", {.Limits = {.MaxFileBytes = 100}}));
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "accessors", {.Limits = {.MaxCount = 1}}));
    EXPECT_TRUE(IsRefused(file.ToGltf(), "limit-exceeded", "MaxExpandedBytes", {.Limits = {.MaxExpandedBytes = 50}}));
    EXPECT_TRUE(IsTheTriangle(file.Load({.Limits = {.MaxExpandedBytes = 0, .MaxCount = 2, .MaxNesting = 6}})));
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "MaxNesting", {.Limits = {.MaxNesting = 5}}));

    file.Header += fmt::format(",'extras':{}{}", std::string(100'000, '['), std::string(100'000, ']'));
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "extras", {.Limits = {.MaxNesting = 1'000'000}}));
}

TEST(GltfReport, ARepeatedEntryIsCountedAfterItsFirstFew) {
    GltfFile file;
    file.Set("extensionsUsed", std::vector<std::string>(100, "'ACME_sparkle'"));
    const ModelData model = file.Load();
    ASSERT_EQ(model.Report.size(), 33U);
    EXPECT_EQ(model.Report[32].Message, "the same in 68 more places");
}

}  // namespace
}  // namespace maquette::test
