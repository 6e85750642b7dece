// Accessors, primitives, vertex attributes and morph targets.

#include <limits>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Indices = std::vector<std::uint32_t>;

/// Five vertices with normals, which the primitives may use.
GltfFile MakeFive(std::string_view primitives) {
    GltfFile file = GltfFile::Triangle();
    file.AddFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1});
    file.Set("meshes", {fmt::format("{{'primitives':[{}]}}", primitives)});
    return file;
}

GltfFile WithPositions(std::string_view accessor) {
    GltfFile file = GltfFile::Triangle();
    file.Add("accessors", fmt::format("{{{}}}", accessor));
    file.Set("meshes", {"{'primitives':[{'attributes':{'POSITION':2},'mode':0}]}"});
    return file;
}

template <class T>
Vector4 ReadUv(const std::vector<T>& values, std::string_view members) {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':2");
    file.AddAccessor("VEC2", values, members);
    return GetValue(file.Load(), Usage::TextureCoordinate, 2);
}

TEST(GltfAccessor, SoundDataIsBorrowedFromTheFile) {
    GltfFile file = GltfFile::Triangle("'JOINTS_0':2,'WEIGHTS_0':3", "'indices':4,'targets':[{'POSITION':0}]");
    file.AddAccessor("VEC4", std::vector<std::uint8_t>(12));
    file.AddFloats("VEC4", std::vector<float>(12, 0.25F));
    file.AddAccessor<std::uint16_t>("SCALAR", {0, 1, 2});
    file.Set("nodes", {"{'mesh':0,'skin':0}"});
    file.Add("skins", "{'joints':[0]}");
    MemorySource source;
    source.Add("a.glb", file.ToGlb());
    const Bytes bytes = source.Read("a.glb", {});
    const ModelData model = LoadModelData(source, "a.glb");

    const auto isBorrowed = [&](const Bytes& data) {
        return data.begin() >= bytes.begin() && data.end() <= bytes.end();
    };
    ASSERT_EQ(GetVertices(model).Attributes.size(), 4U);
    for (const VertexAttribute& attribute : GetVertices(model).Attributes) EXPECT_TRUE(isBorrowed(attribute.Data));
    EXPECT_TRUE(isBorrowed(GetVertices(model).MorphTargets.at(0).Positions.AsBytes()));
    EXPECT_TRUE(isBorrowed(model.IndexSets.at(0).Data));
}

TEST(GltfAccessor, EveryComponentTypeDecodes) {
    const char* normalized = "'normalized':true";
    EXPECT_EQ(ReadUv<std::uint8_t>({0, 0, 0, 0, 255, 0}, normalized), Vector4(1, 0, 0, 1));
    EXPECT_EQ(ReadUv<std::int8_t>({0, 0, 0, 0, 127, -128}, normalized), Vector4(1, -1, 0, 1));
    EXPECT_EQ(ReadUv<std::uint16_t>({0, 0, 0, 0, 65535, 0}, normalized), Vector4(1, 0, 0, 1));
    EXPECT_EQ(ReadUv<std::int16_t>({0, 0, 0, 0, 32767, -32768}, normalized), Vector4(1, -1, 0, 1));
    EXPECT_EQ(ReadUv<std::int16_t>({0, 0, 0, 0, 7, -9}, ""), Vector4(7, -9, 0, 1));
    EXPECT_EQ(ReadUv<std::uint32_t>({0, 0, 0, 0, 70000, 2}, ""), Vector4(70000, 2, 0, 1));
}

TEST(GltfAccessor, InterleavedAndMisalignedDataIsRead) {
    GltfFile file = GltfFile::Triangle("'COLOR_0':2", "'targets':[{'POSITION':2},{'POSITION':3}]");
    file.AddView("x");
    file.AddView(ToText<float>({9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 9}), "'byteStride':16");
    file.Add("accessors", "{'bufferView':3,'byteOffset':4,'componentType':5126,'count':3,'type':'VEC3'}");
    file.AddView(ToText<float>({0, 0, 0, 0, 0, 0, 3, 2, 1}));
    file.Add("accessors", "{'bufferView':4,'componentType':5126,'count':3,'type':'VEC3'}");
    const ModelData model = file.Load({.Strict = true});
    ASSERT_NE(model.Report.Find("accessor-misaligned"), nullptr);
    EXPECT_EQ(model.Report.Find("accessor-misaligned")->Subject, "accessors[2]");
    EXPECT_EQ(GetValue(model, Usage::Color, 1), Vector4(4, 5, 6, 1));
    EXPECT_EQ(GetVertices(model).MorphTargets.at(0).Positions[2], Vector3(7, 8, 9));
    const SharedArray<Vector3>& copied = GetVertices(model).MorphTargets.at(1).Positions;
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(copied.data()) % alignof(Vector3), 0U);
    EXPECT_EQ(copied[2], Vector3(3, 2, 1));
}

TEST(GltfAccessor, SparseValuesReplaceTheBaseOrZeros) {
    const auto make = [](std::string_view base, std::uint8_t index) {
        GltfFile file =
            WithPositions(fmt::format("{}'componentType':5126,'count':3,'type':'VEC3','sparse':{{'count':1,"
                                      "'indices':{{'bufferView':2,'byteOffset':1,'componentType':5121}},'values':{{'"
                                      "bufferView':3,'byteOffset':4}}}}",
                                      base));
        file.AddView(ToText<std::uint8_t>({9, index}));
        file.AddView(ToText<float>({9, 5, 6, 7}));
        return file;
    };
    const ModelData based = make("'bufferView':0,", 2).Load();
    EXPECT_EQ(GetValue(based, Usage::Position, 1), Vector4(1, 0, 0, 1));
    EXPECT_EQ(GetValue(based, Usage::Position, 2), Vector4(5, 6, 7, 1));
    const ModelData zeros = make("", 2).Load();
    EXPECT_EQ(GetValue(zeros, Usage::Position, 1), Vector4(0, 0, 0, 1));
    EXPECT_EQ(GetValue(zeros, Usage::Position, 2), Vector4(5, 6, 7, 1));
    EXPECT_TRUE(IsRefused(make("", 3), "index-out-of-range", "accessors[2].sparse.indices[0]"));
}

TEST(GltfAccessor, WhatDoesNotFitIsRefusedBeforeAllocating) {
    const auto vec3 = [](std::string_view members) {
        return WithPositions(fmt::format("'componentType':5126,'type':'VEC3',{}", members));
    };
    EXPECT_TRUE(IsRefused(vec3("'bufferView':0,'count':4"), "span-out-of-range", "accessors[2]"));
    EXPECT_TRUE(IsRefused(vec3("'bufferView':0,'count':1,'byteOffset':18446744073709551612"), "span-out-of-range"));
    EXPECT_TRUE(IsRefused(vec3("'bufferView':7,'count':1"), "index-out-of-range", "buffer view 7"));
    EXPECT_TRUE(IsRefused(vec3("'count':4294967295"), "limit-exceeded"));
    EXPECT_TRUE(IsRefused(WithPositions("'componentType':5124,'type':'VEC3','count':1"), "accessor-invalid"));
    EXPECT_TRUE(
        IsRefused(WithPositions("'componentType':5126,'type':'VEC2','count':1"), "accessor-mismatch", "POSITION"));

    GltfFile narrow = vec3("'bufferView':2,'count':1");
    narrow.Add("bufferViews", "{'buffer':0,'byteLength':36,'byteStride':8}");
    EXPECT_TRUE(IsRefused(narrow, "accessor-invalid", "stride"));
    GltfFile wrapping = GltfFile::Triangle();
    wrapping.Add("bufferViews", "{'buffer':0,'byteOffset':8,'byteLength':18446744073709551612}");
    EXPECT_TRUE(IsRefused(wrapping, "span-out-of-range", "bufferViews[2]"));
}

TEST(GltfPrimitive, AllSevenModesAreRead) {
    const std::pair<PrimitiveType, Indices> expected[] = {{PrimitiveType::PointList, {0, 1, 2, 3, 4}},
                                                          {PrimitiveType::LineList, {0, 1, 2, 3}},
                                                          {PrimitiveType::LineStrip, {0, 1, 2, 3, 4, 0}},
                                                          {PrimitiveType::LineStrip, {0, 1, 2, 3, 4}},
                                                          {PrimitiveType::TriangleList, {0, 1, 2}},
                                                          {PrimitiveType::TriangleStrip, {0, 1, 2, 3, 4}},
                                                          {PrimitiveType::TriangleList, {1, 2, 0, 2, 3, 0, 3, 4, 0}}};
    for (int mode = 0; mode < 7; ++mode) {
        for (const bool isIndexed : {false, true}) {
            GltfFile file = MakeFive(fmt::format("{{'attributes':{{'POSITION':2,'NORMAL':2}},'mode':{}{}}}", mode,
                                                 isIndexed ? ",'indices':3" : ""));
            file.AddAccessor<std::uint8_t>("SCALAR", {4, 3, 2, 1, 0});
            const ModelData model = file.Load();
            Indices indices = expected[mode].second;
            for (std::uint32_t& index : indices) index = isIndexed ? 4 - index : index;
            EXPECT_EQ(model.Parts.at(0).PrimitiveType, expected[mode].first) << mode;
            EXPECT_EQ(GetIndices(model), indices) << mode;
            EXPECT_EQ(GetCodes(model), mode == 1 || mode == 4 ? "primitive-incomplete" : "") << mode;
        }
    }
}

TEST(GltfPrimitive, AnIndexOutOfRangeIsRefusedWithOrWithoutProcessing) {
    for (const char* primitive :
         {"{'attributes':{'POSITION':2,'NORMAL':2},'indices':3}", "{'attributes':{'POSITION':2},'indices':3}",
          "{'attributes':{'POSITION':2},'indices':3,'mode':6}", "{'attributes':{'POSITION':2},'indices':3,'mode':2}"}) {
        GltfFile file = MakeFive(primitive);
        file.AddAccessor<std::uint32_t>("SCALAR", {0, 5, 1});
        EXPECT_TRUE(IsRefused(file, "index-out-of-range", "index 5")) << primitive;
    }
}

TEST(GltfPrimitive, ThoseWithTheSameAccessorsShareTheirData) {
    GltfFile file = MakeFive(
        "{'attributes':{'POSITION':2,'NORMAL':2},'indices':3},{'attributes':{'NORMAL':2,'POSITION':2},'indices':4},"
        "{'attributes':{'POSITION':2,'NORMAL':2,'COLOR_0':2},'indices':3},"
        "{'attributes':{'POSITION':2},'indices':3},{'attributes':{'POSITION':2},'indices':3}");
    file.AddAccessor<std::uint8_t>("SCALAR", {0, 1, 2});
    file.AddAccessor<std::uint8_t>("SCALAR", {2, 3, 4});
    const std::vector<PartData> parts = file.Load().Parts;
    ASSERT_EQ(parts.size(), 5U);
    EXPECT_EQ(parts[0].Vertices, parts[1].Vertices);
    EXPECT_NE(parts[0].Indices, parts[1].Indices);
    EXPECT_NE(parts[0].Vertices, parts[2].Vertices);
    EXPECT_EQ(parts[0].Indices, parts[2].Indices);
    EXPECT_NE(parts[0].Vertices, parts[3].Vertices);
    EXPECT_EQ(parts[3].Vertices, parts[4].Vertices);
}

TEST(GltfPrimitive, TrianglesWithoutNormalsAreFlatAndLoseTheirTangents) {
    GltfFile file = MakeFive("{'attributes':{'POSITION':2,'TANGENT':4},'indices':3}");
    file.AddAccessor<std::uint16_t>("SCALAR", {0, 1, 2, 0, 4, 1});
    file.AddFloats("VEC4", std::vector<float>(20, 1));
    const ModelData model = file.Load({.Strict = true});
    EXPECT_EQ(GetCodes(model), "normals-generated");
    EXPECT_EQ(GetValue(model, Usage::Normal, GetIndices(model).at(0)), Vector4(0, 0, 1, 1));
    EXPECT_EQ(GetValue(model, Usage::Normal, GetIndices(model).at(3)), Vector4(0, 1, 0, 1));
    EXPECT_EQ(GetVertices(model).Find(Usage::Tangent), nullptr);
}

TEST(GltfPrimitive, AStripWithoutNormalsKeepsItsFacing) {
    const ModelData model = MakeFive("{'attributes':{'POSITION':2},'mode':5}").Load();
    EXPECT_EQ(model.Parts.at(0).PrimitiveCount, 3U);
    EXPECT_EQ(GetValue(model, Usage::Normal, GetIndices(model).at(3)), Vector4(0, 0, 1, 1));
}

TEST(GltfPrimitive, OneWithNothingToDrawIsLeftOut) {
    GltfFile file =
        MakeFive("{'attributes':{'NORMAL':1}},{'attributes':{'POSITION':3}},{'attributes':{'POSITION':0,'NORMAL':1}}");
    file.AddFloats("VEC3", {5, 5, 5});
    const ModelData model = file.Load();
    EXPECT_EQ(model.Meshes.at(0).PartCount, 1U);
    EXPECT_EQ(model.VertexSets.size(), 1U);
    EXPECT_EQ(GetCodes(model), "primitive-without-positions primitive-empty");
}

TEST(GltfVertices, BoundsComeFromThePositionsAndNotFromTheFile) {
    const ModelData model =
        WithPositions("'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[5,5,5],'max':[6,6,6]").Load();
    EXPECT_EQ(GetVertices(model).Bounds.Min, Vector3(0, 0, 0));
    EXPECT_EQ(GetVertices(model).Bounds.Max, Vector3(1, 1, 0));
}

TEST(GltfVertices, APositionThatIsNotFiniteIsRefused) {
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
        GltfFile file = MakeFive("{'attributes':{'POSITION':3}}");
        file.AddFloats("VEC3", {0, 0, 0, 1, bad, 0, 0, 1, 0});
        EXPECT_TRUE(IsRefused(file, "not-finite", "meshes[0].primitives[0]"));
    }
}

TEST(GltfVertices, IntegerColoursAreNormalisedEvenUnmarked) {
    GltfFile file = GltfFile::Triangle("'COLOR_0':2");
    file.AddAccessor("VEC4", std::vector<std::uint16_t>(12, 65535));
    const ModelData model = file.Load();
    EXPECT_EQ(GetValue(model, Usage::Color, 0), Vector4(1, 1, 1, 1));
    EXPECT_EQ(GetCodes(model), "attribute-not-normalized");
}

TEST(GltfVertices, SpareDataIsDroppedAndMissingDataRefused) {
    GltfFile file = GltfFile::Triangle("'TEXCOORD_0':0,'TANGENT':0,'COLOR_1':0,'_ID':0");
    const ModelData model = file.Load();
    EXPECT_EQ(GetCodes(model), "attribute-repaired attribute-repaired attribute-ignored attribute-ignored");
    EXPECT_EQ(GetVertices(model).Attributes.size(), 3U);
    EXPECT_EQ(GetValue(model, Usage::TextureCoordinate, 2), Vector4(0, 1, 0, 1));

    EXPECT_EQ(GetCodes(MakeFive("{'attributes':{'POSITION':0,'NORMAL':2}}").Load()), "attribute-repaired");
    EXPECT_TRUE(IsRefused(MakeFive("{'attributes':{'POSITION':2,'NORMAL':1}}"), "accessor-mismatch",
                          "NORMAL has 3 values for 5"));
}

TEST(GltfMorph, ANodesWeightsReplaceItsMeshs) {
    GltfFile file = GltfFile::Triangle();
    file.Set("meshes", {"{'weights':[0.5,0.25],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},"
                        "'targets':[{'POSITION':1},{'NORMAL':0}]}]}"});
    file.Set("nodes", {"{'mesh':0,'children':[1]}", "{'mesh':0,'weights':[1,0]}"});
    const ModelData model = file.Load({.Strict = true});
    EXPECT_EQ(model.Meshes.at(0).MorphWeights, (std::vector{0.5F, 0.25F}));
    EXPECT_EQ(model.Meshes.at(1).MorphWeights, (std::vector{1.0F, 0.0F}));
    const std::vector<MorphTargetData>& targets = GetVertices(model).MorphTargets;
    EXPECT_EQ(targets.at(0).Positions[1], Vector3(0, 0, 1));
    EXPECT_TRUE(targets.at(1).Positions.empty());
    EXPECT_EQ(targets.at(1).Normals[1], Vector3(1, 0, 0));
}

TEST(GltfMorph, UnevenCountsArePadded) {
    GltfFile file = GltfFile::Triangle();
    file.Set("meshes",
             {"{'weights':[1],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'targets':[{'POSITION':1}]},"
              "{'attributes':{'POSITION':0,'NORMAL':1},'targets':[{'POSITION':1},{'COLOR_0':1}]}]}"});
    const ModelData model = file.Load();
    EXPECT_EQ(model.Meshes.at(0).MorphWeights, (std::vector{1.0F, 0.0F}));
    EXPECT_EQ(GetVertices(model).MorphTargets.size(), 2U);
    EXPECT_EQ(GetCodes(model), "morph-count-differs morph-attribute-dropped morph-count-differs");
}

}  // namespace
}  // namespace maquette::test
