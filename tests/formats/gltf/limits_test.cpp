// Small files that claim or expand to far more than they hold, under the default limits.

#include "asset/expansion.hpp"
#include "formats/gltf/gltf_file.hpp"
#include "formats/image/image_files.hpp"
#include "formats/out_of_memory.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

constexpr std::uint64_t MiB = 1 << 20;

/// `count` copies of a pattern, with commas between them and each one's index for #.
std::string Repeat(std::string_view pattern, int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        if (index > 0) text += ',';
        for (const char letter : pattern) text += letter == '#' ? std::to_string(index) : std::string(1, letter);
    }
    return text;
}

/// With no scene, so every node is placed. Accessor 0 has `count` positions that the file does not store.
GltfFile MakeZeros(int count) {
    GltfFile file;
    file.Add("accessors", fmt::format("{{'count':{},'type':'VEC3','componentType':5126}}", count));
    return file;
}

void SetPrimitives(GltfFile& file, const std::string& primitives) {
    file.Set("meshes", {"{'primitives':[" + primitives + "]}"});
}

testing::AssertionResult IsOutOfProportion(const GltfFile& file, std::string_view place) {
    const ContentLoadException failure = CatchLoadFailure([&] { file.Load(); });
    const std::string_view message = failure.what();
    return testing::AssertionResult(failure.GetCode() == "limit-exceeded" && failure.GetPlace().starts_with(place) &&
                                    message.find("share of Limits::MaxExpandedBytes") != std::string_view::npos)
           << message;
}

constexpr std::string_view Points = "{'attributes':{'POSITION':0},'mode':0}";

TEST(ExpansionLimit, GrowsWithTheFilesAndWithTheLimit) {
    const auto get = [](std::uint64_t most, Expansion kind, std::uint64_t size) {
        return ExpansionLimit({.MaxExpandedBytes = most}, kind, size).GetBytes();
    };
    EXPECT_EQ(get(4096 * MiB, Expansion::Model, 0), 128 * MiB);
    EXPECT_EQ(get(4096 * MiB, Expansion::Model, MiB), 384 * MiB);
    EXPECT_EQ(get(4096 * MiB, Expansion::Images, MiB), 1024 * MiB);
    EXPECT_EQ(get(4096 * MiB, Expansion::Model, 16 * MiB), 4096 * MiB);
    EXPECT_EQ(get(8192 * MiB, Expansion::Model, 0), 256 * MiB);
    EXPECT_EQ(get(100 * MiB, Expansion::Model, 0), 100 * MiB);
    EXPECT_EQ(get(UINT64_MAX, Expansion::Images, UINT64_MAX), UINT64_MAX);
    EXPECT_GT(get(UINT64_MAX, Expansion::Images, 6 * MiB), UINT64_MAX / 2);
}

TEST(OutOfMemory, IsARefusalThatNamesTheFile) {
    const auto fail = [](auto error) {
        return CatchLoadFailure([&] { formats::RefuseIfOutOfMemory("a.glb", "", "load it", [&] { throw error; }); });
    };
    EXPECT_EQ(fail(std::bad_alloc()).GetCode(), "out-of-memory");
    EXPECT_EQ(fail(std::length_error("")).GetFile(), "a.glb");
}

TEST(GltfLimits, AnAccessorWithoutDataIsInProportionToTheFile) {
    GltfFile file = MakeZeros(20'000'000);
    SetPrimitives(file, std::string(Points));
    EXPECT_TRUE(IsOutOfProportion(file, "accessors[0]"));
}

TEST(GltfLimits, AccessorsThatShareAViewEachCount) {
    GltfFile file;
    file.AddView(std::string(240'000, '\0'));
    file.Add("accessors", Repeat("{'bufferView':0,'count':20000,'type':'VEC3','componentType':5126}", 2000));
    SetPrimitives(file, Repeat("{'attributes':{'POSITION':#},'mode':0}", 2000));
    EXPECT_TRUE(IsOutOfProportion(file, "meshes[0].primitives"));
}

TEST(GltfLimits, PrimitivesThatShareTheirVerticesCountThemOnce) {
    GltfFile file = MakeZeros(100'000);
    file.AddView(ToText<std::uint8_t>({0, 1, 2}));
    file.Add("accessors", Repeat("{'bufferView':0,'count':3,'type':'SCALAR','componentType':5121}", 500));
    SetPrimitives(file, Repeat("{'attributes':{'POSITION':0},'indices':1#}", 40));
    EXPECT_EQ(file.Load({.Limits = {.MaxExpandedBytes = 2 * MiB}}).Parts.size(), 40U);
}

TEST(GltfLimits, MorphTargetsCountWhetherTheyShareDataOrHaveNone) {
    GltfFile file = MakeZeros(100'000);
    SetPrimitives(file, "{'attributes':{'POSITION':0},'mode':0,'targets':[" + Repeat("{}", 200) + "]}");
    EXPECT_TRUE(IsOutOfProportion(file, "morph targets"));
    file.AddFloats("VEC3", std::vector<float>(30'000));
    SetPrimitives(file, "{'attributes':{'POSITION':1},'mode':0,'targets':[" + Repeat("{'POSITION':1}", 2000) + "]}");
    EXPECT_TRUE(IsOutOfProportion(file, "meshes[0].primitives"));
}

TEST(GltfLimits, GeneratedTangentsCountMorphTargetsForEachVertexAndNotEachIndex) {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2",
                                       "'indices':3,'material':0,'targets':[" + Repeat("{'POSITION':0}", 200) + "]");
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1});
    std::vector<std::uint8_t> indices(30'000);
    for (std::size_t index = 0; index < indices.size(); ++index) indices[index] = static_cast<std::uint8_t>(index % 3);
    file.AddAccessor("SCALAR", indices);
    file.Add("images", "{'uri':'normal.png'}");
    file.Add("textures", "{'source':0}");
    file.Add("materials", "{'normalTexture':{'index':0}}");
    EXPECT_NE(GetCodes(file.Load({.Limits = {.MaxExpandedBytes = 4 * MiB}})).find("tangents-generated"),
              std::string::npos);
}

TEST(GltfLimits, EachPlacementOfAPartCounts) {
    GltfFile file = MakeZeros(1);
    SetPrimitives(file, Repeat(Points, 1000));
    file.Add("nodes", Repeat("{'mesh':0}", 1000));
    EXPECT_TRUE(IsOutOfProportion(file, "meshes"));
}

TEST(GltfLimits, EachPlacedPartCountsForEachVariant) {
    GltfFile file = MakeZeros(1);
    file.Header += ",'extensions':{'KHR_materials_variants':{'variants':[" + Repeat("{}", 20'000) + "]}}";
    SetPrimitives(file, Repeat(Points, 100));
    file.Add("nodes", Repeat("{'mesh':0}", 100));
    EXPECT_TRUE(IsOutOfProportion(file, "meshes"));
}

TEST(GltfLimits, EachPassOverAMeshForItsBoundsCounts) {
    GltfFile file = MakeZeros(200'000);
    SetPrimitives(file, "{'attributes':{'POSITION':0},'mode':0,'targets':[{}]}");
    file.Add("nodes", Repeat("{'mesh':0,'weights':[#]}", 1000));
    EXPECT_TRUE(IsOutOfProportion(file, "meshes"));
    file.Set("nodes", {Repeat("{'mesh':0,'weights':[1]}", 1000)});
    EXPECT_EQ(file.Load().Meshes.size(), 1000U);
}

TEST(GltfLimits, EachSkinsEffectsAndEachPartsJointsCount) {
    GltfFile file = MakeZeros(1);
    file.AddAccessor<std::uint8_t>("VEC4", {0, 0, 0, 0});
    file.AddFloats("VEC4", {1, 0, 0, 0});
    SetPrimitives(file, Repeat("{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'mode':0,'material':#}", 300));
    file.Add("materials", Repeat("{}", 300));
    file.Add("skins", Repeat("{'joints':[0]}", 300));
    file.Add("nodes", Repeat("{'mesh':0,'skin':#}", 300));
    EXPECT_TRUE(IsOutOfProportion(file, "skins"));
    file.Set("skins", {"{'joints':[" + Repeat("0", 300) + "]}"});
    file.Set("nodes", {Repeat("{'mesh':0,'skin':0}", 300)});
    EXPECT_TRUE(IsOutOfProportion(file, "skins"));
}

TEST(GltfLimits, InstancesCountForEachNodeAndPart) {
    GltfFile file = MakeZeros(10'000);
    SetPrimitives(file, std::string(Points));
    file.Add("nodes", Repeat("{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}", 200));
    EXPECT_TRUE(IsOutOfProportion(file, "nodes"));
    file.Add("accessors", "{'count':200000,'type':'VEC3','componentType':5126}");
    file.Set("nodes", {"{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}"});
    SetPrimitives(file, Repeat(Points, 1000));
    EXPECT_TRUE(IsOutOfProportion(file, "meshes"));
}

TEST(GltfLimits, ChannelsThatShareTheirKeysEachCount) {
    GltfFile file = MakeZeros(100'000);
    file.Add("accessors", "{'count':100000,'type':'SCALAR','componentType':5126}");
    file.Add("nodes", Repeat("{}", 200));
    file.Add("animations", "{'samplers':[{'input':1,'output':0}],'channels':[" +
                               Repeat("{'sampler':0,'target':{'node':#,'path':'scale'}}", 200) + "]}");
    EXPECT_TRUE(IsOutOfProportion(file, "animations[0].channels"));
}

TEST(GltfLimits, APrimitiveHasAtMost256Attributes) {
    EXPECT_EQ(GltfFile::Triangle(Repeat("'_A#':0", 254)).Load().Parts.size(), 1U);
    EXPECT_TRUE(IsRefused(GltfFile::Triangle(Repeat("'_A#':0", 255)), "limit-exceeded", "256 attributes"));
}

/// Long enough to hold its pixels, at a bit each.
std::vector<std::byte> MakeHugePng(std::uint32_t side) {
    return Write(PngFile{
        .Width = side, .Height = side, .Kind = PngKind::Grey, .Depth = 1, .Chunks = {{"fiLl", Samples(40'000)}}});
}

TEST(ImageLimits, AnImageIsInProportionToItsFile) {
    const ContentLoadException failure = CatchLoadFailure([] { DecodeImage(MakeHugePng(16384), "a.png"); });
    EXPECT_EQ(failure.GetCode(), "limit-exceeded");
    EXPECT_NE(failure.GetCause().find("share of Limits::MaxExpandedBytes"), std::string::npos);
}

TEST(ImageLimits, AJpegsScansAreCountedBeforeAnyIsDecoded) {
    std::vector<std::byte> file = WriteJpeg(JpegKind::Grey, JpegScans::Progressive, {1, 90});
    // Scans of no components, which the decoder would refuse in other words.
    for (int scan = 0; scan < 500; ++scan)
        file.insert(file.end() - 2, {std::byte{0xFF}, std::byte{0xDA}, {}, std::byte{2}});
    EXPECT_NE(CatchLoadFailure([&] { DecodeImage(file, "a.jpg"); }).GetCause().find("more than 500 scans"),
              std::string::npos);
}

TEST(ImageLimits, BytesThatImagesShareEarnOneShare) {
    GltfFile file = MakeZeros(1);
    file.AddView(ToText(MakeHugePng(1024)));
    file.Add("images", Repeat("{'bufferView':0}", 200));
    file.Add("textures", Repeat("{'source':#}", 200));
    file.Add("materials", Repeat("{'emissiveTexture':{'index':#}}", 200));
    SetPrimitives(file, Repeat("{'attributes':{'POSITION':0},'mode':0,'material':#}", 200));
    Report report;
    const ModelData model = file.Load();
    EXPECT_EQ(CatchLoadFailure([&] { DecodeImages(model, {}, report); }).GetCode(), "limit-exceeded");
}

}  // namespace
}  // namespace maquette::test
