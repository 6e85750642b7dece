// What the layer makes of a ModelData: skeleton, skins, clips and measured geometry.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "animation/reference.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/animation/posed_geometry.hpp"

namespace maquette::test {
namespace {

constexpr Matrix Shear{1, 0.3F, 0, 0, 0.7F, -2, 0.1F, 0, 0.2F, 0.4F, 3, 0, 5, 6, 7, 1};

TEST(AffineMatrix, AgreesWithMatrix) {
    const Matrix other = Matrix::CreateRotationY(1) * Matrix::CreateTranslation(1, 2, 3);
    const AffineMatrix shear = AffineMatrix::FromMatrix(Shear);
    EXPECT_EQ(shear.X, Vector4(1, 0.7F, 0.2F, 5));
    EXPECT_EQ(shear.ToMatrix(), Shear);
    EXPECT_EQ(AffineMatrix::Identity.ToMatrix(), Matrix::Identity);
    EXPECT_LT(GetDistance(shear * AffineMatrix::FromMatrix(other), Shear * other), 1e-6);
    EXPECT_NEAR(shear.Determinant(), Shear.Determinant(), 1e-5);
    EXPECT_LT(Vector3::Distance(shear.Transform(Vector3(1, 2, 3)), Vector3::Transform(Vector3(1, 2, 3), Shear)), 1e-5);
}

TEST(AffineMatrix, ATransformedBoxIsTheBoxOfItsCorners) {
    const AffineMatrix shear = AffineMatrix::FromMatrix(Shear);
    std::vector<Vector3> corners;
    for (const float x : {-1.0F, 2.0F}) {
        for (const float y : {3.0F, 4.0F}) {
            for (const float z : {-6.0F, -5.0F}) corners.push_back(shear.Transform(Vector3(x, y, z)));
        }
    }
    EXPECT_EQ(shear.Transform(BoundingBox({-1, 3, -6}, {2, 4, -5})), BoundingBox::CreateFromPoints(corners));
}

TEST(Skeleton, AnExactTransformHoldsUntilAClipAnimatesItsBone) {
    const BoneData bone{.Translation = {1, 2, 3}, .ExactTransform = Shear};
    const AnimationSet animations(
        ModelData{.Bones = {bone, bone}, .Clips = {{"", 0, {MakeChannel(ChannelKind::Scale, 1, {0}, {2, 2, 2})}}}});
    const Skeleton& skeleton = animations.GetSkeleton();
    EXPECT_EQ(skeleton.GetRestTransforms()[1].ToMatrix(), Shear);

    Pose pose;
    std::vector<AffineMatrix> absolute(2);
    animations.GetClips()[0].Sample(0, pose);
    skeleton.Compose(pose, absolute);
    EXPECT_EQ(absolute[0].ToMatrix(), Shear);
    EXPECT_EQ(absolute[1].ToMatrix(), Matrix::CreateScale(2) * Matrix::CreateTranslation(1, 2, 3));
}

TEST(Skeleton, MorphWeightsRunMeshAfterMesh) {
    const Skeleton skeleton(
        ModelData{.Bones = {{.Name = "Hips"}}, .Meshes = {{.MorphWeights = {1, 2}}, {}, {.MorphWeights = {3}}}});
    EXPECT_EQ(skeleton.GetBoneNames()[0], "Hips");
    EXPECT_EQ(skeleton.GetMorphWeightCount(), 3);
    EXPECT_EQ(skeleton.GetMorphWeightCount(1), 0);
    EXPECT_EQ(skeleton.GetMorphWeightOffset(2), 2);
    EXPECT_EQ(skeleton.GetRestMorphWeights()[2], 3);
    EXPECT_THROW(skeleton.GetMorphWeightOffset(3), ArgumentOutOfRangeException);
}

TEST(AnimationSet, ArgumentsThatDoNotFitAreRefused) {
    const Skeleton one(ModelData{.Bones = {{}}});
    const Skeleton two(ModelData{.Bones = {{}, {}}});
    Pose pose(one);
    std::vector<AffineMatrix> matrices(2);
    EXPECT_THROW(two.Compose(pose, matrices), ArgumentException);
    EXPECT_THROW(one.Compose(pose, {}), ArgumentException);
    EXPECT_THROW(pose.Blend(Pose(two), 0.5F), ArgumentException);
    EXPECT_THROW(pose.Blend(Pose(one), 1.5F), ArgumentOutOfRangeException);
    EXPECT_THROW(pose.GetScale(1), ArgumentOutOfRangeException);
    EXPECT_THROW(AnimationClip({}, one).Sample(std::nanf(""), pose), ArgumentOutOfRangeException);
    const Skin skin({.Joints = {1}, .InverseBindMatrices = std::vector{Shear}});
    EXPECT_THROW(skin.ComputePalette(one.GetRestTransforms(), matrices), ArgumentException);
    EXPECT_THROW(skin.ComputePalette(two.GetRestTransforms(), {}), ArgumentException);
}

TEST(AnimationSet, InvalidDataIsRefused) {
    const auto withChannels = [](std::vector<ChannelData> channels) {
        return ModelData{.Bones = {{}}, .Clips = {{"", 1, std::move(channels)}}};
    };
    const ChannelData valid = MakeChannel(ChannelKind::Scale, 0, {0}, {1, 1, 1});
    for (const ModelData& model : {
             ModelData{.Bones = {{.Parent = 0}}},
             ModelData{.Bones = {{}}, .Skins = {{.Joints = {0}}}},
             ModelData{.Bones = {{}}, .Clips = {{"", -1}}},
             withChannels({MakeChannel(ChannelKind::Scale, 1, {0}, {1, 1, 1})}),
             withChannels({MakeChannel(ChannelKind::MorphWeights, 0, {0}, {1})}),
             withChannels({MakeChannel(ChannelKind::Scale, 0, {}, {})}),
             withChannels({MakeChannel(ChannelKind::Rotation, 0, {0}, {1, 1, 1})}),
             withChannels({MakeChannel(ChannelKind::Scale, 0, {1, 0}, {1, 1, 1, 2, 2, 2})}),
             withChannels({valid, valid}),
         }) {
        EXPECT_THROW(AnimationSet{model}, ArgumentException);
    }
}

TEST(AnimationSet, AnUnknownClipNameListsTheClips) {
    const AnimationSet animations(ModelData{.Bones = {{}}, .Clips = {{"Walk"}, {"Run"}, {"Run"}}});
    EXPECT_EQ(animations.GetClipIndex("Run"), 1);
    try {
        animations.GetClipIndex("Fly");
        FAIL();
    } catch (const KeyNotFoundException& error) {
        EXPECT_STREQ(error.what(), R"(There is no clip "Fly". The clips are 0 "Walk", 1 "Run", 2 "Run".)");
    }
}

TEST(AnimationSet, KeepsNothingOfTheModelAlive) {
    ModelData model{.Bones = {{}},
                    .Skins = {{.Joints = {0}, .InverseBindMatrices = std::vector{Shear}}},
                    .Clips = {{"", 1, {MakeChannel(ChannelKind::Scale, 0, {0, 1}, {1, 1, 1, 3, 3, 3})}}}};
    const std::weak_ptr<const void> arrays[] = {model.Skins[0].InverseBindMatrices.GetOwner(),
                                                model.Clips[0].Channels[0].Times.GetOwner(),
                                                model.Clips[0].Channels[0].Values.GetOwner()};
    const AnimationClip clip = AnimationSet(model).GetClips()[0];
    const AnimationSet animations(model);
    model = {};
    for (const auto& array : arrays) EXPECT_TRUE(array.expired());
    Pose pose;
    clip.Sample(0.5F, pose);
    EXPECT_EQ(pose.GetScale(0), Vector3(2, 2, 2));
}

TEST(AnimationClip, TwoEqualTimesMakeAJumpAndTheLaterKeyWins) {
    const Skeleton skeleton(ModelData{.Bones = {{}}, .Meshes = {{.MorphWeights = {0}}}});
    const AnimationClip clip({"", 4, {MakeChannel(ChannelKind::MorphWeights, 0, {1, 2, 2, 3}, {1, 2, 10, 20})}},
                             skeleton);
    const std::pair<float, float> expected[] = {{-5, 1},
                                                {0.5F, 1},
                                                {1.5F, 1.5F},
                                                {2, 10},
                                                {2.5F, 15},
                                                {3.5F, 20},
                                                {std::numeric_limits<float>::infinity(), 20}};
    Pose pose;
    for (const auto& [seconds, weight] : expected) {
        clip.Sample(seconds, pose);
        EXPECT_EQ(pose.GetMorphWeights()[0], weight) << seconds;
    }
}

TEST(AnimationClip, StaysNearTheSizeOfItsKeysWhateverTheTimelines) {
    constexpr std::size_t bones = 200;
    constexpr std::size_t keys = 100;
    const Skeleton skeleton(ModelData{.Bones = std::vector<BoneData>(bones)});
    const auto measure = [&](bool ownTimes, bool sameKeys) {
        ClipData clip{.Duration = 2 * keys};
        for (std::size_t bone = 0; bone < bones; ++bone) {
            std::vector<float> times;
            std::vector<float> values;
            for (std::size_t key = 0; key < keys; ++key) {
                times.push_back(static_cast<float>(key) + (ownTimes ? static_cast<float>(bone) / bones : 0));
                values.insert(values.end(), 3, static_cast<float>(key + bone));
            }
            clip.Channels.push_back(sameKeys && bone > 0 ? clip.Channels[0]
                                                         : MakeChannel(ChannelKind::Scale, 0, times, values));
            clip.Channels.back().Target = static_cast<int>(bone);
        }
        return AnimationClip(clip, skeleton).GetSizeInBytes();
    };
    // Less than a channel takes in the JSON of a glTF file.
    constexpr std::size_t allowance = bones * 64;
    EXPECT_LT(measure(true, false), bones * keys * 16 + allowance);
    EXPECT_LT(measure(false, false), bones * keys * 12 + allowance);
    EXPECT_LT(measure(false, true), keys * 16 + allowance);
}

template <class T>
VertexAttribute MakeAttribute(VertexElementUsage usage, std::uint8_t set, VertexElementFormat format,
                              std::vector<T> values) {
    return {usage, set, format, sizeof(T), ToBytes(std::move(values))};
}

/// A square of side 3 as vertices 1 to 4, in strip order, after a far vertex that no part uses.
ModelData MakeSquare(PartData part) {
    const std::vector<Vector3> positions{{99, 99, 99}, {0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {3, 3, 0}};
    return {
        .Bones = {{}, {.Parent = 0, .Translation = {0, 0, 10}}},
        .Meshes = {{.PartCount = 1}},
        .Parts = {part},
        .VertexSets = {{5, {MakeAttribute(VertexElementUsage::Position, 0, VertexElementFormat::Vector3, positions)}}},
        .IndexSets = {{.Data = ToBytes(std::vector<std::uint16_t>{3, 0, 1, 2})}}};
}

const PartData Triangle{.Indices = 0, .VertexOffset = 1, .NumVertices = 4, .StartIndex = 1, .PrimitiveCount = 1};

GeometryMeasure MeasureAtRest(const ModelData& model) {
    const AnimationSet animations(model);
    const Skeleton& skeleton = animations.GetSkeleton();
    return MeasureGeometry(model, animations, skeleton.GetRestTransforms(), skeleton.GetRestMorphWeights());
}

TEST(MeasureGeometry, CountsEachPlacementOfTheVerticesInUse) {
    ModelData model = MakeSquare(Triangle);
    model.Meshes.push_back({.Bone = 1, .PartCount = 1});
    const GeometryMeasure measure = MeasureAtRest(model);
    EXPECT_EQ(measure.Triangles, 2U);
    EXPECT_EQ(measure.Bounds, BoundingBox({0, 0, 0}, {3, 3, 10}));
    EXPECT_EQ(measure.Centroid, Vector3(1, 1, 5));
}

TEST(MeasureGeometry, AStripWeighsItsInnerVerticesMore) {
    ModelData model = MakeSquare({.Indices = 0,
                                  .PrimitiveType = PrimitiveType::TriangleStrip,
                                  .VertexOffset = 1,
                                  .NumVertices = 4,
                                  .PrimitiveCount = 2});
    const GeometryMeasure measure = MeasureAtRest(model);
    EXPECT_EQ(measure.Triangles, 2U);
    EXPECT_EQ(measure.Centroid, Vector3(1.5F, 1, 0));
}

TEST(MeasureGeometry, LinesHaveBoundsButNoCentroidAndNothingHasNeither) {
    const GeometryMeasure lines = MeasureAtRest(MakeSquare(
        {.PrimitiveType = PrimitiveType::LineList, .VertexOffset = 1, .NumVertices = 4, .PrimitiveCount = 1}));
    EXPECT_EQ(lines.Bounds, BoundingBox({0, 0, 0}, {3, 0, 0}));
    EXPECT_EQ(lines.Centroid, std::nullopt);
    EXPECT_EQ(lines.Triangles, 0U);
    EXPECT_EQ(MeasureAtRest(MakeSquare({})).Bounds, std::nullopt);
}

TEST(MeasureGeometry, MorphsAndThenSkinsByBothSetsOfInfluences) {
    ModelData model = MakeSquare(Triangle);
    model.Skins = {
        {.Joints = {0, 1}, .InverseBindMatrices = std::vector{Matrix::CreateScale(2), Matrix::CreateScale(2)}}};
    model.Meshes[0].Skin = 0;
    model.Meshes[0].MorphWeights = {0.5F};
    VertexData& vertices = model.VertexSets[0];
    vertices.MorphTargets = {{.Positions = std::vector<Vector3>(5, {2, 0, 0})}};
    const auto add = [&](VertexElementUsage usage, std::uint8_t set, Vector4 value) {
        vertices.Attributes.push_back(MakeAttribute(usage, set, VertexElementFormat::Vector4, std::vector(5, value)));
    };
    add(VertexElementUsage::BlendIndices, 0, {0, 0, 0, 0});
    add(VertexElementUsage::BlendWeight, 0, {0.5F, 0, 0, 0.25F});
    add(VertexElementUsage::BlendIndices, 1, {0, 1, 0, 0});
    add(VertexElementUsage::BlendWeight, 1, {0, 0.25F, 0, 0});
    EXPECT_EQ(MeasureAtRest(model).Bounds, BoundingBox({2, 0, 2.5F}, {8, 6, 2.5F}));
}

TEST(MeasureGeometry, RefusesAnotherModelsAnimationsOrAShortPose) {
    const ModelData model = MakeSquare(Triangle);
    const std::vector<AffineMatrix> absolute(2);
    EXPECT_THROW(MeasureGeometry(model, AnimationSet(ModelData{.Bones = {{}}}), absolute, {}), ArgumentException);
    EXPECT_THROW(MeasureGeometry(model, AnimationSet(model), {}, {}), ArgumentException);
}

}  // namespace
}  // namespace maquette::test
