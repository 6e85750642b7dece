// Materials, samplers, images, UV sets and cameras.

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
        EXPECT_EQ(map.Image, 0);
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

TEST(GltfMaterial, ATextureWithoutASourceIsNoMap) {
    GltfFile file = MakeTextured("'TEXCOORD_0':2", "{'emissiveTexture':{'index':0}}");
    file.Set("textures", {"{'sampler':0}"});
    const ModelData model = file.Load();
    EXPECT_EQ(model.Materials.at(0).GetMap(PbrMap::Emissive).Image, -1);
    EXPECT_EQ(GetCodes(model), "image-missing");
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
