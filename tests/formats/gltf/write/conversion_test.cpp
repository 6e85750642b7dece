// What the writer does with each thing that glTF holds in another form, or not at all.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/gltf/write/glb_copy.hpp"
#include "formats/json_output.hpp"
#include "maquette/formats/image_codec.hpp"
#include "support/load_failure.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Format = VertexElementFormat;
using formats::JsonOutput;

constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();

template <class T>
void PutAttribute(VertexData& vertices, Usage usage, Format format, std::vector<T> values, std::uint8_t index = 0) {
    std::erase_if(vertices.Attributes,
                  [&](const auto& each) { return each.Usage == usage && each.UsageIndex == index; });
    vertices.Attributes.push_back({usage, index, format, sizeof(T), ToBytes(std::move(values))});
}

/// Gives each of the four vertices the same value.
template <class T>
void PutConstant(ModelData& model, Usage usage, Format format, const T& value, std::uint8_t index = 0) {
    PutAttribute(model.VertexSets.back(), usage, format, std::vector<T>(4, value), index);
}

/// A square that faces +Z, as a strip without indices, on the bone "Limb".
ModelData MakeStrip() {
    ModelData model;
    model.Bones = {{.Name = "Root"}, {.Name = "Limb", .Parent = 0}};
    VertexData& vertices = model.VertexSets.emplace_back(VertexData{.Count = 4, .Bounds = {{0, 0, 0}, {1, 1, 0}}});
    PutAttribute<Vector3>(vertices, Usage::Position, Format::Vector3, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
    PutConstant(model, Usage::Normal, Format::Vector3, Vector3::UnitZ);
    model.Materials.emplace_back();
    model.Parts.push_back({.PrimitiveType = PrimitiveType::TriangleStrip, .NumVertices = 4, .PrimitiveCount = 2});
    model.Meshes.push_back({.Name = "Square", .Bone = 1, .PartCount = 1});
    return model;
}

ModelData MakeTexturedStrip(const StockMaterial* stock = nullptr) {
    ModelData model = MakeStrip();
    model.Images.push_back({"art/paint.png", EncodePng({1, 1, {Color::Red}})});
    model.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    PutConstant(model, Usage::TextureCoordinate, Format::Vector2, Vector2::Zero);
    if (stock != nullptr) model.Materials[0].Stock = *stock;
    return model;
}

MaterialData CopyStock(const StockMaterial& stock) { return GlbCopy(MakeTexturedStrip(&stock)).Model.Materials.at(0); }

Vector4 ReadCopied(const GlbCopy& copy, Usage usage, std::uint32_t vertex = 0, int index = 0) {
    const VertexAttribute* attribute = copy.Model.VertexSets.at(0).Find(usage, index);
    return attribute == nullptr ? Vector4(NotANumber) : attribute->Get(vertex);
}

std::vector<std::uint32_t> ReadCopiedIndices(const ModelData& model, std::size_t part = 0) {
    const IndexData& indices = model.IndexSets.at(static_cast<std::size_t>(model.Parts.at(part).Indices));
    std::vector<std::uint32_t> values(indices.GetCount());
    for (std::uint32_t i = 0; i < values.size(); ++i) values[i] = indices.Get(i);
    return values;
}

/// The strip, skinned to `count` new bones.
ModelData MakeSkinnedStrip(int count) {
    ModelData model = MakeStrip();
    SkinData& skin = model.Skins.emplace_back();
    for (int joint = 0; joint < count; ++joint) {
        skin.Joints.push_back(static_cast<int>(model.Bones.size()));
        model.Bones.push_back({.Parent = 1});
    }
    skin.InverseBindMatrices = std::vector(skin.Joints.size(), Matrix::Identity);
    model.Meshes[0].Bone = model.Meshes[0].Skin = 0;
    PutConstant(model, Usage::BlendIndices, Format::Vector4, Vector4(0, 1, 0, 0));
    PutConstant(model, Usage::BlendWeight, Format::Vector4, Vector4(0.5F, 0.5F, 0, 0));
    return model;
}

/// The strip, with a clip that moves its bone along X.
ModelData MakeSlidingStrip(float duration, Interpolation interpolation, std::vector<float> times,
                           const std::vector<float>& xs) {
    ModelData model = MakeStrip();
    std::vector<float> values;
    for (const float x : xs) values.insert(values.end(), {x, 0, 0});
    model.Clips = {{"Slide", duration, {{ChannelKind::Translation, interpolation, 1, std::move(times), values}}}};
    return model;
}

void ExpectSameSlide(const ModelData& model, std::initializer_list<float> times) {
    const ModelData copy = GlbCopy(model).Model;
    EXPECT_EQ(copy.Clips.at(0).Duration, model.Clips[0].Duration);
    const SharedArray<float>& keys = copy.Clips[0].Channels.at(0).Times;
    EXPECT_EQ(std::adjacent_find(keys.begin(), keys.end()), keys.end());
    for (const float time : times) {
        EXPECT_NEAR(PosedModel(copy, 0, time).Bones[1].X.W, PosedModel(model, 0, time).Bones[1].X.W, 1e-5) << time;
    }
}

TEST(JsonOutput, WritesExactNumbersAndOnlyUtf8) {
    EXPECT_EQ(JsonOutput::ArrayOf(std::array{0.1F, 1e20F, -0.0F, NotANumber}).GetText(), "[0.1,1e+20,-0.0,null]");
    EXPECT_EQ(JsonOutput("\"\\\n\xC3\xA4\xE4 \xED\xA0\x80\xC0").GetText(),
              "\"\\\"\\\\\\u000a\xC3\xA4\\u00e4 \\u00ed\\u00a0\\u0080\\u00c0\"");
    JsonOutput object = JsonOutput::Object();
    object.Set("a", true).SetUnlessEmpty("b", JsonOutput::Array()).Set("c", Vector2(1, 2));
    EXPECT_EQ(object.GetText(), R"({"a":true,"c":[1,2]})");
}

TEST(GlbGeometry, ClockwiseTrianglesAreTurnedOver) {
    ModelData model = MakeStrip();
    EXPECT_EQ(GlbCopy(model).Model.Parts.at(0).PrimitiveType, PrimitiveType::TriangleStrip);
    model.Parts[0].FrontFace = Winding::Clockwise;
    const ModelData copy = GlbCopy(model).Model;
    ASSERT_EQ(copy.Parts.at(0).PrimitiveType, PrimitiveType::TriangleList);
    const std::vector<std::uint32_t> corners = ReadCopiedIndices(copy);
    ASSERT_EQ(corners.size(), 6U);
    const auto at = [&](std::size_t i) { return copy.VertexSets[0].Find(Usage::Position)->Get(corners[i]); };
    for (const std::size_t first : {0U, 3U}) {
        const Vector4 a = at(first + 1) - at(first), b = at(first + 2) - at(first);
        EXPECT_EQ(a.X * b.Y - a.Y * b.X, -1);
    }
}

TEST(GlbGeometry, APartTakesOnlyItsWindowOfSharedBuffers) {
    ModelData model = MakeStrip();
    model.IndexSets.push_back({IndexElementSize::ThirtyTwoBits, ToBytes<std::uint32_t>({3, 3, 2, 1, 0, 3})});
    model.Parts[0] = {.Indices = 0, .VertexOffset = 1, .NumVertices = 3, .StartIndex = 2, .PrimitiveCount = 1};
    const GlbCopy copy(model);
    EXPECT_EQ(copy.Model.VertexSets.at(0).Count, 3U);
    EXPECT_EQ(ReadCopied(copy, Usage::Position), Vector4(1, 0, 0, 1));
    EXPECT_EQ(ReadCopiedIndices(copy.Model), (std::vector<std::uint32_t>{2, 1, 0}));
}

TEST(GlbGeometry, PlacementsShareOneMeshAndKeepTheirNames) {
    ModelData model = MakeStrip();
    model.Bones.push_back({.Name = "Other", .Parent = 0});
    model.Meshes = {{.Name = "Limb", .Bone = 1, .PartCount = 1}, {.Name = "Other", .Bone = 2, .PartCount = 1}};
    const ModelData copy = GlbCopy(model).Model;
    EXPECT_EQ(copy.Parts.size(), 1U);
    EXPECT_EQ(copy.Meshes.at(1).Name, "Other");
    EXPECT_EQ(copy.Bones.size(), 3U);
}

TEST(GlbGeometry, QuantisedValuesStaySoAndHalvesBecomeFloats) {
    ModelData model = MakeStrip();
    const Format shorts = MakeVertexElementFormat(ComponentType::NormalizedShort, 3);
    PutConstant(model, Usage::Position, shorts, std::array<std::int16_t, 3>{32767, 0, -32767});
    PutConstant(model, Usage::TextureCoordinate, Format::HalfVector2, std::array<std::uint16_t, 2>{0x3800, 0x3C00});
    PutConstant(model, Usage::Binormal, Format::Vector3, Vector3::UnitY);
    const GlbCopy copy(model);
    EXPECT_EQ(copy.Model.VertexSets[0].Find(Usage::Position)->Format, shorts);
    EXPECT_TRUE(copy.Says(R"("min":[32767,0,-32767])"));
    EXPECT_TRUE(copy.Says(R"("extensionsRequired":["KHR_mesh_quantization"])"));
    EXPECT_EQ(ReadCopied(copy, Usage::TextureCoordinate), Vector4(0.5F, 1, 0, 1));
    EXPECT_TRUE(copy.Reports("attribute-ignored"));

    model.Materials[0].Stock.emplace();
    EXPECT_FALSE(GlbCopy(model).Says("extensionsRequired"));
}

TEST(GlbGeometry, DirectionsGetUnitLengthAndALostNormalIsTheSurfaces) {
    ModelData model = MakeStrip();
    model.Parts[0].FrontFace = Winding::Clockwise;
    PutAttribute<Vector3>(model.VertexSets[0], Usage::Normal, Format::Vector3,
                          {{0, 3, 0}, {0, 0, 0}, {NotANumber, 0, 0}, {0, 0, 1}});
    PutConstant(model, Usage::Tangent, Format::Vector4, Vector4(2, 0, 0, -0.5F));
    const GlbCopy copy(model);
    EXPECT_EQ(ReadCopied(copy, Usage::Normal, 0), Vector4(0, 1, 0, 1));
    EXPECT_EQ(ReadCopied(copy, Usage::Normal, 1), Vector4(0, 0, -1, 1));
    EXPECT_EQ(ReadCopied(copy, Usage::Normal, 2), Vector4(0, 0, -1, 1));
    EXPECT_EQ(ReadCopied(copy, Usage::Tangent), Vector4(1, 0, 0, -1));
    EXPECT_TRUE(copy.Reports("value-repaired"));
}

TEST(GlbGeometry, EveryPartOfAMeshGetsItsTargetsAndTheirNames) {
    ModelData model = MakeStrip();
    model.VertexSets.push_back(model.VertexSets[0]);
    model.VertexSets[1].MorphTargets = {{std::vector(4, Vector3::UnitY)}, {}};
    model.Parts.push_back(model.Parts[0]);
    model.Parts[1].Vertices = 1;
    model.Meshes = {{.PartCount = 2, .MorphWeights = {0.5F, 0}, .MorphTargetNames = {"Up", "Still"}, .Tags = 7}};
    const ModelData copy = GlbCopy(model).Model;
    for (const VertexData& vertices : copy.VertexSets) EXPECT_EQ(vertices.MorphTargets.size(), 2U);
    EXPECT_EQ(copy.Meshes.at(0).MorphTargetNames, model.Meshes[0].MorphTargetNames);
    EXPECT_EQ(copy.Meshes[0].MorphWeights, model.Meshes[0].MorphWeights);
    EXPECT_EQ(copy.Meshes[0].Tags["tag"], TagValue(7));
}

TEST(GlbGeometry, AModelWithNothingToDrawHasNoEmptyLists) {
    ModelData model = MakeStrip();
    model.Parts[0].PrimitiveCount = 0;
    model.Skins.emplace_back();
    const GlbCopy copy(model);
    EXPECT_FALSE(copy.Says("[]") || copy.Says("buffer") || copy.Says("mesh"));
    EXPECT_TRUE(copy.Reports("empty-left-out"));
}

TEST(GlbSkins, EightInfluencesAreKeptAndARepeatedJointIsMerged) {
    ModelData model = MakeSkinnedStrip(300);
    PutConstant(model, Usage::BlendIndices, Format::Vector4, Vector4(299, 1, 2, 3));
    PutConstant(model, Usage::BlendIndices, Format::Vector4, Vector4(4, 5, 6, 299), 1);
    for (const int set : {0, 1}) {
        PutConstant(model, Usage::BlendWeight, Format::Vector4, Vector4(0.125F), static_cast<std::uint8_t>(set));
    }
    const GlbCopy copy(model);
    EXPECT_EQ(ReadCopied(copy, Usage::BlendIndices), Vector4(299, 1, 2, 3));
    EXPECT_EQ(ReadCopied(copy, Usage::BlendWeight), Vector4(0.25F, 0.125F, 0.125F, 0.125F));
    EXPECT_EQ(ReadCopied(copy, Usage::BlendIndices, 0, 1), Vector4(4, 5, 6, 0));
    EXPECT_EQ(ReadCopied(copy, Usage::BlendWeight, 0, 1), Vector4(0.125F, 0.125F, 0.125F, 0));
}

TEST(GlbSkins, OnlyTheWeightsThatTheEffectReadsCount) {
    ModelData model = MakeSkinnedStrip(2);
    model.Materials[0].Stock = {.Kind = StockEffectKind::Skinned, .WeightsPerVertex = 1};
    const GlbCopy copy(model);
    EXPECT_EQ(ReadCopied(copy, Usage::BlendWeight), Vector4::UnitX);
    EXPECT_TRUE(copy.Reports("value-repaired"));
}

TEST(GlbSkins, JointsAreDistinctNodesUnderOneRoot) {
    ModelData model = MakeSkinnedStrip(3);
    model.Bones[2].Parent = -1;
    model.Skins[0].Joints = {2, 3, 3};
    const ModelData copy = GlbCopy(model).Model;
    const std::vector<int>& joints = copy.Skins.at(0).Joints;
    EXPECT_EQ(copy.Bones.at(static_cast<std::size_t>(joints.at(2))).Parent, joints[1]);
    EXPECT_EQ(std::ranges::count(copy.Bones, 0, &BoneData::Parent), 1);
}

TEST(GlbNodes, AMatrixThatShearsAndMirrorsIsExact) {
    ModelData model = MakeStrip();
    BoneData& bone = model.Bones[1];
    bone.ExactTransform = Matrix(2, 1, 0, 0, 0.5F, -1, 3, 0, 0, 1, 1, 0, 4, 5, 6, 1);
    bone.ExactTransform->Decompose(bone.Scale, bone.Rotation, bone.Translation);
    const GlbCopy copy(model);
    const AffineMatrix placed = PosedModel(copy.Model).Bones.at(static_cast<std::size_t>(copy.Model.Meshes.at(0).Bone));
    for (const Vector3& point : {Vector3::Zero, Vector3::UnitX, Vector3::UnitY, Vector3::UnitZ}) {
        ExpectNearPoint(placed.Transform(point), Vector3::Transform(point, *bone.ExactTransform), 1e-6F);
    }
    EXPECT_FALSE(copy.Says("matrix"));
    EXPECT_TRUE(copy.Reports("node-added"));
}

TEST(GlbNodes, TagsBecomeExtras) {
    ModelData model = MakeTexturedStrip();
    model.Bones[0].Tags = TagValue::FromTags({{"whole", 2}, {"number", 2.0}});
    model.Bones[1].Tags = TagValue::FromTags(
        {{"point", Vector3(1, 2, 3)}, {"image", TagValue::FromImage(0)}, {"object", TagValue::FromObject(1)}});
    model.Tags = "of the model";
    const GlbCopy copy(model);
    EXPECT_EQ(copy.Model.Bones.at(0).Tags, model.Bones[0].Tags);
    EXPECT_TRUE(copy.Says(R"("extras":{"point":[1,2,3],"image":{"image":0},"object":null})"));
    EXPECT_TRUE(copy.Says(R"("extras":"of the model")"));
    EXPECT_TRUE(copy.Reports("tag-dropped") && copy.Reports("tag-converted"));
}

TEST(GlbNodes, ALightIsBroughtInsideGltfsRanges) {
    ModelData model = MakeStrip();
    const float right = std::acos(0.0F);
    model.Lights = {
        {"Lamp", 1, {.Kind = LightKind::Spot, .Color = {4, 2, 0}, .InnerConeAngle = right, .OuterConeAngle = right}}};
    const Light light = GlbCopy(model).Model.Lights.at(0).Light;
    EXPECT_EQ(light.Color, Vector3(1, 0.5F, 0));
    EXPECT_EQ(light.Intensity, 4);
    EXPECT_LT(light.InnerConeAngle, light.OuterConeAngle);
    EXPECT_LT(double{light.OuterConeAngle}, std::acos(0.0));
}

TEST(GlbClips, AClipLastsItsDurationWhereverItsKeysEnd) {
    using enum Interpolation;
    for (const float duration : {0.0F, 0.25F, 1.0F, 1.5F, 4.0F}) {
        SCOPED_TRACE(duration);
        const std::initializer_list<float> times = {0, 0.2F, 0.7F, 1.2F, 1.5F, 3, 4};
        ExpectSameSlide(MakeSlidingStrip(duration, Step, {0.5F, 1, 2}, {1, 3, 2}), times);
        ExpectSameSlide(MakeSlidingStrip(duration, Linear, {0.5F, 1, 2}, {1, 3, 2}), times);
        ExpectSameSlide(MakeSlidingStrip(duration, CubicSpline, {0.5F, 1, 2}, {9, 1, 2, -1, 3, 4, 5, 2, 7}), times);
    }
}

TEST(GlbClips, KeysAtOneTimeStillJump) {
    ExpectSameSlide(MakeSlidingStrip(2, Interpolation::Linear, {0, 0, 1, 1, 1, 2}, {9, 0, 1, 7, 5, 6}),
                    {0, 0.5F, 0.999F, 1, 1.5F});
}

TEST(GlbClips, ASplineOfOneKeyBecomesAStep) {
    const ModelData model = MakeSlidingStrip(1, Interpolation::CubicSpline, {1}, {4, 5, 6});
    ExpectSameSlide(model, {0, 1});
    EXPECT_FALSE(GlbCopy(model).Says("CUBICSPLINE"));
}

TEST(GlbClips, AClipWithoutChannelsKeepsItsNameAndDuration) {
    ModelData model = MakeStrip();
    model.Clips = {{"Wait", 3}};
    const GlbCopy copy(model);
    EXPECT_EQ(copy.Model.Clips.at(0).Name, "Wait");
    EXPECT_EQ(copy.Model.Clips[0].Duration, 3);
    EXPECT_TRUE(copy.Model.Clips[0].Channels.empty());
    EXPECT_FALSE(copy.Says("[]"));
}

TEST(GlbMaterials, AVariantWithOtherUvsGetsACopyOfItsMaterialThatIsAnimatedToo) {
    ModelData model = MakeTexturedStrip();
    PutConstant(model, Usage::TextureCoordinate, Format::Vector2, Vector2(1, 1));
    model.VertexSets.push_back(model.VertexSets[0]);
    PutConstant(model, Usage::TextureCoordinate, Format::Vector2, Vector2(2, 2));
    model.Variants = {{"Other", {{0, 0, 1}}}};
    model.Clips = {
        {"Shine", 0, {{ChannelKind::Roughness, Interpolation::Step, 0, std::vector{0.0F}, std::vector{0.5F}}}}};
    const GlbCopy copy(model);
    const VariantPart part = copy.Model.Variants.at(0).Parts.at(0);
    const int set = copy.Model.Materials.at(static_cast<std::size_t>(part.Material)).Maps[0].TextureCoordinate;
    EXPECT_EQ(ReadCopied(copy, Usage::TextureCoordinate, 0, set).X, 2);
    EXPECT_EQ(ReadCopied(copy, Usage::TextureCoordinate).X, 1);
    EXPECT_EQ(copy.Model.Clips.at(0).Channels.size(), 2U);
    EXPECT_FALSE(copy.Reports("variant-approximated"));

    PutConstant(model, Usage::Normal, Format::Vector3, Vector3::UnitX);
    EXPECT_TRUE(GlbCopy(model).Reports("variant-approximated"));
}

TEST(GlbMaterials, AMapWithoutItsImageIsLeftOutAndDoesNotGlow) {
    ModelData model = MakeStrip();
    model.Images = {{"lost.png"}, {"junk.png", ToBytes<char>({'?'})}};
    model.Materials[0].Pbr.Emissive = Vector3::One;
    model.Materials[0].GetMap(PbrMap::Emissive).Image = 0;
    model.Materials[0].GetMap(PbrMap::Normal).Image = 1;
    const GlbCopy copy(model);
    EXPECT_FALSE(copy.Says("Texture") || copy.Says("images") || copy.Says("emissive"));
    EXPECT_TRUE(copy.Reports("image-dropped"));
}

TEST(GlbMaterials, AWebpImageIsKeptUnderItsExtension) {
    ModelData model = MakeTexturedStrip();
    const std::string_view header = "RIFF....WEBPVP8L";
    model.Images[0].Encoded = ToBytes(std::vector(header.begin(), header.end()));
    const GlbCopy copy(model);
    EXPECT_TRUE(copy.Says(R"("extensionsRequired":["EXT_texture_webp"])"));
    EXPECT_TRUE(copy.Says(R"({"name":"paint","mimeType":"image/webp")"));
    EXPECT_EQ(formats::AsText(copy.Model.Images.at(0).Encoded), header);
}

TEST(GlbMaterials, ACompressedTextureBecomesAPng) {
    std::vector<std::uint32_t> dds(34);
    std::ranges::copy(std::array<std::uint32_t, 5>{0x20534444, 124, 0x1007, 4, 4}, dds.begin());
    std::ranges::copy(std::array<std::uint32_t, 3>{32, 4, 0x31545844}, dds.begin() + 19);  // DXT1
    dds[27] = 0x1000;
    dds[32] = 0xF800;  // One block, all of its first colour: red.
    ModelData model = MakeTexturedStrip();
    model.Images[0].Encoded = ToBytes(dds);
    const GlbCopy copy(model);
    const Bytes& image = copy.Model.Images.at(0).Encoded;
    EXPECT_EQ(DetectImageType(image), "image/png");
    EXPECT_EQ(DecodeImage(image, "copy").Pixels, std::vector(16, Color::Red));
    EXPECT_TRUE(copy.Reports("image-transcoded"));
}

TEST(GlbMaterials, BrightEmissionBecomesStrengthAndABrightBaseIsReported) {
    ModelData model = MakeStrip();
    model.Materials[0].Pbr.Emissive = {4, 2, 0};
    const GlbCopy glowing(model);
    EXPECT_EQ(glowing.Model.Materials.at(0).Pbr.Emissive, Vector3(1, 0.5F, 0));
    EXPECT_EQ(glowing.Model.Materials[0].Pbr.EmissiveStrength, 4);
    EXPECT_TRUE(glowing.Losses.empty());
    model.Materials[0].Pbr.BaseColor.X = 2;
    EXPECT_TRUE(GlbCopy(model).Reports("value-nonstandard"));
}

TEST(GlbStockEffects, ColoursBecomeLinearAndPowerBecomesRoughness) {
    const MaterialData material =
        CopyStock({.DiffuseColor = {0.5F, 1, 2}, .EmissiveColor = {0, 0, 1}, .SpecularPower = 30, .Alpha = 0.5F});
    EXPECT_LE(Vector4::Distance(material.Pbr.BaseColor, {0.214F, 1, 1, 0.5F}), 1e-3);
    EXPECT_EQ(material.Pbr.AlphaMode, AlphaMode::Blend);
    EXPECT_EQ(material.Pbr.Metallic, 0);
    EXPECT_FLOAT_EQ(material.Pbr.Roughness, 0.5F);
    EXPECT_EQ(material.GetMap(PbrMap::Emissive).Image, 0);
    EXPECT_EQ(CopyStock({.SpecularColor = {}}).Pbr.Specular, 0);
    EXPECT_NEAR(CopyStock({.SpecularColor = Vector3(0.25F), .SpecularPower = 18}).Pbr.Specular, 0.509, 1e-3);
    EXPECT_EQ(CopyStock({.Lighting = StockLighting::Unlit}).Pbr.Shading, ShadingModel::Unlit);
    EXPECT_EQ(CopyStock({.Kind = StockEffectKind::EnvironmentMap, .FresnelFactor = 0}).Pbr.Metallic, 1);
    const MapData second =
        CopyStock({.Kind = StockEffectKind::DualTexture, .SecondMap = {0}}).GetMap(PbrMap::Occlusion);
    EXPECT_EQ(second, MapData{0});
}

TEST(GlbStockEffects, AnAlphaTestBecomesAMaskIfItKeepsHighValues) {
    const auto copy = [](CompareFunction function) {
        return CopyStock({.Kind = StockEffectKind::AlphaTest, .AlphaFunction = function, .ReferenceAlpha = 128}).Pbr;
    };
    EXPECT_EQ(copy(CompareFunction::Greater).Shading, ShadingModel::Unlit);
    EXPECT_FLOAT_EQ(copy(CompareFunction::Greater).AlphaCutoff * 255, 128.5F);
    EXPECT_FLOAT_EQ(copy(CompareFunction::GreaterEqual).AlphaCutoff * 255, 127.5F);
    EXPECT_GT(copy(CompareFunction::Never).AlphaCutoff, 1);
    EXPECT_EQ(copy(CompareFunction::Less).AlphaMode, AlphaMode::Opaque);
}

TEST(GlbStockEffects, ATexturesAlphaIsOpacityUnlessTheEffectIsTheGames) {
    const StockMaterial stock;
    ModelData model = MakeTexturedStrip(&stock);
    const auto copyMode = [&](int alpha) {
        model.Images[0].Encoded = EncodePng({2, 1, {Color::Red, Color(0, 0, 0, alpha)}});
        return GlbCopy(model).Model.Materials.at(0).Pbr.AlphaMode;
    };
    EXPECT_EQ(copyMode(255), AlphaMode::Opaque);
    EXPECT_EQ(copyMode(0), AlphaMode::Mask);
    EXPECT_EQ(copyMode(99), AlphaMode::Blend);
    model.Materials[0].CustomEffect = "shiny";
    EXPECT_EQ(copyMode(99), AlphaMode::Opaque);
}

TEST(GlbStockEffects, WithoutNormalsItIsUnlitAndWithoutUvsUntextured) {
    const StockMaterial stock;
    ModelData model = MakeTexturedStrip(&stock);
    model.VertexSets[0].Attributes.resize(1);
    const GlbCopy copy(model);
    EXPECT_EQ(copy.Model.Materials.at(0).Pbr.Shading, ShadingModel::Unlit);
    EXPECT_TRUE(copy.Model.Images.empty());
}

TEST(GlbMaterials, AUvSetThatAMapNeedsAndThePartLacksIsZero) {
    ModelData model = MakeTexturedStrip();
    model.Materials[0].GetMap(PbrMap::BaseColor).TextureCoordinate = 1;
    EXPECT_EQ(ReadCopied(GlbCopy(model), Usage::TextureCoordinate, 3, 1), Vector4::UnitW);
}

TEST(GlbStockEffects, VertexColoursAreLinearAndThereOnlyIfEnabled) {
    ModelData model = MakeStrip();
    PutConstant(model, Usage::Color, Format::Color, Color(128, 255, 0, 51));
    StockMaterial& stock = model.Materials[0].Stock.emplace();
    EXPECT_FALSE(GlbCopy(model).Says("COLOR_0"));
    stock.VertexColorEnabled = true;
    EXPECT_LE(Vector4::Distance(ReadCopied(GlbCopy(model), Usage::Color), {0.216F, 1, 0, 0.2F}), 1e-3);
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "a.glb", {.Strict = true}); }).GetCode(),
              "material-approximated");
}

TEST(GlbLimits, MoreThanFourGibibytesIsRefused) {
    ModelData model = MakeTexturedStrip();
    std::vector<std::byte> large(model.Images[0].Encoded.begin(), model.Images[0].Encoded.end());
    large.resize(std::size_t{4} << 20);
    model.Images.assign(1024, {"large", std::move(large)});
    std::vector<TagValue> uses(model.Images.size());
    for (std::size_t image = 0; image < uses.size(); ++image)
        uses[image] = TagValue::FromImage(static_cast<int>(image));
    model.Tags = TagValue::FromList(uses);
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "a.glb"); }).GetCode(), "output-too-large");
}

TEST(GlbLimits, TagsThatShareTheirContentsCannotFillMemory) {
    ModelData model = MakeStrip();
    for (int depth = 0; depth < 64; ++depth) model.Tags = TagValue::FromList({model.Tags, model.Tags});
    const SaveOptions options{.Limits = {.MaxExpandedBytes = 1 << 16}};
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "a.glb", options); }).GetCode(), "limit-exceeded");
}

}  // namespace
}  // namespace maquette::test
