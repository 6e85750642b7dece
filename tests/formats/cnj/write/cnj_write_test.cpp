#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/text.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/formats/load_model_data.hpp"
#include "maquette/formats/save_model_data.hpp"
#include "support/load_failure.hpp"
#include "support/model_generator.hpp"
#include "support/models.hpp"
#include "support/read_back.hpp"

namespace maquette::test {
namespace {

ModelData CopyThroughCnj(const ModelData& model) { return ReadBack(EncodeModelData(model, "m.cnj")).at(0); }

std::vector<std::string> ListNames(const EncodedModel& encoded) {
    std::vector<std::string> names;
    names.reserve(encoded.Files.size());
    for (const EncodedFile& file : encoded.Files) names.push_back(file.Name);
    return names;
}

/// At rest for a clip below 0.
GeometryMeasure MeasureAt(const ModelData& model, int clip = -1, float time = 0) {
    const AnimationSet animations(model);
    Pose pose(animations.GetSkeleton());
    if (clip >= 0) animations.GetClips()[static_cast<std::size_t>(clip)].Sample(time, pose);
    std::vector<AffineMatrix> bones(model.Bones.size());
    animations.GetSkeleton().Compose(pose, bones);
    return MeasureGeometry(model, animations, bones, pose.GetMorphWeights());
}

Vector3 GetCentre(const ModelData& model, int clip = -1, float time = 0) {
    return MeasureAt(model, clip, time).Centroid.value_or(Vector3(NAN));
}

/// `tolerance` is a share of the model's size.
void ExpectSameShape(const ModelData& model, const std::vector<ModelData>& copies, int clip, float time,
                     float tolerance = 1e-4F) {
    const GeometryMeasure wanted = MeasureAt(model, clip, time);
    std::optional<BoundingBox> bounds;
    std::uint64_t triangles = 0;
    Vector3 centres;
    for (const ModelData& copy : copies) {
        const GeometryMeasure measure = MeasureAt(copy, clip, time);
        if (measure.Bounds) bounds = BoundingBox::CreateMerged(bounds.value_or(*measure.Bounds), *measure.Bounds);
        triangles += measure.Triangles;
        centres += measure.Centroid.value_or(Vector3()) * static_cast<float>(measure.Triangles);
    }
    SCOPED_TRACE(testing::Message() << "clip " << clip << " at " << time);
    ASSERT_EQ(triangles, wanted.Triangles);
    ASSERT_EQ(bounds.has_value(), wanted.Bounds.has_value());
    const BoundingBox box = wanted.Bounds.value_or(BoundingBox());
    const float allowed = tolerance * std::max({1.0F, box.Min.Length(), box.Max.Length()});
    EXPECT_LE(Vector3::Distance(bounds.value_or(box).Min, box.Min), allowed);
    EXPECT_LE(Vector3::Distance(bounds.value_or(box).Max, box.Max), allowed);
    const Vector3 centre = centres / static_cast<float>(std::max<std::uint64_t>(triangles, 1));
    EXPECT_LE(Vector3::Distance(centre, wanted.Centroid.value_or(Vector3())), allowed);
}

ChannelData MakeKeys(ChannelKind kind, Interpolation interpolation, int target, std::vector<float> times,
                     std::vector<float> values) {
    return {kind, interpolation, target, std::move(times), std::move(values)};
}

ModelData MakeLitSquare() {
    ModelData model = MakeSquareModel();
    AddConstant(model.VertexSets[0], VertexElementUsage::Normal, VertexElementFormat::Vector3, Vector3::UnitZ);
    return model;
}

/// Skins a mesh of one square wholly to one of the joints.
void SkinSquare(ModelData& model, std::size_t mesh, std::vector<int> joints, std::uint16_t joint,
                const char* name = "") {
    const std::vector<Matrix> inverses(joints.size(), Matrix::Identity);
    model.Meshes[mesh].Skin = static_cast<int>(model.Skins.size());
    model.Skins.push_back({name, std::move(joints), inverses});
    VertexData& vertices = model.VertexSets[mesh];
    AddConstant(vertices, VertexElementUsage::BlendIndices, MakeVertexElementFormat(ComponentType::UShort, 4),
                std::array<std::uint16_t, 4>{joint});
    AddConstant(vertices, VertexElementUsage::BlendWeight, VertexElementFormat::Vector4, Vector4::UnitX);
}

TEST(WriteCnj, GeneratedModelsKeepTheirTrianglesAndPoses) {
    int posedCount = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        ModelData model = GenerateModel(seed);
        // The weights' track is not part of a clip in CNJ.
        for (ClipData& clip : model.Clips) {
            std::erase_if(clip.Channels,
                          [](const ChannelData& each) { return each.Kind == ChannelKind::MorphWeights; });
        }
        const EncodedModel encoded = EncodeModelData(model, "models/m.cnj");
        const std::vector<ModelData> copies = ReadBack(encoded);
        if (encoded.Report.Find("cnj-skin-approximated") != nullptr) {
            ExpectSameShape(model, copies, -1, 0, INFINITY);
            continue;
        }
        ++posedCount;
        ExpectSameShape(model, copies, -1, 0);
        for (std::size_t clip = 0; clip < model.Clips.size(); ++clip) {
            for (const float share : {0.0F, 0.313F, 0.777F, 1.0F}) {
                ExpectSameShape(model, copies, static_cast<int>(clip), share * model.Clips[clip].Duration, 5e-3F);
            }
        }
    }
    EXPECT_GT(posedCount, 25);
}

TEST(WriteCnj, GivesTheSameBytesForTheSameModel) {
    const EncodedModel first = EncodeModelData(GenerateModel(3), "m.cnj");
    const EncodedModel second = EncodeModelData(GenerateModel(3), "m.cnj");
    ASSERT_EQ(ListNames(first), ListNames(second));
    for (std::size_t file = 0; file < first.Files.size(); ++file) {
        EXPECT_TRUE(std::ranges::equal(first.Files[file].Contents, second.Files[file].Contents));
    }
}

TEST(WriteCnj, NamesItsFilesAsCnaDoesWithTheModelsLast) {
    ModelData model = MakePuppet();
    model.Images.push_back({"fur", EncodePng({1, 1, {Color::Red}})});
    model.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    EXPECT_EQ(ListNames(EncodeModelData(model, "a/m.CNJ")),
              (std::vector<std::string>{"a/m.skeleton.bin", "a/m_mesh0_idx.bin", "a/m_tex0.png", "a/m_mesh0_verts.bin",
                                        "a/m_mesh0_morph.bin", "a/m_Slide.cnj", "a/m.CNJ"}));

    model.Skins[0].Name = "";
    SkinSquare(model, AddSquare(model, Red), {1}, 0, "Static");
    AddSquare(model, Green);
    const EncodedModel split = EncodeModelData(model, "m.cnj");
    const std::vector<std::string> names = ListNames(split);
    ASSERT_EQ(split.ModelCount, 3U);
    EXPECT_EQ(std::vector(names.end() - 3, names.end()),
              (std::vector<std::string>{"m_skin0.cnj", "m_Static_2.cnj", "m_static.cnj"}));
    ExpectSameShape(model, ReadBack(split), 0, 0.5F);
}

TEST(WriteCnj, MakesNamesFromTheFileSafeAndDistinct) {
    ModelData model = MakeSquareModel();
    for (const char* name : {"../../up", "/abs", "a\\b:c", "Walk", "walk", "Walk", "", "nul", "\xFF\n\"", "dot. "}) {
        model.Clips.push_back({name});
    }
    model.Clips.push_back({std::string(1000, 'x')});
    model.Clips.push_back({std::string(1001, 'x')});
    for (const std::string& target :
         {std::string("m"), std::string("con"), std::string("./take:1"), std::string(250, 'n')}) {
        const EncodedModel encoded = EncodeModelData(model, target + ".cnj");
        std::set<std::string> folded;
        for (const EncodedFile& file : std::span(encoded.Files).first(encoded.Files.size() - 1)) {
            const std::string name = formats::ToLower(file.Name);
            EXPECT_TRUE(folded.insert(name).second) << name;
            EXPECT_EQ(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-"), name.size() - 4) << name;
            EXPECT_LT(name.size(), 255U);
        }
        const ModelData copy = ReadBack(encoded).at(0);
        ASSERT_EQ(copy.Clips.size(), model.Clips.size());
        EXPECT_EQ(copy.Clips[0].Name, "../../up");
        EXPECT_EQ(copy.Clips[5].Name, "Walk_5");
        EXPECT_EQ(copy.Clips[6].Name, "Clip6");
    }
    EXPECT_NE(ListNames(EncodeModelData(MakePuppet(), "CON.cnj"))[0], "CON.skeleton.bin");
    EXPECT_EQ(MeasureAt(ReadBack(EncodeModelData(model, "./take:1/m.cnj")).at(0)).Triangles, 2U);
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "a\"b/m.cnj"); }).GetCode(), "cnj-folder-unnameable");
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "../m.cnj"); }).GetCode(), "outside-root");
    EXPECT_THROW(EncodeModelData(model, "m.obj"), ArgumentException);
}

TEST(WriteCnj, FollowsStepsAndSplinesWithinTheStatedError) {
    ModelData model = MakeEmptyModel();
    AddSquare(model, Red, 1, AddBone(model, "Arm", 0));
    model.Clips = {
        {"Step", 2, {MakeKeys(ChannelKind::Translation, Interpolation::Step, 1, {0, 1}, {0, 0, 0, 5, 0, 0})}},
        {"Swing",
         2,
         {MakeKeys(ChannelKind::Translation, Interpolation::CubicSpline, 1, {0, 2},
                   {0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0})}},
        {"Turn",
         2,
         {MakeKeys(ChannelKind::Rotation, Interpolation::CubicSpline, 1, {0, 2},
                   {0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0})}}};
    const EncodedModel encoded = EncodeModelData(model, "m.cnj");
    EXPECT_NE(encoded.Report.Find("cnj-clip-approximated"), nullptr);
    const ModelData copy = ReadBack(encoded).at(0);
    EXPECT_EQ(GetCentre(copy, 0, 0.9998F).X, 0);
    EXPECT_EQ(GetCentre(copy, 0, 1).X, 5);
    for (int step = 0; step <= 200; ++step) {
        const float time = static_cast<float>(step) / 100;
        // The swing's range is 1.54, and the square's centre is 0.5 from the axis.
        EXPECT_NEAR(GetCentre(copy, 1, time).X, GetCentre(model, 1, time).X, 1.54e-3F) << time;
        EXPECT_LE(Vector3::Distance(GetCentre(copy, 2, time), GetCentre(model, 2, time)), 0.5e-3F) << time;
    }
}

TEST(WriteCnj, ASkeletonTakesInTheBonesAboveAndBetweenItsJoints) {
    ModelData model = MakeSquareModel();
    const int stand = AddBone(model, "Stand", 0, {0, 2, 0});
    const int mover = AddBone(model, "Mover", stand);
    const int hip = AddBone(model, "Hip", mover, {1, 0, 0});
    const int foot = AddBone(model, "Foot", AddBone(model, "Between", hip, {0, 0, 3}));
    model.Bones[static_cast<std::size_t>(stand)].Scale = {2, 1, 1};
    SkinSquare(model, 0, {foot, hip, foot}, 2);
    model.Skins[0].InverseBindMatrices = std::vector{Matrix::Identity, Matrix::Identity, Matrix::CreateScale(3)};
    model.Clips = {
        {"Go", 1, {MakeKeys(ChannelKind::Translation, Interpolation::Linear, mover, {0, 1}, {0, 0, 0, 7, 0, 0})}}};
    const EncodedModel encoded = EncodeModelData(model, "m.cnj", {.Strict = true});
    ExpectSameShape(model, ReadBack(encoded), -1, 0);
    ExpectSameShape(model, ReadBack(encoded), 0, 0.5F);

    // Only the bone that is two joints needs another, and only once.
    const ModelData second = CopyThroughCnj(ReadBack(encoded).at(0));
    EXPECT_EQ(second.Bones.size(), model.Bones.size() + 1);
    EXPECT_EQ(second.Skins.at(0).Joints, (std::vector{mover, hip, foot - 1, foot, foot + 1}));
    EXPECT_EQ(second.Bones.at(static_cast<std::size_t>(foot)).Name, "Foot");
    ExpectSameShape(model, {second}, 0, 0.5F);
}

TEST(WriteCnj, ALargeSkinIsExactWhileItsVerticesNameFewJoints) {
    ModelData model = MakeSquareModel();
    std::vector<int> joints(300);
    for (int& joint : joints) joint = AddBone(model, "Joint", 0, Vector3(static_cast<float>(model.Bones.size())));
    SkinSquare(model, 0, joints, 299);
    ExpectSameShape(model, ReadBack(EncodeModelData(model, "m.cnj", {.Strict = true})), -1, 0);

    for (const int joint : joints) model.Bones[static_cast<std::size_t>(joint)].Parent = joint - 1;
    const EncodedModel chain = EncodeModelData(model, "m.cnj");
    EXPECT_NE(chain.Report.Find("cnj-skin-approximated"), nullptr);
    EXPECT_EQ(MeasureAt(ReadBack(chain).at(0)).Triangles, 2U);
}

TEST(WriteCnj, TurnsClockwiseStripsIntoCounterClockwiseLists) {
    ModelData model = MakeSquareModel();
    model.VertexSets[0] = {.Count = 4, .Bounds = {{0, 0, 0}, {1, 1, 0}}};
    AddAttribute(model.VertexSets[0], VertexElementUsage::Position, VertexElementFormat::Vector3,
                 std::vector<Vector3>{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}});
    model.Parts[0] = {.PrimitiveType = PrimitiveType::TriangleStrip,
                      .FrontFace = Winding::Clockwise,
                      .NumVertices = 4,
                      .PrimitiveCount = 2};
    const ModelData copy = CopyThroughCnj(model);
    EXPECT_EQ(copy.Parts[0].FrontFace, Winding::CounterClockwise);
    std::vector<std::uint32_t> indices(copy.IndexSets[0].GetCount());
    for (std::uint32_t index = 0; index < indices.size(); ++index) indices[index] = copy.IndexSets[0].Get(index);
    EXPECT_EQ(indices, (std::vector<std::uint32_t>{0, 2, 1, 1, 2, 3}));
}

TEST(WriteCnj, TheNumberOfVerticesInUseDecidesTheSizeOfAnIndex) {
    ModelData model = MakeSquareModel();
    model.VertexSets[0] = {.Count = 70'000};
    AddConstant(model.VertexSets[0], VertexElementUsage::Position, VertexElementFormat::Vector3, Vector3());
    for (const std::uint32_t count : {65'535U, 65'536U}) {
        model.Parts[0] = {
            .PrimitiveType = PrimitiveType::PointList, .NumVertices = 70'000, .StartIndex = 9, .PrimitiveCount = count};
        const ModelData copy = CopyThroughCnj(model);
        EXPECT_EQ(copy.Parts[0].PrimitiveCount, count);
        EXPECT_EQ(GetSize(copy.IndexSets[0].ElementSize), count > 65'535 ? 4 : 2);
    }
}

TEST(WriteCnj, KeepsPbrMaterialsVariantsAndCameras) {
    ModelData model = MakeLitSquare();
    model.Images.push_back({"fur", EncodePng({1, 1, {Color::Red}})});
    MaterialData fur{.Pbr = {.BaseColor = {0.1F, 0.2F, 0.3F, 0.4F},
                             .Metallic = 0.5F,
                             .Roughness = 0.6F,
                             .Emissive = {0, 1, 0},
                             .AlphaMode = AlphaMode::Mask,
                             .AlphaCutoff = 0.25F,
                             .DoubleSided = true,
                             .Ior = 1.2F,
                             .Specular = 0.7F}};
    fur.GetMap(PbrMap::SpecularColor) = {.Image = 0,
                                         .Filter = TextureFilter::Point,
                                         .AddressV = TextureAddressMode::Mirror,
                                         .Transform = {{1, 2}, 3, {4, 5}}};
    model.Materials.push_back(fur);
    model.Variants = {{"Plain"}, {"Furry", {{0, 1}}}};
    model.Cameras.push_back({.Name = "Top",
                             .Bone = AddBone(model, "Eye", 0, {0, 9, 0}),
                             .Kind = ProjectionKind::Orthographic,
                             .Width = 4,
                             .Height = 2,
                             .NearPlane = 1,
                             .FarPlane = 5});

    const ModelData copy = ReadBack(EncodeModelData(model, "m.cnj", {.Strict = true})).at(0);
    ASSERT_EQ(copy.Variants.size(), 2U);
    const MaterialData& read = copy.Materials.at(static_cast<std::size_t>(copy.Variants[1].Parts.at(0).Material));
    EXPECT_EQ(read.Pbr, fur.Pbr);
    EXPECT_EQ(read.Maps, fur.Maps);
    EXPECT_TRUE(std::ranges::equal(copy.Images.at(0).Encoded, model.Images[0].Encoded));
    const CameraData& camera = copy.Cameras.at(0);
    EXPECT_EQ(camera.GetProjection(2), model.Cameras[0].GetProjection(2));
    EXPECT_EQ(copy.Bones.at(static_cast<std::size_t>(camera.Bone)).Name, "Eye");
}

TEST(WriteCnj, KeepsStockEffectsWithTheirValuesAndLights) {
    ModelData model = MakeLitSquare();
    const std::vector<StockMaterial> effects{
        {.Lighting = StockLighting::Stored, .Lights = {{{0, -1, 0}, {1, 0.5F, 0}}}},
        {.DiffuseColor = {0.5F, 0.25F, 0}, .Alpha = 0.5F, .Lighting = StockLighting::Unlit},
        {.DiffuseColor = {0.5F, 0.25F, 0}, .EmissiveColor = {0, 0, 1}, .SpecularPower = 5},
        {.Kind = StockEffectKind::AlphaTest, .AlphaFunction = CompareFunction::LessEqual, .ReferenceAlpha = 9},
        {.Kind = StockEffectKind::EnvironmentMap, .EnvironmentMapAmount = 0.5F, .FresnelFactor = 2}};
    for (const StockMaterial& stock : effects) {
        model.Materials[0].Stock = stock;
        StockMaterial read = CopyThroughCnj(model).Materials.at(0).Stock.value_or(StockMaterial());
        if (stock.Lighting == StockLighting::Unstated) read.Lighting = stock.Lighting;
        EXPECT_EQ(read, stock) << &stock - effects.data();
    }
}

TEST(WriteCnj, KeepsTheFirstTrackOfMorphWeights) {
    const ModelData copy = CopyThroughCnj(CopyThroughCnj(MakePuppet()));
    EXPECT_EQ(copy.Clips.size(), 2U);
    const auto movesWeights = [](const ClipData& clip) {
        return std::ranges::count(clip.Channels, ChannelKind::MorphWeights, &ChannelData::Kind) > 0;
    };
    const auto clip = std::ranges::find_if(copy.Clips, movesWeights);
    ASSERT_NE(clip, copy.Clips.end());
    EXPECT_FLOAT_EQ(GetCentre(copy, static_cast<int>(clip - copy.Clips.begin()), 0.5F).Y, 0.25F);
}

TEST(WriteCnj, ReportsWhatItCannotHoldAndRefusesThatWhenStrict) {
    const auto expectWarning = [](std::string_view code, auto change) {
        ModelData model = MakeLitSquare();
        change(model);
        EXPECT_NE(EncodeModelData(model, "m.cnj").Report.Find(code), nullptr) << code;
        EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "m.cnj", {.Strict = true}); }).GetCode(), code);
    };
    expectWarning("cnj-tags-dropped", [](ModelData& model) { model.Parts[0].Tags = 1; });
    expectWarning("cnj-visibility-dropped", [](ModelData& model) { model.Bones[0].Visible = false; });
    expectWarning("cnj-material-feature-dropped", [](ModelData& model) { model.Materials[0].Pbr.Clearcoat = 1; });
    expectWarning("cnj-material-approximated", [](ModelData& model) { model.Materials[0].Pbr.Transmission = 1; });
    expectWarning("cnj-light-dropped", [](ModelData& model) { model.Lights.resize(4); });
    expectWarning("cnj-light-approximated", [](ModelData& model) { model.Lights = {{.Light = {LightKind::Point}}}; });
    expectWarning("cnj-attribute-dropped", [](ModelData& model) {
        AddConstant(model.VertexSets[0], VertexElementUsage::Fog, VertexElementFormat::Single, 1.0F);
    });
    expectWarning("cnj-image-dropped", [](ModelData& model) {
        model.Images = {{"text", ToBytes(std::vector<char>(40, 'x'))}};
        model.Materials[0].GetMap(PbrMap::BaseColor).Image = 0;
    });
    expectWarning("cnj-channel-dropped", [](ModelData& model) {
        model.Clips = {{"Dull", 1, {MakeKeys(ChannelKind::Metallic, Interpolation::Linear, 0, {0}, {0})}}};
    });
}

TEST(WriteCnj, PlacesEachInstanceWithinTheLimits) {
    ModelData model = MakeSquareModel();
    model.Meshes[0].Instances = std::vector<InstanceData>(100, {.Translation = {1, 2, 3}});
    const EncodedModel encoded = EncodeModelData(model, "m.cnj");
    EXPECT_EQ(encoded.Files.size(), 3U);
    EXPECT_EQ(ReadBack(encoded).at(0).Meshes.size(), 100U);
    ExpectSameShape(model, ReadBack(encoded), -1, 0);
    const SaveOptions tight{.Limits = {.MaxExpandedBytes = 5000}};
    EXPECT_EQ(CatchLoadFailure([&] { EncodeModelData(model, "m.cnj", tight); }).GetCode(), "limit-exceeded");
}

}  // namespace
}  // namespace maquette::test
