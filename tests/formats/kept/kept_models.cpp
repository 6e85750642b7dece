#include "formats/kept/kept_models.hpp"

#include <algorithm>
#include <vector>

#include "formats/cnb/every_feature.hpp"
#include "maquette/formats/image_codec.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;

/// Those of the attributes that have these usages, and the positions.
VertexData MakeKeptTriangle(const std::vector<Usage>& usages, int coordinateSets) {
    using Format = VertexElementFormat;
    VertexData vertices{
        3,
        {{Usage::Position, 0, Format::Vector3, 12, ToBytes<float>({0, 0, 0, 1, 0, 0, 0, 2, 3})},
         {Usage::Normal, 0, Format::Vector3, 12, ToBytes<float>({0, 0, 1, 0, 1, 0, -1, 0, 0})},
         {Usage::Tangent, 0, Format::Vector4, 16, ToBytes<float>({1, 0, 0, 1, 0, 0, 1, -1, 0, 1, 0, 1})},
         {Usage::TextureCoordinate, 0, Format::Vector2, 8, ToBytes<float>({1, 2, 3, 4, 5, 6})},
         {Usage::TextureCoordinate, 1, Format::Vector2, 8, ToBytes<float>({6, 5, 4, 3, 2, 1})},
         {Usage::Color, 0, Format::Color, 4, ToBytes<std::uint32_t>({0x04030201, 0xFF00FF00, 0x80FF0000})},
         {Usage::BlendIndices, 0, Format::Byte4, 4, ToBytes<std::uint32_t>({0, 1, 1})},
         {Usage::BlendWeight, 0, Format::Vector4, 16, ToBytes<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.75F, 0.25F, 0, 0})}},
        {},
        {{0, 0, 0}, {1, 2, 3}}};
    std::erase_if(vertices.Attributes, [&](const VertexAttribute& attribute) {
        if (attribute.Usage == Usage::TextureCoordinate) return attribute.UsageIndex >= coordinateSets;
        return attribute.Usage != Usage::Position && std::ranges::count(usages, attribute.Usage) == 0;
    });
    return vertices;
}

/// Bones, two images, a light, and a clip of the last bone.
ModelData MakeKeptRig() {
    ModelData model;
    model.Bones = {{"Root"}, {"Stand", 0, -1, {0, 1, 0}}, {"Hip", 1, -1, {1, 2, 3}}, {"Knee", 2, -1, {4, 5, 6}}};
    model.Bones[2].Scale = {2, 4, 8};
    for (const Color color : {Color::Red, Color::Blue}) model.Images.push_back({"", EncodePng({1, 1, {color}})});
    model.Lights = {{"", 0, {.Direction = {0, 0, -1}, .Color = {1, 0.5F, 0.25F}}}};
    const SharedArray<float> times = std::vector<float>{0.5F, 2};
    model.Clips = {{"Walk",
                    2,
                    {{ChannelKind::Translation, Interpolation::Linear, 3, times, std::vector<float>{1, 2, 3, 4, 5, 6}},
                     {ChannelKind::Rotation, Interpolation::Linear, 3, times,
                      std::vector<float>{0, 0, 0, 1, 0.5F, -0.5F, 0.5F, 0.5F}},
                     {ChannelKind::Scale, Interpolation::Linear, 3, times, std::vector<float>{1, 1, 1, 7, 8, 9}}}}};
    return model;
}

void AddKeptPart(ModelData& model, VertexData vertices, MaterialData material, bool isLine = false) {
    const auto index = static_cast<int>(model.Parts.size());
    model.VertexSets.push_back(std::move(vertices));
    model.IndexSets.push_back({IndexElementSize::SixteenBits, ToBytes<std::uint16_t>({1, 2, 0})});
    model.Materials.push_back(std::move(material));
    model.Parts.push_back({.Vertices = index,
                           .Indices = index,
                           .Material = index,
                           .PrimitiveType = isLine ? PrimitiveType::LineStrip : PrimitiveType::TriangleList,
                           .NumVertices = 3,
                           .PrimitiveCount = isLine ? 2U : 1U});
}

MaterialData MakeKeptPbr() {
    MaterialData material{.Pbr = {.BaseColor = {0.1F, 0.2F, 0.3F, 0.4F},
                                  .Metallic = 0.11F,
                                  .Roughness = 0.12F,
                                  .NormalScale = 0.13F,
                                  .OcclusionStrength = 0.14F,
                                  .Emissive = {0.15F, 0.16F, 0.17F},
                                  .AlphaMode = AlphaMode::Mask,
                                  .AlphaCutoff = 0.18F,
                                  .DoubleSided = true,
                                  .Ior = 2,
                                  .Specular = 0.21F,
                                  .SpecularColor = {0.22F, 0.23F, 0.24F}}};
    for (std::size_t map = 0; map <= static_cast<std::size_t>(PbrMap::SpecularColor); ++map) {
        const auto odd = static_cast<int>(map % 2);
        material.Maps[map] = {odd,
                              1 - odd,
                              odd == 1 ? TextureFilter::Point : TextureFilter::Linear,
                              TextureAddressMode::Clamp,
                              TextureAddressMode::Mirror,
                              true,
                              {{static_cast<float>(map), 2}, 3, {4, 5}}};
    }
    return material;
}

}  // namespace

ModelData MakeKeptCompressed() {
    ModelData model = MakeEveryFeature();
    model.Parts[1].Levels = {{0, 0, 1, 0.25F}, {1, 1, 1, 0.5F}};
    return model;
}

ModelData MakeKeptSkinned() {
    ModelData model = MakeKeptRig();
    VertexData vertices =
        MakeKeptTriangle({Usage::Normal, Usage::Tangent, Usage::Color, Usage::BlendIndices, Usage::BlendWeight}, 2);
    const auto deltas = [](float x) { return std::vector<Vector3>{{x, 2, 3}, {4, x, 6}, {7, 8, x}}; };
    vertices.MorphTargets = {{deltas(1), deltas(2), deltas(3)}, {deltas(4), deltas(5), deltas(6)}};
    AddKeptPart(model, std::move(vertices), MakeKeptPbr());
    model.Materials.push_back({.Pbr = {.Metallic = 0.5F, .AlphaMode = AlphaMode::Blend}});
    model.Variants = {{"Worn", {{0, 1, -1}}}};
    model.Meshes = {{"Body", 0, 0, 0, 1, {0.25F, 0.75F}}};
    model.Skins = {{"", {2, 3}, std::vector{Matrix::CreateTranslation(-1, -2, -3), Matrix::CreateScale(0.5F)}}};
    model.Clips.push_back({"MorphWeights",
                           3,
                           {{ChannelKind::MorphWeights, Interpolation::CubicSpline, 0, std::vector<float>{1, 3},
                             std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}}}});
    model.Cameras = {{"Eye", 3, ProjectionKind::Perspective, 0.7F, 1.5F, 0, 0, 0.1F, {}}};
    return model;
}

ModelData MakeKeptRigid() {
    using enum StockEffectKind;
    ModelData model = MakeKeptRig();
    const auto add = [&model](VertexData vertices, StockMaterial stock, bool isLine = false) {
        if (stock.Lighting != StockLighting::Unlit) {
            stock.Lighting = StockLighting::Stored;
            stock.Lights = {{model.Lights[0].Light.Direction, model.Lights[0].Light.Color}};
        }
        MaterialData material{.Stock = stock};
        material.GetMap(PbrMap::BaseColor).Image = 0;
        AddKeptPart(model, std::move(vertices), std::move(material), isLine);
    };
    add(MakeKeptTriangle({Usage::Normal}, 1), {Basic, {1, 2, 3}, {4, 5, 6}, {7, 8, 9}, 10, 0.5F});
    add(MakeKeptTriangle({}, 2), {.Kind = DualTexture, .SecondMap = {1, 0, TextureFilter::Point}, .HasSamplers = true});
    add(MakeKeptTriangle({Usage::Color}, 1), {.Kind = AlphaTest,
                                              .VertexColorEnabled = true,
                                              .AlphaFunction = CompareFunction::LessEqual,
                                              .ReferenceAlpha = 11});
    add(MakeKeptTriangle({Usage::Normal}, 1), {.Kind = EnvironmentMap,
                                               .EnvironmentMapAmount = 0.25F,
                                               .EnvironmentMapSpecular = {13, 14, 15},
                                               .FresnelFactor = 16});
    add(MakeKeptTriangle({}, 1), {.DiffuseColor = {0.1F, 0.2F, 0.3F}, .Alpha = 0.4F, .Lighting = StockLighting::Unlit},
        true);
    model.Meshes = {{"Hull", 2, -1, 0, 4}, {"Wire", 3, -1, 4, 1}};
    model.Cameras = {{"Plan", 1, ProjectionKind::Orthographic, 0, {}, 3, 4, 5, 6}};
    return model;
}

ModelData MakeKeptGltf() {
    ModelData model = MakeKeptSkinned();
    model.Bones[2].Tags = TagValue::FromTags({{"mass", 2.5}, {"sides", TagValue::FromList({"left", true, 7})}});
    model.Bones[3].Visible = false;
    model.Meshes[0].MorphTargetNames = {"Smile", "Frown"};
    // In glTF a mesh has a node of its own, and the names of its targets are among its extras.
    model.Bones.push_back({"Body", 0});
    model.Meshes[0].VisibilityBone = 4;
    model.Meshes[0].Tags = TagValue::FromTags({{"targetNames", TagValue::FromList({"Smile", "Frown"})}});
    model.Skins[0].Name = "Skin";
    model.Lights = {{"Lamp", 1, {LightKind::Spot, {}, {0, 0, -1}, {1, 0.5F, 0.25F}, 10, 11, 0.2F, 0.3F}}};
    model.Materials[1] = {"Layered", MakeEveryFeature().Materials[0].Pbr};
    model.Materials[1].Pbr.Shading = ShadingModel::MetallicRoughness;
    model.Materials[1].Pbr.Glossiness = PbrMaterial().Glossiness;
    model.Materials[1].Pbr.NormalScale = 1;
    model.Materials[1].Pbr.OcclusionStrength = 1;
    model.Materials[1].Pbr.ClearcoatNormalScale = 1;
    model.Materials[1].Pbr.AlphaCutoff = PbrMaterial().AlphaCutoff;
    model.Clips.push_back(
        {"Tarnish",
         2,
         {{ChannelKind::Roughness, Interpolation::Step, 0, std::vector<float>{0, 2}, std::vector<float>{0.5F, 1}}}});
    return model;
}

}  // namespace maquette::test
