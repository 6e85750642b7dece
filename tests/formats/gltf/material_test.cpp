// Materials, samplers, images, UV sets, cameras and lights.

#include <algorithm>
#include <tuple>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;

/// Accessor 2 has UVs in which U runs along +X, and accessor 3 along +Y.
GltfFile MakeTextured(std::string_view attributes, std::string material, std::string sampler = "{}") {
    GltfFile file = GltfFile::Triangle(attributes, "'material':0");
    file.AddFloats("VEC2", {0, 1, 1, 1, 0, 0});
    file.AddFloats("VEC2", {0, 0, 0, 1, 1, 0});
    file.Add("images", fmt::format("{{'bufferView':{},'mimeType':'image/png'}}", file.AddView("\x89PNG\r\n\x1A\n")));
    file.Add("samplers", std::move(sampler));
    file.Add("textures", "{'source':0,'sampler':0}");
    file.Add("materials", std::move(material));
    return file;
}

MapData ReadSampler(std::string sampler) {
    return MakeTextured("'TEXCOORD_0':2", "{'emissiveTexture':{'index':0}}", std::move(sampler))
        .Load()
        .Materials.at(0)
        .GetMap(PbrMap::Emissive);
}

TEST(GltfMaterial, EveryFactorAndMapIsRead) {
    const ModelData model = MakeTextured("'TEXCOORD_0':2,'TEXCOORD_1':3",
                                         "{'name':'Paint','pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,1,0.75],'"
                                         "metallicFactor':0,'roughnessFactor':0.5,"
                                         "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}},'"
                                         "normalTexture':{'index':0,'scale':2},"
                                         "'occlusionTexture':{'index':0,'texCoord':1,'strength':0.25},'emissiveTexture'"
                                         ":{'index':0},'emissiveFactor':[1,2,3],"
                                         "'alphaMode':'MASK','alphaCutoff':0.125,'doubleSided':true}")
                                .Load({.Strict = true});
    ASSERT_EQ(model.Materials.size(), 1U);
    const MaterialData& material = model.Materials[0];
    const PbrMaterial& pbr = material.Pbr;
    EXPECT_EQ(material.Name, "Paint");
    EXPECT_EQ(pbr.BaseColor, Vector4(0.5F, 0.25F, 1, 0.75F));
    EXPECT_EQ(Vector4(pbr.Metallic, pbr.Roughness, pbr.NormalScale, pbr.OcclusionStrength), Vector4(0, 0.5F, 2, 0.25F));
    EXPECT_EQ(pbr.Emissive, Vector3(1, 2, 3));
    EXPECT_EQ(pbr.AlphaMode, AlphaMode::Mask);
    EXPECT_EQ(pbr.AlphaCutoff, 0.125F);
    EXPECT_TRUE(pbr.DoubleSided);
    for (const MapData& map : material.Maps) {
        EXPECT_EQ(map.Image, &map <= &material.GetMap(PbrMap::Emissive) ? 0 : -1);
        EXPECT_EQ(map.TextureCoordinate, &map == &material.GetMap(PbrMap::Occlusion) ? 1 : 0);
    }
    EXPECT_EQ(model.Images.at(0).Encoded.size(), 8U);
}

TEST(GltfMaterial, TheDefaultIsAppendedForAPrimitiveWithout) {
    for (const char* members : {"", "'material':-1"}) {
        GltfFile file = GltfFile::Triangle("", members);
        file.Add("materials", "{'alphaMode':'BLEND'}");
        const ModelData model = file.Load();
        EXPECT_EQ(model.Parts.at(0).Material, 1);
        EXPECT_EQ(model.Materials.at(0).Pbr.AlphaMode, AlphaMode::Blend);
        EXPECT_EQ(model.Materials.at(1).Pbr.AlphaMode, AlphaMode::Opaque);
        EXPECT_EQ(GetCodes(model), *members == '\0' ? "" : "index-negative");
    }
}

TEST(GltfMaterial, BadValuesAreRepairedAndBadReferencesRefused) {
    const ModelData model =
        MakeTextured("", "{'alphaMode':'GLASS','pbrMetallicRoughness':{'roughnessFactor':1.5}}", "{'wrapS':1}").Load();
    EXPECT_EQ(model.Materials.at(0).Pbr.Roughness, 1);
    EXPECT_EQ(GetCodes(model), "material-repaired sampler-repaired material-repaired");
    EXPECT_TRUE(IsRefused(MakeTextured("", "{'normalTexture':{'index':1}}"), "index-out-of-range",
                          "materials[0].normalTexture"));
    EXPECT_TRUE(
        IsRefused(GltfFile::Triangle("", "'material':0"), "index-out-of-range", "material 0, but the file has none"));
}

TEST(GltfMaterial, SamplersBecomeXnasStates) {
    EXPECT_EQ(ReadSampler("{}").Filter, TextureFilter::Linear);
    EXPECT_TRUE(ReadSampler("{}").UseMipMaps);
    EXPECT_FALSE(ReadSampler("{'minFilter':9729}").UseMipMaps);
    EXPECT_EQ(ReadSampler("{'minFilter':9728,'magFilter':9728}").Filter, TextureFilter::Point);
    EXPECT_EQ(ReadSampler("{'minFilter':9984,'magFilter':9729}").Filter, TextureFilter::MinPointMagLinearMipPoint);
    EXPECT_EQ(ReadSampler("{'minFilter':9985}").Filter, TextureFilter::LinearMipPoint);
    EXPECT_EQ(ReadSampler("{'minFilter':9986,'magFilter':9728}").Filter, TextureFilter::PointMipLinear);
    EXPECT_EQ(ReadSampler("{'minFilter':9987,'magFilter':9728}").Filter, TextureFilter::MinLinearMagPointMipLinear);
    const MapData wrapped = ReadSampler("{'wrapS':33071,'wrapT':33648}");
    EXPECT_EQ(wrapped.AddressU, TextureAddressMode::Clamp);
    EXPECT_EQ(wrapped.AddressV, TextureAddressMode::Mirror);
}

TEST(GltfMaterial, ALaterUvSetTakesAFreePlace) {
    const char* attributes = "'TEXCOORD_0':2,'TEXCOORD_1':2,'TEXCOORD_3':3";
    const ModelData model =
        MakeTextured(attributes, "{'emissiveTexture':{'index':0},'occlusionTexture':{'index':0,'texCoord':3}}")
            .Load({.Strict = true});
    EXPECT_EQ(model.Materials.at(0).GetMap(PbrMap::Occlusion).TextureCoordinate, 1);
    EXPECT_EQ(GetValue(model, Usage::TextureCoordinate, 1, 0), Vector4(1, 1, 0, 1));
    EXPECT_EQ(GetValue(model, Usage::TextureCoordinate, 1, 1), Vector4(0, 1, 0, 1));

    const ModelData crowded = MakeTextured(attributes,
                                           "{'emissiveTexture':{'index':0},'normalTexture':{'index':0,'texCoord':1},"
                                           "'occlusionTexture':{'index':0,'texCoord':3}}")
                                  .Load();
    EXPECT_EQ(crowded.Materials.at(0).GetMap(PbrMap::Occlusion).TextureCoordinate, 0);
    EXPECT_NE(crowded.Report.Find("uv-set-dropped"), nullptr);
}

TEST(GltfMaterial, ANormalMapGetsTangentsFromItsOwnUvSet) {
    const ModelData model =
        MakeTextured("'TEXCOORD_0':2,'TEXCOORD_1':3", "{'normalTexture':{'index':0,'texCoord':1}}").Load();
    EXPECT_EQ(GetCodes(model), "tangents-generated");
    EXPECT_NEAR(GetValue(model, Usage::Tangent, 0).Y, 1, 1e-6);

    const ModelData withoutUvs = MakeTextured("", "{'normalTexture':{'index':0}}").Load();
    EXPECT_EQ(GetCodes(withoutUvs), "uv-set-missing");
    EXPECT_EQ(GetVertices(withoutUvs).Find(Usage::Tangent), nullptr);
}

TEST(GltfMaterial, TheFilesOwnTangentsAreKept) {
    GltfFile file = MakeTextured("'TEXCOORD_0':2,'TANGENT':4", "{'normalTexture':{'index':0}}");
    file.AddFloats("VEC4", {0, -1, 0, -1, 0, -1, 0, -1, 0, -1, 0, -1});
    EXPECT_EQ(GetValue(file.Load(), Usage::Tangent, 0), Vector4(0, -1, 0, -1));
}

TEST(GltfMaterial, AWrongMimeTypeIsReported) {
    GltfFile file = MakeTextured("", "{}");
    file.Set("images", {"{'bufferView':4,'mimeType':'image/jpeg'}"});
    const ModelData model = file.Load();
    EXPECT_EQ(GetCodes(model), "image-type-differs");
    EXPECT_EQ(model.Images.at(0).Encoded.size(), 8U);
}

TEST(GltfMaterial, ATextureWithoutASourceIsAMissingImage) {
    GltfFile file = MakeTextured("'TEXCOORD_0':2", "{'emissiveTexture':{'index':0}}");
    file.Set("textures", {"{'sampler':0}"});
    const ModelData model = file.Load();
    EXPECT_EQ(model.Materials.at(0).GetMap(PbrMap::Emissive).Image, 1);
    EXPECT_EQ(model.Images.at(1).Encoded.size(), 0U);
    EXPECT_EQ(GetCodes(model), "image-missing");
}

/// A triangle with UV sets 0 and 1, whose material has these members in its `extensions`.
GltfFile MakeExtended(std::string_view extensions, std::string_view members = "") {
    return MakeTextured("'TEXCOORD_0':2,'TEXCOORD_1':3",
                        fmt::format("{{'extensions':{{{}}}{}{}}}", extensions, members.empty() ? "" : ",", members));
}

std::vector<PbrMap> ListMaps(const MaterialData& material) {
    std::vector<PbrMap> maps;
    for (std::size_t i = 0; i < PbrMapCount; ++i) {
        if (material.Maps[i].Image != -1) maps.push_back(static_cast<PbrMap>(i));
    }
    return maps;
}

/// The extension is required, and read strictly, as exactly these factors.
void ExpectFactors(std::string_view name, std::string_view members, const PbrMaterial& expected) {
    GltfFile file = MakeExtended(fmt::format("'KHR_materials_{}':{{{}}}", name, members));
    file.Add("extensionsRequired", fmt::format("'KHR_materials_{}'", name));
    EXPECT_TRUE(file.Load({.Strict = true}).Materials.at(0).Pbr == expected) << name << ": " << members;
}

TEST(GltfMaterialExtension, EachOnesFactorsAreRead) {
    ExpectFactors("unlit", "", {.Shading = ShadingModel::Unlit});
    ExpectFactors("emissive_strength", "'emissiveStrength':8", {.EmissiveStrength = 8});
    ExpectFactors("ior", "'ior':2.5", {.Ior = 2.5F});
    ExpectFactors("ior", "'ior':0", {.Ior = 0});
    ExpectFactors("specular", "'specularFactor':0.5,'specularColorFactor':[1,2,3]",
                  {.Specular = 0.5F, .SpecularColor{1, 2, 3}});
    ExpectFactors("clearcoat",
                  "'clearcoatFactor':1,'clearcoatRoughnessFactor':0.5,'clearcoatNormalTexture':{'index':0,'scale':2}",
                  {.Clearcoat = 1, .ClearcoatRoughness = 0.5F, .ClearcoatNormalScale = 2});
    ExpectFactors("sheen", "'sheenColorFactor':[1,0.5,0],'sheenRoughnessFactor':0.25",
                  {.SheenColor{1, 0.5F, 0}, .SheenRoughness = 0.25F});
    ExpectFactors(
        "iridescence",
        "'iridescenceFactor':1,'iridescenceIor':2,'iridescenceThicknessMinimum':900,'iridescenceThicknessMaximum':50",
        {.Iridescence = 1, .IridescenceIor = 2, .IridescenceThicknessMinimum = 900, .IridescenceThicknessMaximum = 50});
    ExpectFactors("anisotropy", "'anisotropyStrength':0.5,'anisotropyRotation':-7",
                  {.AnisotropyStrength = 0.5F, .AnisotropyRotation = -7});
    ExpectFactors("transmission", "'transmissionFactor':0.75", {.Transmission = 0.75F});
    ExpectFactors("volume", "'thicknessFactor':3,'attenuationColor':[0,0.5,1],'attenuationDistance':2",
                  {.Thickness = 3, .AttenuationColor{0, 0.5F, 1}, .AttenuationDistance = 2});
    ExpectFactors("volume", "", {});
    ExpectFactors("dispersion", "'dispersion':5", {.Dispersion = 5});
    ExpectFactors("pbrSpecularGlossiness",
                  "'diffuseFactor':[1,0.5,0,0.25],'specularFactor':[0,0.5,1],'glossinessFactor':0.75",
                  {.BaseColor{1, 0.5F, 0, 0.25F},
                   .Shading = ShadingModel::SpecularGlossiness,
                   .SpecularColor{0, 0.5F, 1},
                   .Glossiness = 0.75F});
}

TEST(GltfMaterialExtension, EachMapHasItsPlaceAndItsOwnTransform) {
    using enum PbrMap;
    const std::tuple<std::string_view, std::string_view, PbrMap> cases[] = {
        {"specular", "specular", Specular},
        {"specular", "specularColor", SpecularColor},
        {"clearcoat", "clearcoat", Clearcoat},
        {"clearcoat", "clearcoatRoughness", ClearcoatRoughness},
        {"clearcoat", "clearcoatNormal", ClearcoatNormal},
        {"sheen", "sheenColor", SheenColor},
        {"sheen", "sheenRoughness", SheenRoughness},
        {"iridescence", "iridescence", Iridescence},
        {"iridescence", "iridescenceThickness", IridescenceThickness},
        {"anisotropy", "anisotropy", Anisotropy},
        {"transmission", "transmission", Transmission},
        {"volume", "thickness", Thickness},
        {"pbrSpecularGlossiness", "diffuse", BaseColor},
        {"pbrSpecularGlossiness", "specularGlossiness", SpecularGlossiness}};
    constexpr std::string_view moved =
        "'extensions':{'KHR_texture_transform':{'offset':[1,2],'rotation':3,'scale':[4,5]}}";
    for (const auto& [name, texture, map] : cases) {
        SCOPED_TRACE(texture);
        const ModelData model =
            MakeExtended(fmt::format("'KHR_materials_{}':{{'{}Texture':{{'index':0,{}}}}}", name, texture, moved),
                         "'emissiveTexture':{'index':0}")
                .Load({.Strict = true});
        const MaterialData& material = model.Materials.at(0);
        EXPECT_EQ(ListMaps(material), (std::vector{std::min(Emissive, map), std::max(Emissive, map)}));
        EXPECT_TRUE(material.GetMap(map).Transform == (TextureTransform{{1, 2}, 3, {4, 5}}));
        EXPECT_TRUE(material.GetMap(Emissive).Transform == TextureTransform{});
        EXPECT_TRUE(IsRefused(
            MakeExtended(fmt::format("'KHR_materials_{}':{{'{}Texture':{{'index':1}}}}", name, texture)),
            "index-out-of-range", fmt::format("materials[0].extensions.KHR_materials_{}.{}Texture", name, texture)));
    }
}

TEST(GltfMaterialExtension, ATransformsUvSetWinsInEitherOrder) {
    for (const char* members : {"'texCoord':0,'extensions':{'KHR_texture_transform':{'texCoord':1}}",
                                "'extensions':{'KHR_texture_transform':{'texCoord':1}},'texCoord':0",
                                "'texCoord':1,'extensions':{'KHR_texture_transform':{}}"}) {
        const ModelData model = MakeExtended("", fmt::format("'emissiveTexture':{{'index':0,{}}}", members)).Load();
        EXPECT_EQ(model.Materials.at(0).GetMap(PbrMap::Emissive).TextureCoordinate, 1) << members;
    }
}

TEST(GltfMaterialExtension, SpecularGlossinessWinsOverItsFallbackInEitherOrder) {
    constexpr std::string_view glossy = "'extensions':{'KHR_materials_pbrSpecularGlossiness':{}}";
    constexpr std::string_view metallic =
        "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0],'baseColorTexture':{'index':0},"
        "'metallicRoughnessTexture':{'index':0}}";
    for (const std::string& json :
         {fmt::format("{{{},{}}}", glossy, metallic), fmt::format("{{{},{}}}", metallic, glossy)}) {
        const MaterialData material = MakeTextured("", json).Load({.Strict = true}).Materials.at(0);
        EXPECT_TRUE(material.Pbr == PbrMaterial{.Shading = ShadingModel::SpecularGlossiness});
        EXPECT_TRUE(ListMaps(material).empty());
    }
}

TEST(GltfMaterialExtension, FactorsOutOfRangeAreRepaired) {
    const std::pair<std::string_view, PbrMaterial> cases[] = {
        {"emissive_strength':{'emissiveStrength':-1", {.EmissiveStrength = 0}},
        {"ior':{'ior':0.5", {.Ior = 1}},
        {"specular':{'specularFactor':2,'specularColorFactor':[-1,1,1]", {.SpecularColor{0, 1, 1}}},
        {"clearcoat':{'clearcoatFactor':2,'clearcoatRoughnessFactor':-1", {.Clearcoat = 1}},
        {"sheen':{'sheenColorFactor':[2,-1,0],'sheenRoughnessFactor':2", {.SheenColor{1, 0, 0}, .SheenRoughness = 1}},
        {"iridescence':{'iridescenceFactor':-1,'iridescenceIor':0", {.IridescenceIor = 1}},
        {"anisotropy':{'anisotropyStrength':-1", {}},
        {"transmission':{'transmissionFactor':2", {.Transmission = 1}},
        {"volume':{'thicknessFactor':-1,'attenuationColor':[2,1,1]", {}},
        {"volume':{'attenuationDistance':0", {}},
        {"dispersion':{'dispersion':-1", {}},
        {"pbrSpecularGlossiness':{'glossinessFactor':2", {.Shading = ShadingModel::SpecularGlossiness}}};
    for (const auto& [json, expected] : cases) {
        const ModelData model = MakeExtended(fmt::format("'KHR_materials_{}}}", json)).Load();
        EXPECT_TRUE(model.Materials.at(0).Pbr == expected) << json;
        EXPECT_EQ(GetCodes(model), "material-repaired") << json;
    }
}

TEST(GltfMaterialExtension, ClearcoatNormalsAndAnisotropyGetTangents) {
    const auto getTangent = [](std::string_view extensions, std::string_view members = "") {
        return GetValue(MakeExtended(extensions, members).Load(), Usage::Tangent, 0);
    };
    constexpr std::string_view coat = "'KHR_materials_clearcoat':{'clearcoatNormalTexture':{'index':0,'texCoord':1}}";
    EXPECT_NEAR(getTangent(coat).Y, 1, 1e-6);
    EXPECT_NEAR(getTangent(coat, "'normalTexture':{'index':0}").X, 1, 1e-6);
    EXPECT_NEAR(getTangent("'KHR_materials_anisotropy':{'anisotropyStrength':1}").X, 1, 1e-6);
    EXPECT_NEAR(getTangent("'KHR_materials_anisotropy':{'anisotropyTexture':{'index':0,'texCoord':1}}").Y, 1, 1e-6);
    EXPECT_EQ(GetCodes(MakeExtended("'KHR_materials_anisotropy':{}").Load()), "");
}

TEST(GltfMaterialExtension, AnUnlitMaterialKeepsOnlyItsColourMapAndGetsNoNormals) {
    GltfFile file = MakeExtended("'KHR_materials_unlit':{}",
                                 "'normalTexture':{'index':0},'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}");
    file.Set("meshes", {"{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':2},'material':0}]}"});
    const ModelData model = file.Load();
    EXPECT_EQ(GetCodes(model), "");
    EXPECT_EQ(GetVertices(model).Find(Usage::Normal), nullptr);
    EXPECT_EQ(ListMaps(model.Materials.at(0)), std::vector{PbrMap::BaseColor});
}

TEST(GltfMaterialExtension, AnEmptyArrayStandsForNoExtensions) {
    GltfFile file = MakeTextured("'TEXCOORD_0':2", "{'extensions':[],'emissiveTexture':{'extensions':[],'index':0}}");
    file.Header += ",'extensions':[]";
    file.Set("nodes", {"{'extensions':[],'mesh':0}"});
    EXPECT_EQ(ListMaps(file.Load({.Strict = true}).Materials.at(0)), std::vector{PbrMap::Emissive});
}

/// With a node named Lamp for each of `placements`, an index into `lights`.
GltfFile MakeLit(std::string_view lights, const std::vector<int>& placements = {0}) {
    GltfFile file;
    file.Header += fmt::format(",'extensions':{{'KHR_lights_punctual':{{'lights':[{}]}}}}", lights);
    file.Add("extensionsRequired", "'KHR_lights_punctual'");
    std::string nodes;
    for (const int light : placements) {
        const int node = file.Add(
            "nodes", fmt::format("{{'name':'Lamp','extensions':{{'KHR_lights_punctual':{{'light':{}}}}}}}", light));
        nodes += fmt::format("{}{}", node == 0 ? "" : ",", node);
    }
    file.Add("scenes", fmt::format("{{'nodes':[{}]}}", nodes));
    return file;
}

TEST(GltfLight, EachPlacementIsALightOnItsNodesBone) {
    const ModelData model =
        MakeLit(
            "{'name':'Sun','type':'directional','color':[1,0.5,0],'intensity':3},{'type':'point','range':4},"
            "{'type':'spot','spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}},{'type':'point'}",
            {1, 0, 2, 1})
            .Load({.Strict = true});
    ASSERT_EQ(model.Lights.size(), 4U);
    const std::vector<LightData>& lights = model.Lights;
    EXPECT_EQ((std::vector{lights[0].Bone, lights[1].Bone, lights[2].Bone, lights[3].Bone}), (std::vector{2, 1, 4, 3}));
    EXPECT_EQ(lights[0].Name, "Sun");
    EXPECT_EQ(lights[1].Name, "Lamp");
    EXPECT_TRUE(lights[0].Light == (Light{.Direction{0, 0, -1}, .Color{1, 0.5F, 0}, .Intensity = 3}));
    EXPECT_TRUE(lights[1].Light == (Light{.Kind = LightKind::Point, .Range = 4}));
    EXPECT_TRUE(lights[2].Light == lights[1].Light);
    EXPECT_TRUE(lights[3].Light == (Light{.Kind = LightKind::Spot, .InnerConeAngle = 0.25F, .OuterConeAngle = 0.5F}));
}

TEST(GltfLight, BadValuesAreRepairedOnceAndBadReferencesRefused) {
    const ModelData model =
        MakeLit(
            "{'type':'spot','intensity':-1,'range':0,'spot':{'innerConeAngle':60,'outerConeAngle':45}},{'type':'area'}",
            {0, 0, 1})
            .Load();
    EXPECT_EQ(GetCodes(model), "light-repaired light-dropped");
    ASSERT_EQ(model.Lights.size(), 2U);
    EXPECT_TRUE(
        model.Lights[0].Light ==
        (Light{.Kind = LightKind::Spot, .Intensity = 0, .InnerConeAngle = 1.57079633F, .OuterConeAngle = 1.57079633F}));
    EXPECT_EQ(GetCodes(MakeLit("{'type':'spot','spot':{'outerConeAngle':0}}").Load()), "light-repaired");
    EXPECT_TRUE(IsRefused(MakeLit("{'type':'point'}", {1}), "index-out-of-range", "light 1"));
    EXPECT_TRUE(IsRefused(MakeLit("{'type':'point','color':[1]}"), "property-invalid", "lights[0].color"));
}

TEST(GltfCamera, BothKindsAreReadInTheFilesOrder) {
    GltfFile file;
    file.Set("cameras", {"{'name':'Wide','type':'perspective','perspective':{'yfov':0.5,'znear':0.25,'aspectRatio':2}}",
                         "{'type':'orthographic','orthographic':{'xmag':2,'ymag':1,'znear':0,'zfar':9}}",
                         "{'type':'perspective','perspective':{'yfov':45,'znear':1}}"});
    file.Set("nodes", {"{'name':'Top','camera':1}", "{'camera':0}", "{'camera':2}"});
    file.Add("scenes", "{'nodes':[0,1,2]}");
    const ModelData model = file.Load();
    EXPECT_EQ(GetCodes(model), "camera-dropped");
    ASSERT_EQ(model.Cameras.size(), 2U);

    const CameraData& wide = model.Cameras[0];
    EXPECT_EQ(wide.Name, "Wide");
    EXPECT_EQ(wide.Bone, 2);
    EXPECT_EQ(Vector3(wide.FieldOfView, wide.NearPlane, wide.AspectRatio.value_or(0)), Vector3(0.5F, 0.25F, 2));
    EXPECT_FALSE(wide.FarPlane);
    const CameraData& top = model.Cameras[1];
    EXPECT_EQ(top.Name, "Top");
    EXPECT_EQ(top.Kind, ProjectionKind::Orthographic);
    EXPECT_EQ(Vector3(top.Width, top.Height, top.FarPlane.value_or(0)), Vector3(4, 2, 9));
}

}  // namespace
}  // namespace maquette::test
