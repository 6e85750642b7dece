// Scene choice, instances, visibility, variants, extras, the unit scale and the counts.

#include <limits>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Floats = std::vector<float>;

constexpr float Broken = std::numeric_limits<float>::quiet_NaN();

/// Scene 0, "Empty", has only a camera. Scene 1, "2", and scene 2 each place the triangle.
GltfFile MakeThreeScenes() {
    GltfFile file = GltfFile::Triangle();
    file.Add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.Set("nodes", {"{'camera':0}", "{'children':[2]}", "{'mesh':0}", "{'mesh':0}"});
    file.Set("scenes",
             {"{'name':'Empty','nodes':[0]}", "{'name':'2','nodes':[1],'extras':{'level':4}}", "{'nodes':[3]}"});
    return file;
}

TEST(GltfScene, IsChosenByNameElseByIndex) {
    const ModelData named = MakeThreeScenes().Load({.Strict = true, .Scene = "2"});
    EXPECT_EQ(named.SceneNames, (std::vector<std::string>{"Empty", "2", ""}));
    EXPECT_EQ(named.Scene, 1);
    EXPECT_EQ(named.Bones.at(2).SourceNode, 2);
    EXPECT_EQ(named.Bones[0].Tags["level"], TagValue(4));
    EXPECT_TRUE(named.Tags.IsNull());
    EXPECT_TRUE(named.Cameras.empty());
    ASSERT_EQ(GetCodes(named), "not-placed nodes-left-out");
    EXPECT_EQ(named.Report[0].Subject, "cameras[0]");
    EXPECT_TRUE(named.Report[1].Message.starts_with("2 of the file's 4 nodes"));
    EXPECT_EQ(MakeThreeScenes().Load({.Scene = "1"}).Scene, 1);
}

TEST(GltfScene, ABadChoiceListsTheScenes) {
    for (const char* choice : {"3", "-1", "1x", "empty", "99999999999999999999999"}) {
        EXPECT_TRUE(IsRefused(MakeThreeScenes(), "scene-not-found", "0 \"Empty\", 1 \"2\", 2", {.Scene = choice}));
    }
    GltfFile file = GltfFile::Triangle();
    file.Set("scenes", {});
    EXPECT_EQ(file.Load().Scene, -1);
    EXPECT_TRUE(IsRefused(file, "scene-not-found", "has none", {.Scene = "0"}));
}

TEST(GltfScene, AnEmptyDefaultNamesASceneThatHasMeshes) {
    const ModelData model = MakeThreeScenes().Load();
    EXPECT_TRUE(model.Meshes.empty());
    ASSERT_EQ(GetCodes(model), "scene-empty nodes-left-out");
    EXPECT_NE(model.Report[0].Message.find("scene 1"), std::string::npos);
    EXPECT_EQ(GetCodes(MakeThreeScenes().Load({.Scene = "Empty"})), "nodes-left-out");
}

GltfFile MakeInstanced(std::string_view attributes) {
    GltfFile file = GltfFile::Triangle();
    file.Header += ",'extensionsRequired':['EXT_mesh_gpu_instancing']";
    const std::string node =
        fmt::format("{{'mesh':0,'extensions':{{'EXT_mesh_gpu_instancing':{{'attributes':{{{}}}}}}}}}", attributes);
    file.Set("nodes", {node, node});
    return file;
}

TEST(GltfInstances, QuantisedRotationsAreMadeUnitAndMissingAttributesAreNeutral) {
    GltfFile file = MakeInstanced("'TRANSLATION':0,'ROTATION':2");
    file.AddAccessor<std::int8_t>("VEC4", {0, 0, 0, 127, 0, -128, 0, 0, 64, 64, 64, 64}, "'normalized':true");
    file.Set("scenes", {"{'nodes':[0,1]}"});
    const ModelData model = file.Load({.Strict = true});
    const SharedArray<InstanceData>& instances = model.Meshes.at(0).Instances;
    ASSERT_EQ(instances.size(), 3U);
    EXPECT_EQ(instances[1].Translation, Vector3(1, 0, 0));
    EXPECT_EQ(instances[1].Rotation, Quaternion(0, -1, 0, 0));
    EXPECT_EQ(instances[2].Rotation, Quaternion(0.5F, 0.5F, 0.5F, 0.5F));
    EXPECT_EQ(instances[2].Scale, Vector3(1, 1, 1));
    EXPECT_EQ(model.Meshes.at(1).Instances.data(), instances.data());
    EXPECT_EQ(model.Report.Counts.GpuInstances, 6U);
}

TEST(GltfInstances, TheShortestAttributeCountsAndBrokenInstancesAreLeftOut) {
    GltfFile file = MakeInstanced("'TRANSLATION':0,'SCALE':2,'_ID':1");
    file.AddFloats("VEC3", {1, Broken, 1, 2, 3, 4});
    const ModelData model = file.Load();
    ASSERT_EQ(model.Meshes.at(0).Instances.size(), 1U);
    EXPECT_EQ(model.Meshes[0].Instances[0].Scale, Vector3(2, 3, 4));
    EXPECT_EQ(model.Meshes[0].Instances[0].Translation, Vector3(1, 0, 0));
    EXPECT_EQ(GetCodes(model), "instances-repaired attribute-ignored instances-repaired nodes-left-out");
}

TEST(GltfInstances, OddSetsOfAttributesAreReportedOrRefused) {
    EXPECT_EQ(MakeInstanced("'_ID':0").Load().Meshes.at(0).Instances.size(), 3U);
    const ModelData bare = MakeInstanced("").Load();
    EXPECT_TRUE(bare.Meshes.at(0).Instances.empty());
    EXPECT_NE(bare.Report.Find("instances-dropped"), nullptr);

    GltfFile file = MakeInstanced("'SCALE':2");
    EXPECT_TRUE(IsRefused(file, "index-out-of-range", "nodes[0]"));
    file.Add("accessors", "{'componentType':5126,'count':0,'type':'VEC3'}");
    EXPECT_TRUE(file.Load().Meshes.empty());
    EXPECT_TRUE(IsRefused(MakeInstanced("'ROTATION':0"), "accessor-mismatch", "VEC4"));
    file = MakeInstanced("'SCALE':2");
    file.Add("accessors", "{'componentType':5126,'count':4000000000,'type':'VEC3'}");
    EXPECT_TRUE(IsRefused(file, "limit-exceeded"));
}

TEST(GltfVisibility, ASkinnedMeshFollowsItsOwnNodeAndIsNotInstanced) {
    GltfFile file = GltfFile::Triangle("'JOINTS_0':2,'WEIGHTS_0':3");
    file.AddAccessor("VEC4", std::vector<std::uint8_t>(12));
    file.AddFloats("VEC4", Floats(12, 0.25F));
    file.Header += ",'extensionsRequired':['KHR_node_visibility']";
    file.Add("skins", "{'joints':[0]}");
    file.Set("nodes", {"{'mesh':0,'children':[1],'extensions':{'KHR_node_visibility':{}}}",
                       "{'mesh':0,'skin':0,'extensions':{'KHR_node_visibility':{'visible':false},"
                       "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}"});
    const ModelData model = file.Load();
    EXPECT_TRUE(model.Bones.at(1).Visible);
    EXPECT_FALSE(model.Bones.at(2).Visible);
    EXPECT_EQ(model.Meshes.at(0).VisibilityBone, -1);
    EXPECT_EQ(model.Meshes.at(1).VisibilityBone, 2);
    EXPECT_TRUE(model.Meshes[1].Instances.empty());
    EXPECT_EQ(GetCodes(model), "instances-dropped");
}

/// Two triangles that share an edge, across which TEXCOORD_0 is mirrored. U follows Y in TEXCOORD_1 and TEXCOORD_2.
/// Materials 0 and 1 are plain, 2 to 4 have a normal map on each UV set, and 5 is unlit.
GltfFile MakeVariants(std::string_view mappings, int material = 0, std::string_view normals = "'NORMAL':1,") {
    GltfFile file;
    file.Header +=
        ",'extensionsRequired':['KHR_materials_variants'],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'A'},{'name':'B'},{'name':'C'}]}}";
    file.AddFloats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0});
    file.AddFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    file.AddFloats("VEC2", {0, 0, 1, 0, 0, 1, 1, 0});
    file.AddFloats("VEC2", {0, 0, 0, 1, 1, 0, 0, -1});
    file.AddAccessor<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
    file.Add("images", fmt::format("{{'bufferView':{}}}", file.AddView("\x89PNG\r\n\x1A\n")));
    file.Add("textures", "{'source':0}");
    file.Set("materials", {"{}", "{}", "{'normalTexture':{'index':0}}", "{'normalTexture':{'index':0,'texCoord':1}}",
                           "{'normalTexture':{'index':0,'texCoord':2}}", "{'extensions':{'KHR_materials_unlit':{}}}"});
    file.Add("meshes", fmt::format("{{'primitives':[{{'attributes':{{'POSITION':0,{}'TEXCOORD_0':2,'TEXCOORD_1':3,"
                                   "'TEXCOORD_2':3}},'indices':4,'material':{},'targets':[{{'POSITION':1}}],"
                                   "'extensions':{{'KHR_materials_variants':{{'mappings':[{}]}}}}}}]}}",
                                   normals, material, mappings));
    file.Add("nodes", "{'mesh':0}");
    file.Add("scenes", "{'nodes':[0]}");
    return file;
}

TEST(GltfVariants, EachListsThePartsThatItMaps) {
    const ModelData model = MakeVariants("{'material':1,'variants':[2,0]}").Load({.Strict = true});
    EXPECT_EQ(model.Variants, (std::vector<VariantData>{{"A", {{0, 1}}}, {"B", {}}, {"C", {{0, 1}}}}));
    EXPECT_EQ(model.VertexSets.size(), 1U);
}

TEST(GltfVariants, APartGetsTheNormalsAndTangentsThatOnlyAVariantNeeds) {
    const ModelData model = MakeVariants("{'material':2,'variants':[1]}", 5, "").Load({.Strict = true});
    EXPECT_EQ(model.Variants.at(1).Parts, (std::vector<VariantPart>{{0, 2}}));
    EXPECT_EQ(GetValue(model, Usage::Normal, 0), Vector4(0, 0, 1, 1));
    EXPECT_EQ(GetValue(model, Usage::Tangent, 1).X, 1);
}

TEST(GltfVariants, MaterialsWithOtherUvSetsGetVerticesOfTheirOwn) {
    const ModelData model =
        MakeVariants("{'material':3,'variants':[0]},{'material':4,'variants':[1]},{'material':1,'variants':[2]}", 2)
            .Load({.Strict = true});
    const auto get = [&](std::size_t variant, Usage usage, std::uint32_t vertex) {
        const VertexData& set =
            model.VertexSets.at(static_cast<std::size_t>(model.Variants.at(variant).Parts.at(0).Vertices));
        EXPECT_EQ(set.Find(Usage::Position)->Data.data(), GetVertices(model).Find(Usage::Position)->Data.data());
        EXPECT_EQ(set.Attributes.size(), 5U);
        return set.Find(usage)->Get(vertex);
    };
    ASSERT_EQ(GetVertices(model).Count, 6U);
    for (std::size_t corner = 0; corner < 6; ++corner) {
        const std::uint32_t vertex = GetIndices(model).at(corner);
        EXPECT_NEAR(GetValue(model, Usage::Tangent, vertex).X, corner < 3 ? 1 : -1, 1e-6);
        EXPECT_NEAR(get(0, Usage::Tangent, vertex).Y, 1, 1e-6);
        EXPECT_NEAR(get(1, Usage::Tangent, vertex).Y, 1, 1e-6);
    }
    EXPECT_EQ(get(0, Usage::TextureCoordinate, 1), Vector4(1, 0, 0, 1));
    EXPECT_EQ(get(1, Usage::TextureCoordinate, 1), Vector4(0, 1, 0, 1));
    EXPECT_EQ(model.Variants.at(2).Parts.at(0).Vertices, -1);
}

TEST(GltfVariants, TheFirstOfTwoMappingsWinsAndABadIndexIsRefused) {
    const ModelData model = MakeVariants("{'material':1,'variants':[0]},{'material':5,'variants':[0]}").Load();
    EXPECT_EQ(model.Variants.at(0).Parts, (std::vector<VariantPart>{{0, 1}}));
    EXPECT_NE(model.Report.Find("variant-repaired"), nullptr);
    EXPECT_TRUE(IsRefused(MakeVariants("{'material':6,'variants':[0]}"), "index-out-of-range", "material 6"));
    EXPECT_TRUE(IsRefused(MakeVariants("{'material':1,'variants':[3]}"), "index-out-of-range", "variant 3"));
}

TEST(GltfVertices, ANaNRefusesOnlyAPrimitiveThatDrawsIt) {
    for (const std::string_view normals : {"", ",'NORMAL':3"}) {
        GltfFile file = GltfFile::Triangle();
        file.AddFloats("VEC3", {Broken, 0, 0, 1, 1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 1});
        file.AddFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, Broken, 0});
        file.AddAccessor<std::uint8_t>("SCALAR", {1, 2, 3});
        file.AddAccessor<std::uint8_t>("SCALAR", {1, 2, 0});
        file.AddAccessor<std::uint8_t>("SCALAR", {1, 2, 4});
        const auto primitive = [&](int indices) {
            return fmt::format("{{'attributes':{{'POSITION':2{}}},'indices':{},'targets':[{{'POSITION':3}}]}}", normals,
                               indices);
        };
        file.Set("meshes", {fmt::format("{{'primitives':[{0},{0}]}}", primitive(4))});
        const ModelData model = file.Load();
        EXPECT_EQ(GetVertices(model).Bounds, BoundingBox({1, 1, 1}, {2, 2, 1}));
        EXPECT_EQ(model.VertexSets.size(), 1U);
        EXPECT_EQ(model.Report[0].Code, "vertices-repaired");
        for (const int indices : {5, 6}) {
            file.Set("meshes", {fmt::format("{{'primitives':[{},{}]}}", primitive(4), primitive(indices))});
            EXPECT_TRUE(IsRefused(file, "not-finite", "primitives[1]"));
        }
    }
}

TagValue LoadExtras(std::string_view json) {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {fmt::format("{{'extras':{},'mesh':0}}", json)});
    const ModelData model = file.Load({.Strict = true});
    EXPECT_EQ(model.Meshes.size(), 1U);
    return model.Bones.at(1).Tags;
}

TEST(GltfExtras, ArriveOnBonesMeshesPartsAndMaterials) {
    GltfFile file = GltfFile::Triangle();
    file.Add("materials", "{'extras':'steel'}");
    const std::string attributes = "'attributes':{'POSITION':0},'material':0";
    file.Set("meshes",
             {fmt::format("{{'extras':[1,2.5,3],'primitives':[{{{0},'extras':true}},{{{0}}}]}}", attributes)});
    file.Set("nodes", {"{'mesh':0,'extras':{'b':{'c':-7},'a':null}}"});
    const ModelData model = file.Load({.Strict = true});
    EXPECT_TRUE(model.Bones.at(0).Tags.IsNull());
    EXPECT_EQ(model.Bones.at(1).Tags, TagValue::FromTags({{"b", TagValue::FromTags({{"c", -7}})}, {"a", {}}}));
    EXPECT_EQ(model.Meshes.at(0).Tags.GetVector3(), Vector3(1, 2.5F, 3));
    EXPECT_EQ(model.Parts.at(0).Tags, TagValue(true));
    EXPECT_TRUE(model.Parts.at(1).Tags.IsNull());
    EXPECT_EQ(model.Materials.at(0).Tags, TagValue("steel"));
}

TEST(GltfExtras, OddOnesAreKeptAsNearlyAsTheyCanBe) {
    EXPECT_TRUE(LoadExtras("null").IsNull());
    EXPECT_EQ(LoadExtras("[null,false ,9007199254740993,1e30,18446744073709551616,1e-999,1e999,NaN]"),
              TagValue::FromList({{}, false, std::int64_t{9007199254740993}, 1e30, 0x1p64, 0.0, "1e999", "NaN"}));
    EXPECT_EQ(LoadExtras(R"({'\u00e9':'a\nb','C:\q':'C:\my' ,'':1,'':2})"),
              TagValue::FromTags({{"\xC3\xA9", "a\nb"}, {"C:\\q", "C:\\my"}, {"", 2}}));
    EXPECT_EQ(LoadExtras("{'uri':'data:text/plain;base64,aGk='}")["uri"], TagValue("data:text/plain;base64,aGk="));
    EXPECT_EQ(LoadExtras(std::string(250, '[') + std::string(250, ']')).GetList().size(), 1U);

    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {"{'extras':" + std::string(9999, '[') + std::string(9999, ']') + "}"});
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "MaxNesting"));
    file.Set("nodes", {"{'extras':[1,,2]}"});
    EXPECT_TRUE(IsRefused(file, "json-invalid"));
}

TEST(GltfExtras, TargetNamesComeFromTheMeshElseAPrimitive) {
    const auto load = [](std::string_view onMesh, std::string_view onPrimitive) {
        GltfFile file = GltfFile::Triangle();
        file.Set("meshes", {fmt::format("{{'extras':{{'targetNames':{}}},'primitives':[{{'extras':{{'targetNames':{}}},"
                                        "'attributes':{{'POSITION':0,'NORMAL':1}},'targets':[{{}},{{}}]}}]}}",
                                        onMesh, onPrimitive)});
        return file.Load({.Strict = true});
    };
    using Names = std::vector<std::string>;
    EXPECT_EQ(load("['a','b']", "['c','d']").Meshes.at(0).MorphTargetNames, (Names{"a", "b"}));
    EXPECT_EQ(load("3", "['c','d']").Meshes.at(0).MorphTargetNames, (Names{"c", "d"}));
    EXPECT_EQ(load("[]", "null").Meshes.at(0).MorphTargetNames, Names{});
    const ModelData spare = load("[1,'b','c']", "[]");
    EXPECT_EQ(spare.Meshes.at(0).MorphTargetNames, (Names{"", "b"}));
    EXPECT_EQ(GetCodes(spare), "morph-names-differ");
}

TEST(LoadOptions, TheUnitScaleMultipliesLengthsOrRefusesTheLoad) {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", {"{'mesh':0,'translation':[8,0,0]}"});
    const ModelData model = file.Load({.Strict = true, .UnitScale = 0.25F});
    EXPECT_EQ(model.Bones.at(1).Translation, Vector3(2, 0, 0));
    EXPECT_EQ(GetValue(model, Usage::Position, 1), Vector4(0.25F, 0, 0, 1));
    for (const float scale : {0.0F, -1.0F, Broken, 1e38F}) {
        EXPECT_TRUE(IsRefused(file, "unit-scale-invalid", "", {.UnitScale = scale})) << scale;
    }
    EXPECT_TRUE(IsRefused(file, "limit-exceeded", "", {.Limits = {.MaxExpandedBytes = 20}, .UnitScale = 2}));
}

TEST(LoadReport, CountsWhatWasBuilt) {
    GltfFile file = GltfFile::Triangle();
    file.Add("meshes", "{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}}]}");
    file.Add("cameras", "{'type':'perspective','perspective':{'yfov':1,'znear':1}}");
    file.Add("animations", "{}");
    file.Set("nodes",
             {"{'mesh':0,'children':[1,3]}", "{'mesh':0,'children':[2]}", "{'mesh':1}", "{'mesh':0,'camera':0}"});
    EXPECT_EQ(file.Load().Report.Counts, (SceneCounts{.Nodes = 5,
                                                      .MaxNodeDepth = 3,
                                                      .MeshPlacements = 4,
                                                      .DistinctMeshes = 2,
                                                      .SharedMeshes = 1,
                                                      .Parts = 3,
                                                      .Materials = 1,
                                                      .Clips = 1,
                                                      .Cameras = 1}));
}

}  // namespace
}  // namespace maquette::test
