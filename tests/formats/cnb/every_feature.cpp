#include "formats/cnb/every_feature.hpp"

#include <string_view>
#include <vector>

namespace maquette::test {
namespace {

constexpr Matrix FixtureMatrix{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 10, 0, 11, 12, 13, 1};

TagValue MakeEveryTag() {
    const TagValue shared = TagValue::FromList({"twice", TagValue(), TagValue::FromList({})});
    return TagValue::FromTags({{"bool", true},
                               {"integer", std::int64_t{-5'000'000'000}},
                               {"number", 0.1},
                               {"vector2", Vector2(1, 2)},
                               {"vector3", Vector3(3, 4, 5)},
                               {"vector4", Vector4(6, 7, 8, 9)},
                               {"quaternion", Quaternion(0, 0.6F, 0, 0.8F)},
                               {"matrix", FixtureMatrix},
                               {"color", Color(1, 2, 3, 4)},
                               {"box", BoundingBox({1, 2, 3}, {4, 5, 6})},
                               {"sphere", BoundingSphere({1, 2, 3}, 4)},
                               {"image", TagValue::FromImage(1)},
                               {"first", shared},
                               {"second", shared}});
}

void AddFixtureGeometry(ModelData& model) {
    using Usage = VertexElementUsage;
    using Format = VertexElementFormat;
    const SharedArray<Vector3> corners = std::vector<Vector3>{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    const SharedArray<Vector3> deltas = std::vector<Vector3>{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {-1, -2, -3}};
    VertexData vertices{
        4,
        {{Usage::Position, 0, Format::Vector3, 12, corners.AsBytes()},
         {Usage::BlendIndices, 0, Format::Byte4, 4, ToBytes<std::uint32_t>({0, 1, 0x100, 0x101})},
         {Usage::BlendWeight, 0, Format::Color, 4, ToBytes<std::uint32_t>({0xFF, 0xFF, 0x7F80, 0xFF00})},
         {Usage::Normal, 0, MakeVertexElementFormat(ComponentType::NormalizedSByte, 3), 3,
          ToBytes<std::int8_t>({127, 0, 0, 0, 127, 0, 0, 0, 127, -127, 0, 0})},
         {Usage::TextureCoordinate, 1, Format::Short2, 4, ToBytes<std::int16_t>({1, 2, 3, 4, 5, 6, 7, 8})}},
        {{deltas, {}, corners}, {{}, deltas, {}}},
        {{0, 0, 0}, {1, 2, 3}}};
    model.VertexSets.push_back(vertices);
    vertices.Attributes.back().Data = ToBytes<std::int16_t>({8, 7, 6, 5, 4, 3, 2, 1});
    model.VertexSets.push_back(vertices);
    model.VertexSets.push_back({0, {{Usage::Position}}});
    model.IndexSets = {{IndexElementSize::SixteenBits, ToBytes<std::uint16_t>({0, 1, 2, 2, 1, 0})},
                       {IndexElementSize::ThirtyTwoBits, ToBytes<std::uint32_t>({3, 0, 2, 1, 0, 1, 2, 0, 1, 2})}};
    model.Parts = {{0, 1, 2, PrimitiveType::LineStrip, Winding::CounterClockwise, 1, 3, 5, 4, "part"},
                   {0, 0, 1, PrimitiveType::TriangleList, Winding::Clockwise, 0, 4, 3, 1},
                   {2, -1, 0, PrimitiveType::PointList}};
    model.Meshes = {{"Skinned", 1, 0, 0, 2, {0.25F, 0.75F}, {"Smile", "Frown"}, {}, 2, true, {}, "mesh"},
                    {"Copies",
                     0,
                     -1,
                     2,
                     1,
                     {},
                     {},
                     std::vector<InstanceData>{{{1, 2, 3}, {0, 0.6F, 0, 0.8F}, {4, 5, 6}}, {}},
                     -1,
                     false,
                     BoundingSphere({1, 2, 3}, 4)}};
    model.Skins = {{"Skin", {2, 1}, std::vector{FixtureMatrix, Matrix::Identity}}};
    model.Variants = {{"Worn", {{0, 2, 1}, {1, 0, -1}}}};
}

void AddFixtureMaterials(ModelData& model) {
    const MapData map{1,
                      0,
                      TextureFilter::PointMipLinear,
                      TextureAddressMode::Clamp,
                      TextureAddressMode::Mirror,
                      false,
                      {{1, 2}, 3, {4, 5}}};
    MaterialData layered{"Layered",
                         {{0.1F, 0.2F, 0.3F, 0.4F},
                          0.11F,
                          0.12F,
                          0.13F,
                          0.14F,
                          {0.15F, 0.16F, 0.17F},
                          AlphaMode::Blend,
                          0.18F,
                          false,
                          ShadingModel::SpecularGlossiness,
                          19,
                          2,
                          0.21F,
                          {0.22F, 0.23F, 0.24F},
                          0.25F,
                          0.26F,
                          0.27F,
                          0.28F,
                          {0.29F, 0.31F, 0.32F},
                          0.33F,
                          0.34F,
                          1.35F,
                          36,
                          37,
                          0.38F,
                          0.39F,
                          0.41F,
                          0.42F,
                          {0.43F, 0.44F, 0.45F},
                          46,
                          0.47F}};
    layered.GetMap(PbrMap::Normal) = map;
    layered.GetMap(PbrMap::SpecularGlossiness) = {0, 1};
    const StockMaterial stock{
        StockEffectKind::EnvironmentMap, {1, 2, 3}, {4, 5, 6}, {7, 8, 9},    10, 0.5F, true,  2,
        CompareFunction::LessEqual,      11,        12,        {13, 14, 15}, 16, map,  false, StockLighting::Stored,
        {{{0, -1, 0}, {17, 18, 19}}}};
    model.Materials = {layered,
                       {.Name = "Stock", .Pbr = {.DoubleSided = true}, .Stock = stock},
                       {.CustomEffect = "effects/toon", .Tags = "material"}};
    model.Images = {{"missing.png"}, {"skin.png", ToBytes<char>({'\x89', 'P', 'N', 'G', 0})}};
}

}  // namespace

ModelData MakeEveryFeature() {
    ModelData model{.Root = 1, .Tags = MakeEveryTag(), .SceneNames = {"Day", "N\xC3\xA4tter", ""}, .Scene = 2};
    model.Bones = {{"Loose"},
                   {"Root", -1, 7},
                   {"Arm", 1, 4, {1, 2, 3}, {0, 0.6F, 0, 0.8F}, {4, 5, 6}, FixtureMatrix, false, "bone"}};
    AddFixtureGeometry(model);
    AddFixtureMaterials(model);
    model.Cameras = {{"Eye", 2, ProjectionKind::Perspective, 0.7F, 1.5F, 0, 0, 0.1F, {}},
                     {"Plan", 0, ProjectionKind::Orthographic, 0, {}, 3, 4, 5, 6}};
    model.Lights = {{"Lamp", 1, {LightKind::Spot, {1, 2, 3}, {4, 5, 6}, {7, 8, 9}, 10, 11, 0.2F, 0.3F, true}}};

    const SharedArray<float> times = std::vector<float>{0.5F, 2};
    model.Clips = {
        {"Wave",
         3,
         {{ChannelKind::Scale, Interpolation::Linear, 2, times, std::vector<float>{1, 2, 3, 4, 5, 6}},
          {ChannelKind::MorphWeights, Interpolation::Step, 0, times, std::vector<float>{0, 1, 1, 0}},
          {ChannelKind::MapRotation, Interpolation::CubicSpline, 1, times, std::vector<float>{6, 5, 4, 3, 2, 1},
           PbrMap::Emissive},
          {ChannelKind::CameraFarPlane, Interpolation::Linear, 1, times.Slice(0, 1), std::vector<float>{9}}}},
        {"Still"}};
    model.Report.Add(Severity::Info, "normals-generated", "meshes[0]", "flat normals");
    model.Report.Add(Severity::Warning, "image-missing", "images[0]", "it is absent");
    return model;
}

}  // namespace maquette::test
