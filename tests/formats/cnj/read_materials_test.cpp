// Effects, lights, variants, cameras and the import report.

#include <fmt/core.h>

#include "formats/cnj/cnj_files.hpp"

namespace maquette::test {
namespace {

StockMaterial GetFirstStock(const ModelData& model) {
    return model.Materials.at(0).Stock.value_or(StockMaterial{.Alpha = -1});
}

TEST(CnjMaterials, EveryPbrKeyReachesItsField) {
    CnjFiles files;
    const std::pair<PbrMap, const char*> slots[] = {{PbrMap::BaseColor, "texture"},
                                                    {PbrMap::Normal, "normalMap"},
                                                    {PbrMap::MetallicRoughness, "metallicRoughnessMap"},
                                                    {PbrMap::Emissive, "emissiveMap"},
                                                    {PbrMap::Occlusion, "occlusionMap"},
                                                    {PbrMap::Specular, "specularMap"},
                                                    {PbrMap::SpecularColor, "specularColorMap"}};
    std::string members =
        "'effect':'PbrEffect','alpha':0.5,'diffuseColor':[0.1,0.2,0.3],'metallicFactor':0.4,'roughnessFactor':0.6,"
        "'specularFactor':0.7,'normalScale':2,'occlusionStrength':0.8,'emissiveFactor':[1,0,1],'ior':1.25,"
        "'specularColorFactor':[0,1,0],'alphaMode':'MASK','alphaCutoff':0.9,'doubleSided':true,"
        "'textureCoordinateSets':[0,0,0,1,0],'specularTextureCoordinateSets':[0,1],'sampler3Filter':1,"
        "'sampler6AddressU':1,'sampler6AddressV':2,'sampler7Filter':99,'specularTextureTransforms':[0,0,1,1,0,6,7,8,9,"
        "10],"
        "'textureTransforms':[0,0,1,1,0,0,0,1,1,0,0,0,1,1,0,1,2,3,4,5,0,0,1,1,0]";
    for (const auto& [map, key] : slots) {
        files.Add(fmt::format("{}.png", key), key);
        members += fmt::format(",'{0}':'{0}'", key);
    }
    const ModelData model = files.Load(CnjFiles::Entry(members, 60));
    const MaterialData& material = model.Materials[0];
    EXPECT_FALSE(material.Stock);
    EXPECT_TRUE(material.Pbr == (PbrMaterial{.BaseColor = {0.1F, 0.2F, 0.3F, 0.5F},
                                             .Metallic = 0.4F,
                                             .Roughness = 0.6F,
                                             .NormalScale = 2,
                                             .OcclusionStrength = 0.8F,
                                             .Emissive = {1, 0, 1},
                                             .AlphaMode = AlphaMode::Mask,
                                             .AlphaCutoff = 0.9F,
                                             .DoubleSided = true,
                                             .Ior = 1.25F,
                                             .Specular = 0.7F,
                                             .SpecularColor = {0, 1, 0}}));
    for (const auto& [map, key] : slots)
        EXPECT_EQ(model.Images.at(static_cast<std::size_t>(material.GetMap(map).Image)).Name,
                  fmt::format("{}.png", key));
    EXPECT_TRUE(
        material.GetMap(PbrMap::Emissive) ==
        (MapData{
            .Image = 3, .TextureCoordinate = 1, .Filter = TextureFilter::Point, .Transform = {{1, 2}, 5, {3, 4}}}));
    EXPECT_TRUE(material.GetMap(PbrMap::SpecularColor) == (MapData{.Image = 6,
                                                                   .TextureCoordinate = 1,
                                                                   .AddressU = TextureAddressMode::Clamp,
                                                                   .AddressV = TextureAddressMode::Mirror,
                                                                   .Transform = {{6, 7}, 10, {8, 9}}}));
}

TEST(CnjMaterials, ValuesOutOfRangeAreRefusedByTheirKey) {
    for (const std::string member :
         {"'sampler0Filter':9", "'sampler6AddressV':3", "'sampler1AddressU':-1", "'textureCoordinateSets':[0,0,0,0,2]",
          "'specularTextureCoordinateSets':[0]", "'textureTransforms':[1]", "'diffuseColor':[1,1]", "'unlit':1"}) {
        EXPECT_EQ(CnjFiles().Refuse(CnjFiles::Entry(member)),
                  "property-invalid at meshes[0]." + member.substr(1, member.find(':') - 2));
    }
    EXPECT_EQ(CnjFiles().Refuse(CnjFiles::Entry("'effect':'PbrEffect','roughnessFactor':2")),
              "material-repaired at meshes[0]");
    EXPECT_EQ(CnjFiles().Refuse(CnjFiles::Entry("'effect':'SkinnedEffect','vertexColorEnabled':true", 56)),
              "vertex-colors-undrawn at meshes[0]");
    EXPECT_EQ(CnjFiles().Refuse(CnjFiles::Entry("'texture':'gone'")), "image-missing at meshes[0]");
}

TEST(CnjMaterials, PbrHasVertexColoursOnlyOnRequestAndAlwaysNormals) {
    const auto has = [](std::string_view members, VertexElementUsage usage) {
        return CnjFiles().Load(CnjFiles::Entry(members, 16)).VertexSets[0].Find(usage) != nullptr;
    };
    EXPECT_FALSE(has("'effect':'PbrEffect'", VertexElementUsage::Color));
    EXPECT_TRUE(has("'effect':'PbrEffect','vertexColorEnabled':true", VertexElementUsage::Color));
    EXPECT_TRUE(has("'effect':'PbrEffect'", VertexElementUsage::Normal));
    EXPECT_FALSE(has("'effect':'PbrEffect','unlit':true", VertexElementUsage::Normal));
}

TEST(CnjMaterials, StockEffectsAreLitByVersionAndTintedOnlyWhenUnlit) {
    CnjFiles files;
    const std::string red = CnjFiles::Entry("'diffuseColor':[1,0,0]");
    files.AddJson("old.cnj", "{'cnjVersion':1,'type':'Model','meshes':[" + red + "]}");
    EXPECT_TRUE(GetFirstStock(LoadModelData(files, "old.cnj")) == StockMaterial());
    EXPECT_TRUE(GetFirstStock(files.Load(red)) == StockMaterial{.Lighting = StockLighting::Default});
    EXPECT_TRUE(GetFirstStock(files.Load(CnjFiles::Entry("'unlit':true,'diffuseColor':[1,0,0],'alpha':0.5"))) ==
                (StockMaterial{.DiffuseColor = {1, 0, 0}, .Alpha = 0.5F, .Lighting = StockLighting::Unlit}));

    const ModelData lit =
        files.Load(red, fmt::format("'lights':[{0},{0},{0},{0}]", "{'direction':[0,-1,0],'diffuseColor':[1,1,0]}"), {});
    EXPECT_TRUE(GetFirstStock(lit) ==
                (StockMaterial{.Lighting = StockLighting::Stored, .Lights = {3, {{0, -1, 0}, {1, 1, 0}}}}));
    ASSERT_EQ(lit.Lights.size(), 3U);
    EXPECT_TRUE(lit.Lights[0].Light == (Light{.Direction = {0, -1, 0}, .Color = {1, 1, 0}}));
    EXPECT_EQ(lit.Report[0].Code, "light-dropped");
}

TEST(CnjMaterials, DualTextureHasTwoLayersAndTheirSamplers) {
    CnjFiles files;
    files.Add("light.png", "light");
    const ModelData model = files.Load(
        CnjFiles::Entry("'effect':'DualTextureEffect','texture':'t','texture2':'light','sampler0AddressU':1", 28));
    EXPECT_EQ(GetFirstStock(model).Kind, StockEffectKind::DualTexture);
    EXPECT_EQ(GetFirstStock(model).SecondMap.Image, 1);
    EXPECT_TRUE(GetFirstStock(model).HasSamplers);
    EXPECT_EQ(model.Materials[0].GetMap(PbrMap::BaseColor).AddressU, TextureAddressMode::Clamp);
    EXPECT_EQ(model.VertexSets[0].Find(VertexElementUsage::TextureCoordinate, 1)->Get(0), Vector4(2, 3, 0, 1));
}

TEST(CnjEffects, AStockEffectDocumentIsSharedByItsParts) {
    CnjFiles files;
    files.AddJson(
        "fx/shiny.cnj",
        "{'environmentMap':'t','texture2':'unused','diffuseColor':[1,0,0],'emissiveColor':[0,1,0],'alpha':0.5,"
        "'specularColor':[0,0,1],'specularPower':4,'vertexColorEnabled':true,'alphaFunction':'LessEqual',"
        "'referenceAlpha':128,'environmentMapAmount':0.25,'environmentMapSpecular':[1,1,0],'fresnelFactor':2,"
        "'weightsPerVertex':2,'cnjVersion':1,'type':'EnvironmentMapEffect'}");
    const std::string entry = CnjFiles::Entry("'effect':'fx/shiny'");
    const ModelData model = files.Load(entry + "," + entry);
    EXPECT_EQ(model.Materials.size(), 1U);
    EXPECT_TRUE(GetFirstStock(model) == (StockMaterial{StockEffectKind::EnvironmentMap,
                                                       {1, 0, 0},
                                                       {0, 1, 0},
                                                       {0, 0, 1},
                                                       4,
                                                       0.5F,
                                                       true,
                                                       2,
                                                       CompareFunction::LessEqual,
                                                       128,
                                                       0.25F,
                                                       {1, 1, 0},
                                                       2,
                                                       {.Image = 0},
                                                       false,
                                                       StockLighting::Default}));
}

TEST(CnjEffects, AnEntryAddsItsLightingSidesAndSamplersToAnEffectDocument) {
    CnjFiles files;
    files.AddJson("red.cnj", "{'cnjVersion':1,'type':'BasicEffect','diffuseColor':[1,0,0],'texture':'t'}");
    const ModelData model =
        files.Load(CnjFiles::Entry("'effect':'red','unlit':true,'doubleSided':true,'sampler0AddressU':1") + "," +
                   CnjFiles::Entry("'effect':'red'"));
    ASSERT_EQ(model.Materials.size(), 2U);
    EXPECT_EQ(GetFirstStock(model).DiffuseColor, Vector3(1, 0, 0));
    EXPECT_EQ(GetFirstStock(model).Lighting, StockLighting::Unlit);
    EXPECT_TRUE(model.Materials[0].Pbr.DoubleSided);
    EXPECT_EQ(model.Materials[0].GetMap(PbrMap::BaseColor).AddressU, TextureAddressMode::Clamp);
    EXPECT_FALSE(model.Materials[1].Pbr.DoubleSided);
}

TEST(CnjEffects, AnyOtherEffectGetsAStandInAndAWarning) {
    CnjFiles files;
    files.AddJson("glsl.cnj", "{'cnjVersion':1,'type':'Effect','vertex':'a.vert','fragment':'a.frag'}");
    files.AddJson("broken.cnj", "{'cnjVersion':1,'type':'AlphaTestEffect','alphaFunction':'Sometimes'}");
    for (const std::string name : {"glsl", "gone", "broken", "../outside"}) {
        const ModelData model =
            files.Load(CnjFiles::Entry("'texture':'t','effect':'" + name + "'", 52), "'skeleton':'skeleton.bin'", {});
        EXPECT_EQ(model.Materials[0].CustomEffect, name[0] == '.' ? "" : name);
        EXPECT_EQ(GetFirstStock(model).Kind, StockEffectKind::Skinned);
        EXPECT_EQ(model.Materials[0].GetMap(PbrMap::BaseColor).Image, 0);
        EXPECT_EQ(model.Meshes[0].Skin, 0);
        ASSERT_EQ(model.Report.size(), 1U);
        EXPECT_EQ(model.Report[0].Code, "custom-effect");
    }
}

constexpr std::string_view TwoVariants = "'materialVariantNames':['day','night']";

TEST(CnjVariants, AStateGivesItsOwnerAMaterialAndVertices) {
    const ModelData model =
        CnjFiles().Load("{}," + CnjFiles::Entry() + "," +
                            CnjFiles::Entry("'variantOf':1,'materialVariant':1,'effect':'PbrEffect'", 48) + "," +
                            CnjFiles::Entry("'variantOf':1,'materialVariant':0,'unlit':true"),
                        TwoVariants, {});
    EXPECT_EQ(model.Parts.size(), 1U);
    EXPECT_EQ(model.Bones.size(), 2U);
    EXPECT_TRUE(model.Variants == (std::vector<VariantData>{{"day", {{0, 2, -1}}}, {"night", {{0, 1, 1}}}}));
}

TEST(CnjVariants, AStateThatFitsNoOwnerIsRefused) {
    CnjFiles files;
    const auto state = [](int owner, int variant) {
        return "," + CnjFiles::Entry(fmt::format("'variantOf':{},'materialVariant':{}", owner, variant), 48);
    };
    const auto refuse = [&](const std::string& states) {
        return files.Refuse(CnjFiles::Entry() + states, TwoVariants);
    };
    EXPECT_EQ(refuse(state(2, 0) + "," + CnjFiles::Entry()), "invalid-variant at meshes[1].variantOf");
    EXPECT_EQ(refuse(state(0, 0) + state(1, 1)), "invalid-variant at meshes[2].variantOf");
    EXPECT_EQ(refuse(state(0, 0) + state(0, 0)), "invalid-variant at meshes[2]");
    EXPECT_EQ(refuse(state(0, 2)), "index-out-of-range at meshes[1].materialVariant");
    files.Add("v48.bin", PackTriangle(48).Slice(0, 96));
    EXPECT_EQ(refuse(state(0, 0)), "invalid-variant at meshes[1]");
}

TEST(CnjCameras, ACameraWithoutANodeGetsABone) {
    CnjFiles files;
    const std::string placed = "'worldTransform':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1]";
    const ModelData model = files.Load("", fmt::format("'bones':[{{}},{{}}],'cameras':[{{'name':'Eye','sceneNode':1,'"
                                                       "yfov':1,'znear':0.5,'zfar':0,'aspectRatio':0,{0}}},"
                                                       "{{'perspective':false,'xmag':2,'ymag':3,'zfar':9,{0}}}]",
                                                       placed));
    ASSERT_EQ(model.Cameras.size(), 2U);
    EXPECT_EQ(model.Cameras[0].Name, "Eye");
    EXPECT_EQ(model.Cameras[0].Bone, 1);
    EXPECT_FALSE(model.Cameras[0].FarPlane || model.Cameras[0].AspectRatio);
    EXPECT_EQ(model.Cameras[1].Height, 6);
    EXPECT_EQ(model.Bones.at(static_cast<std::size_t>(model.Cameras[1].Bone)).Translation, Vector3(0, 0, 5));
    EXPECT_EQ(files.Refuse("", "'cameras':[{'yfov':1}]"), "property-missing at cameras[0]");
    EXPECT_EQ(files.Refuse("", "'cameras':[{" + placed + "}]"), "camera-dropped at cameras[0]");
    EXPECT_EQ(files.Refuse("", "'cameras':[{'sceneNode':1," + placed + "}]"), "index-out-of-range at cameras[0]");
}

TEST(CnjImportReport, ItIsRelayedAndKeptAsATag) {
    const ModelData model = CnjFiles().Load(
        "",
        "'gltfImportReport':{'nodeCount':4.0,'diagnostics':[{'severity':'Information','kind':'GeneratedData'},"
        "{'code':'lost','subject':'Fox','message':'a\\nb','severity':'Warning','kind':'DroppedData','count':2,'details'"
        ":['x']}]}",
        {});
    ASSERT_EQ(model.Report.size(), 2U);
    EXPECT_EQ(model.Report[0].Code, "import-note");
    EXPECT_TRUE(model.Report[1] == (Diagnostic{Severity::Warning, "import-warning", "gltfImportReport.diagnostics[1]",
                                               "the converter reported lost for Fox: a b"}));
    EXPECT_EQ(model.Tags["gltfImportReport"]["nodeCount"].GetNumber(), 4);
}

TEST(CnjImportReport, AValueOfTheWrongTypeIsRefused) {
    for (const std::string report :
         {"[]", "{'clipCount':-1}", "{'skinCount':1.5}", "{'nodeCount':'1'}", "{'diagnostics':[1]}"}) {
        EXPECT_EQ(CnjFiles().Refuse("", "'gltfImportReport':" + report), "property-invalid at gltfImportReport")
            << report;
    }
    for (const std::string member :
         {"'severity':null", "'kind':'Odd'", "'code':1", "'count':0.5", "'worstMagnitude':-1", "'details':[1]"}) {
        EXPECT_EQ(
            CnjFiles().Refuse(
                "", "'gltfImportReport':{'diagnostics':[{'severity':'Warning','kind':'Information'," + member + "}]}"),
            "property-invalid at gltfImportReport.diagnostics[0]")
            << member;
    }
}

}  // namespace
}  // namespace maquette::test
