// Envelopes, sidecars, hierarchies and morphs.

#include <fmt/core.h>

#include "formats/cnj/cnj_files.hpp"

namespace maquette::test {
namespace {

using Cuts = std::vector<std::size_t>;

std::string RefuseJson(const std::string& json) {
    CnjFiles files;
    files.AddJson("m", json);
    return CatchLoadFailure([&] { LoadModelData(files, "m"); }).GetCode();
}

TEST(CnjEnvelope, TheContentDecidesTheFormatInAnyKeyOrder) {
    CnjFiles files;
    const std::string entry = CnjFiles::Entry("'name':'a \\'nodes\\':[ \\\\','nodes':[]");
    files.AddJson("m.gltf", "\xEF\xBB\xBF\r\n{'asset':'ship','meshes':[" + entry +
                                "],\r\n'type':'Model','cnjVersion' : 1.0}\r\n");
    EXPECT_EQ(LoadModelData(files, "m.gltf", {.Strict = true}).Format, "cnj");
    files.AddJson("m.cnj", "{'animations':[],'meshes':[],'extras':{'cnjVersion':1},'asset':{'version':'2.0'}}");
    EXPECT_EQ(LoadModelData(files, "m.cnj").Format, "gltf");
    files.AddJson("m.cnj", "{'animations':[],'parts':[],'skeleton':'skeleton.bin'}");
    EXPECT_EQ(LoadModelData(files, "m.cnj").Format, "skinnedmodel");
}

TEST(CnjEnvelope, AnotherTypeOrVersionIsRefusedAsSuch) {
    EXPECT_EQ(RefuseJson("{'meshes':7,'cnjVersion':1,'type':'SpriteFont'}"), "not-a-model");
    EXPECT_EQ(RefuseJson("{'meshes':7,'cnjVersion':3,'type':'Model'}"), "version-unsupported");
    EXPECT_EQ(RefuseJson("{'cnjVersion':0,'type':'Model'}"), "version-unsupported");
    EXPECT_EQ(RefuseJson("{'cnjVersion':1.5,'type':'Model'}"), "property-invalid");
    EXPECT_EQ(RefuseJson("{'meshes':7,'cnjVersion':1,'type':'Model'}"), "property-invalid");
    EXPECT_EQ(RefuseJson("{'cnjVersion':1,'type':'Model','sourceFile':'a.glb'}"), "property-invalid");
    EXPECT_EQ(RefuseJson("{'cnjVersion':1}"), "property-missing");
    EXPECT_EQ(RefuseJson("{'type':'Model','meshes':[]}"), "property-missing");
    EXPECT_EQ(RefuseJson("{'parts':[]}"), "property-missing");
}

TEST(CnjEnvelope, EveryTruncationOfTheDocumentIsRefused) {
    const std::string json = "{'cnjVersion':2,'type':'Model','meshes':[" + CnjFiles::Entry() + "],'bones':[{},{}]}";
    EXPECT_EQ(RefuseJson(json), "none");
    for (std::size_t length = 0; length < json.size(); ++length) EXPECT_NE(RefuseJson(json.substr(0, length)), "none");
}

TEST(CnjSidecars, PathsStartAtTheRootAndStayInsideIt) {
    CnjFiles files;
    const std::string document =
        "{'cnjVersion':1,'type':'Model','meshes':[{'vertices':'Sub\\\\V.BIN','indices':'i.bin'}]}";
    files.Add("sub/v.bin", PackTriangle(16));
    files.AddJson("sub/m.cnj", document);
    EXPECT_TRUE(LoadModelData(files, "sub/m.cnj").Report.empty());
    EXPECT_EQ(files.Refuse("{'vertices':'../v16.bin','indices':'i.bin'}"), "outside-root at meshes[0].vertices");
    EXPECT_EQ(files.Refuse("{'vertices':'v16.bin','indices':'gone'}"), "file-not-found at meshes[0].indices");
    files.Add("i.bin", "version https://git-lfs.github.com/spec/v1");
    EXPECT_EQ(files.Refuse(CnjFiles::Entry()), "file-unreadable at meshes[0].indices");
}

TEST(CnjSidecars, AModelMovedWholeIntoAFolderStillLoads) {
    CnjFiles files;
    files.Add("sub/moved.bin", PackTriangle(20));
    files.Add("sub/i.bin", ToBytes(std::vector<std::uint16_t>{2, 1, 0}));
    files.Add("sub/t.png", "beside");
    files.AddJson("sub/m.cnj",
                  "{'cnjVersion':1,'type':'Model','meshes':[{'vertices':'moved.bin','indices':'i.bin','vertexStride':"
                  "20,'texture':'t'}]}");
    const ModelData model = LoadModelData(files, "sub/m.cnj", {.Strict = true});
    EXPECT_NE(model.Report.Find("paths-from-document"), nullptr);
    EXPECT_EQ(model.IndexSets[0].Get(0), 2U);
    EXPECT_EQ(model.Images[0].Encoded.size(), 6U);
}

TEST(CnjSidecars, RemaindersAndStrayIndicesAreRefused) {
    CnjFiles files;
    EXPECT_EQ(files.FindLoadableCuts("v32.bin", CnjFiles::Entry()), Cuts());
    EXPECT_EQ(files.FindLoadableCuts("i.bin", CnjFiles::Entry()), Cuts());
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("", 36)), "stride-unknown at meshes[0]");
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("'vertexStride':20")), "sidecar-invalid at meshes[0].vertices");
    files.Add("i.bin", ToBytes(std::vector<std::uint16_t>{0, 1, 3}));
    EXPECT_EQ(files.Refuse(CnjFiles::Entry()), "index-out-of-range at meshes[0]");
}

TEST(CnjGeometry, IndicesAreWideAbove65535Vertices) {
    CnjFiles files;
    files.Add("i.bin", ToBytes(std::vector<std::uint32_t>{0, 1, 2}));
    files.Add("v16.bin", std::vector<std::byte>(std::size_t{65535} * 16));
    EXPECT_EQ(files.Load(CnjFiles::Entry("", 16)).Parts[0].PrimitiveCount, 2U);
    files.Add("v16.bin", std::vector<std::byte>(std::size_t{65536} * 16));
    EXPECT_EQ(files.Load(CnjFiles::Entry("", 16)).Parts[0].PrimitiveCount, 1U);
}

TEST(CnjGeometry, TheStrideChoosesTheLayoutAndNothingIsCopied) {
    CnjFiles files;
    const std::vector<float> vertex{0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 0, 0, 0, 0, 10, 11};
    const Bytes bytes = PackChunk(vertex, 0x00FF0000U);
    files.Add("v80.bin", bytes);
    files.Add("i.bin", PackChunk(std::uint16_t{0}));
    const std::string entry = CnjFiles::Entry("'primitiveTopology':'POINTS','effect':'SkinnedEffect'", 80);
    const ModelData model = files.Load(entry + "," + entry);
    ASSERT_EQ(model.VertexSets.size(), 1U);
    EXPECT_EQ(model.IndexSets.size(), 1U);
    const auto get = [&](VertexElementUsage usage, int set = 0) {
        return model.VertexSets[0].Find(usage, set)->Get(0);
    };
    EXPECT_EQ(get(VertexElementUsage::Normal), Vector4(1, 2, 3, 1));
    EXPECT_EQ(get(VertexElementUsage::Tangent), Vector4(4, 5, 6, 7));
    EXPECT_EQ(get(VertexElementUsage::TextureCoordinate), Vector4(8, 9, 0, 1));
    EXPECT_EQ(get(VertexElementUsage::BlendWeight), Vector4(1, 0, 0, 0));
    EXPECT_EQ(get(VertexElementUsage::TextureCoordinate, 1), Vector4(10, 11, 0, 1));
    EXPECT_EQ(get(VertexElementUsage::Color), Vector4(0, 0, 1, 0));
    EXPECT_EQ(model.VertexSets[0].Attributes[0].Data.data(), bytes.data());
}

TEST(CnjGeometry, LoopsAreClosedAndFansUnrolled) {
    CnjFiles files;
    files.Add("i.bin", ToBytes(std::vector<std::uint16_t>{0, 1, 2, 1, 0, 2}));
    const std::tuple<const char*, PrimitiveType, std::uint32_t> cases[] = {
        {"POINTS", PrimitiveType::PointList, 6},
        {"LINES", PrimitiveType::LineList, 3},
        {"LINE_LOOP", PrimitiveType::LineStrip, 6},
        {"LINE_STRIP", PrimitiveType::LineStrip, 5},
        {"TRIANGLE_STRIP", PrimitiveType::TriangleStrip, 4},
        {"TRIANGLE_FAN", PrimitiveType::TriangleList, 4},
        {"QUADS", PrimitiveType::TriangleList, 2}};
    for (const auto& [word, type, count] : cases) {
        const ModelData model = files.Load(CnjFiles::Entry(fmt::format("'primitiveTopology':'{}'", word)), "", {});
        EXPECT_EQ(model.Parts[0].PrimitiveType, type) << word;
        EXPECT_EQ(model.Parts[0].PrimitiveCount, count) << word;
        EXPECT_EQ(model.Report.empty(), word[0] != 'Q');
    }
}

TEST(CnjHierarchy, WithoutBonesEachMeshGetsItsOwn) {
    const ModelData model =
        CnjFiles().Load(CnjFiles::Entry("'name':'Top','parentBone':9") + ",{'name':'Lost'}," + CnjFiles::Entry(),
                        "'bones':[{'name':'Table'}]", {});
    ASSERT_EQ(model.Bones.size(), 3U);
    EXPECT_EQ(model.Bones[0].Name, "Table");
    EXPECT_EQ(model.Bones[1].Name, "Top");
    EXPECT_EQ(model.Bones[2].Name, "mesh");
    EXPECT_EQ(model.Meshes[1].Bone, 2);
    EXPECT_EQ(model.Report[0].Code, "entry-skipped");
}

TEST(CnjHierarchy, BonesPlaceMeshesAndTheRootsTransformIsIgnored) {
    const std::string moved = "'transform':[1,0,0,0,0,1,0,0,0,0,1,0,0.50000000000000000000001,0,0,1]";
    const ModelData model =
        CnjFiles().Load(CnjFiles::Entry("'name':'A','partOfMesh':4,'parentBone':2.0") + "," +
                            CnjFiles::Entry("'partOfMesh':4") + "," + CnjFiles::Entry("'partOfMesh':5,'parentBone':2"),
                        fmt::format("'bones':[{{'parent':7,{0}}},{{{0}}},{{'name':'Tip','parent':1,{0}}}]", moved));
    EXPECT_EQ(model.Bones[0].Name, "Root");
    EXPECT_EQ(model.Bones[1].Name, "Node1");
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_EQ(model.Meshes[0].PartCount, 2U);
    EXPECT_TRUE(IsAt(FindShift(model), {1, 0, 0}));
}

TEST(CnjHierarchy, ParentsMustComeFirst) {
    CnjFiles files;
    EXPECT_EQ(files.Refuse("", "'bones':[{},{'parent':2},{}]"), "invalid-hierarchy at bones[1]");
    EXPECT_EQ(files.Refuse("", "'bones':[{},{'parent':-1}]"), "invalid-hierarchy at bones[1]");
    EXPECT_EQ(files.Refuse("", "'bones':[{},{'transform':[1]}]"), "transform-repaired at bones[1].transform");
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("'parentBone':2"), "'bones':[{},{}]"),
              "index-out-of-range at meshes[0].parentBone");
}

/// Target 0 is empty. Target 1 lifts each vertex by 1 and the last by 2, and has normals and tangents.
CnjFiles MakeMorphingFiles() {
    CnjFiles files;
    const std::vector<Vector3> lift{{0, 0, 1}, {0, 0, 1}, {0, 0, 2}};
    files.Add("morph.bin", PackChunk(2, 0, 0, 3, lift, 1, lift, 0x4E41544DU, 1, 2, 0, 1, lift));
    return files;
}

TEST(CnjMorphs, WeightsApplyAtRestAndTracksBecomeAClip) {
    const std::pair<const char*, float> cases[] = {{"'stepInterpolation':true,'cubicSpline':true", 0},
                                                   {"'cubicSpline':false", 1.5F},
                                                   {"'cubicSpline':true", 2.25F}};
    for (const auto& [flags, weight] : cases) {
        const ModelData model = MakeMorphingFiles().Load(CnjFiles::Entry(
            fmt::format("'morphTargets':'morph.bin','morphWeights':[0,0.75],'morphWeightTrack':{{{},'keys':["
                        "{{'time':0,'weights':[0,0],'inTangent':[0,9],'outTangent':[0,3]}},{{'time':2,'weights':[0,3],'"
                        "inTangent':[0,0],'outTangent':[0,9]}}]}}",
                        flags)));
        EXPECT_TRUE(IsAt(FindShift(model), {0, 0, 1}));
        EXPECT_EQ(model.VertexSets[0].MorphTargets[1].Tangents.size(), 3U);
        ASSERT_EQ(model.Clips.size(), 1U);
        EXPECT_EQ(model.Clips[0].Duration, 2);
        EXPECT_TRUE(IsAt(FindShift(model, 0, 1), {0, 0, weight * 4 / 3})) << flags;
    }
}

TEST(CnjMorphs, PartsThatMorphDifferentlyBecomeMeshesOfTheirOwn) {
    const auto entry = [](int weight) {
        return CnjFiles::Entry(fmt::format("'partOfMesh':0,'morphTargets':'morph.bin','morphWeights':[0,{}]", weight));
    };
    const ModelData model =
        MakeMorphingFiles().Load(CnjFiles::Entry("'partOfMesh':0") + "," + entry(1) + "," + entry(1) + "," + entry(4));
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_EQ(model.Meshes[0].PartCount, 3U);
    EXPECT_TRUE(IsAt(FindShift(model), {0, 0, 2}));
    EXPECT_NE(model.Report.Find("mesh-split"), nullptr);
}

TEST(CnjMorphs, FlatNormalsFollowTheMorphedTriangleAndKeepTangents) {
    const ModelData model =
        MakeMorphingFiles().Load(CnjFiles::Entry("'morphTargets':'morph.bin','morphFlatNormals':true", 48));
    const VertexData& vertices = model.VertexSets[0];
    EXPECT_TRUE(IsAt(Vector3(0, 0, 1) + vertices.MorphTargets[1].Normals[0], Vector3::Normalize({0, -1, 1})));
    EXPECT_EQ(vertices.Find(VertexElementUsage::Tangent)->Get(2), Vector4(1, 0, 0, -1));
    EXPECT_EQ(vertices.MorphTargets[1].Tangents.size(), 3U);
}

TEST(CnjMorphs, DamagedSidecarsAndCountsThatDifferAreRefused) {
    CnjFiles files = MakeMorphingFiles();
    const std::string entry = CnjFiles::Entry("'morphTargets':'morph.bin'");
    EXPECT_EQ(files.FindLoadableCuts("morph.bin", entry), Cuts{92});  // Just before the optional tangents.
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("'morphTargets':'morph.bin','morphWeights':[1]")),
              "invalid-morph-target at meshes[0]");
    EXPECT_EQ(files.Refuse(CnjFiles::Entry("'morphTargets':'morph.bin','morphWeightTrack':{'keys':[{'weights':[1]}]}")),
              "invalid-clip at meshes[0]");
    constexpr std::uint32_t trailer = 0x4E41544D;
    for (const Bytes& damaged :
         {PackChunk(-1), PackChunk(100001), PackChunk(1, 2, 0), PackChunk(1, 0, 2), PackChunk(0, 7),
          PackChunk(0, trailer, 1, 1), PackChunk(1, 0, 0, trailer, 1, 1, 1), PackChunk(0, trailer, 1, 0, 0)}) {
        files.Add("morph.bin", damaged);
        EXPECT_TRUE(files.Refuse(entry).starts_with("sidecar-invalid at \"morph.bin\", byte")) << files.Refuse(entry);
    }
}

}  // namespace
}  // namespace maquette::test
