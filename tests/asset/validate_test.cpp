#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "asset/attributes.hpp"
#include "asset/channel_properties.hpp"
#include "asset/special_numbers.hpp"
#include "maquette/asset/model_data.hpp"
#include "support/load_failure.hpp"

namespace maquette {
namespace {

using test::Infinity;
using test::MakeAttribute;
using test::MakeIndices;
using test::NotANumber;
using Usage = VertexElementUsage;
using Format = VertexElementFormat;
using Floats = std::vector<float>;

/// A skinned, morphed, animated and textured triangle, with a camera.
ModelData MakeModel() {
    ModelData model{.File = "m.glb"};
    model.Bones = {{.Name = "Root"}, {.Name = "Arm", .Parent = 0}};
    model.Meshes = {{.Name = "Body", .Skin = 0, .PartCount = 1, .MorphWeights = {0}}};
    model.Parts = {{.Indices = 0, .NumVertices = 3, .PrimitiveCount = 1}};
    model.VertexSets = {{
        .Count = 3,
        .Attributes = {MakeAttribute(Usage::Position, Format::Vector3, Floats(9)),
                       MakeAttribute(Usage::BlendIndices, Format::Byte4, std::vector<std::uint8_t>(12, 1)),
                       MakeAttribute(Usage::BlendWeight, Format::Vector4, Floats(12, 0.25F))},
        .MorphTargets = {{.Positions = std::vector<Vector3>(3)}},
    }};
    model.IndexSets = {MakeIndices<std::uint16_t>({0, 1, 2})};
    model.Images.resize(1);
    model.Materials.resize(1);
    model.Materials[0].GetMap(PbrMap::Normal).Image = 0;
    model.Skins = {{.Joints = {0, 1}, .InverseBindMatrices = std::vector<Matrix>(2)}};
    model.Clips = {{"Wave",
                    1,
                    {{ChannelKind::Rotation, Interpolation::Linear, 1, Floats{0, 1, 1}, Floats(12, 0.5F)},
                     {ChannelKind::MorphWeights, Interpolation::CubicSpline, 0, Floats{0}, Floats(3)}}}};
    model.Cameras = {{.FieldOfView = 1, .NearPlane = 1}};
    return model;
}

ContentLoadException GetFailure(const ModelData& model) {
    return test::CatchLoadFailure([&] { model.Validate(); });
}

using Change = void (*)(ModelData&);

/// Each change is made to a fresh, valid model.
void ExpectCode(const char* code, const std::vector<Change>& changes) {
    for (std::size_t index = 0; index < changes.size(); ++index) {
        ModelData model = MakeModel();
        changes[index](model);
        const ContentLoadException failure = GetFailure(model);
        EXPECT_EQ(failure.GetCode(), code) << "change " << index << ": " << failure.what();
    }
}

TEST(Validate, AcceptsWhatTheTypesAllow) {
    const std::vector<Change> changes{
        [](ModelData&) {},
        [](ModelData& m) { m = {.Bones = {BoneData{}}}; },
        [](ModelData& m) { m.Parts[0].Indices = -1; },
        [](ModelData& m) { m.Parts[0] = {}; },
        [](ModelData& m) { m.VertexSets[0].MorphTargets.clear(); },
        [](ModelData& m) {
            m.IndexSets[0] = MakeIndices<std::uint32_t>({0, 1, 2, 99});
        },
        [](ModelData& m) { m.Clips.push_back(m.Clips[0]); },
        [](ModelData& m) { m.Bones[1].Scale = {}; },
    };
    ExpectCode("none", changes);
}

TEST(Validate, RefusesEachReferenceOutOfRange) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Root = 2; },
        [](ModelData& m) { m.Bones[1].SourceNode = -2; },
        [](ModelData& m) { m.Meshes[0].Bone = -1; },
        [](ModelData& m) { m.Meshes[0].Skin = 1; },
        [](ModelData& m) { m.Meshes[0].FirstPart = UINT32_MAX; },
        [](ModelData& m) { m.Parts[0].Vertices = 1; },
        [](ModelData& m) { m.Parts[0].Indices = -2; },
        [](ModelData& m) { m.Parts.push_back({.Material = 1}); },
        [](ModelData& m) { m.Images.clear(); },
        [](ModelData& m) { m.Skins[0].Joints[1] = 2; },
        [](ModelData& m) { m.Clips[0].Channels[0].Target = 2; },
        [](ModelData& m) { m.Clips[0].Channels[1].Target = 1; },
        [](ModelData& m) { m.Cameras[0].Bone = 2; },
    };
    ExpectCode("reference-out-of-range", changes);
}

TEST(Validate, RequiresBonesWithParentsFirst) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Bones.clear(); },
        [](ModelData& m) { m.Bones[0].Parent = 1; },
        [](ModelData& m) { m.Bones[1].Parent = 1; },
        [](ModelData& m) { m.Bones[1].Parent = -2; },
    };
    ExpectCode("invalid-hierarchy", changes);
}

TEST(Validate, RefusesNumbersThatAreNotFinite) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Bones[1].Translation.Z = Infinity; },
        [](ModelData& m) { m.Bones[1].Rotation.W = NotANumber; },
        [](ModelData& m) { m.Bones[1].Scale.X = -Infinity; },
        [](ModelData& m) { m.Bones[1].ExactTransform.emplace().M44 = NotANumber; },
        [](ModelData& m) { m.Meshes[0].MorphWeights[0] = NotANumber; },
        [](ModelData& m) { m.VertexSets[0].Bounds.Max.Z = NotANumber; },
        [](ModelData& m) { m.VertexSets[0].MorphTargets[0].Positions = std::vector(3, Vector3(0, Infinity, 0)); },
        [](ModelData& m) { m.Materials[0].Pbr.Roughness = NotANumber; },
        [](ModelData& m) { m.Skins[0].InverseBindMatrices = std::vector(2, Matrix::CreateScale(Infinity)); },
        [](ModelData& m) { m.Clips[0].Duration = Infinity; },
        [](ModelData& m) { m.Clips[0].Channels[1].Times = Floats{NotANumber}; },
        [](ModelData& m) {
            m.Clips[0].Channels[1].Values = Floats{0, 0, NotANumber};
        },
        [](ModelData& m) { m.Cameras[0].FarPlane = Infinity; },
    };
    ExpectCode("not-finite", changes);
}

TEST(Validate, RefusesMalformedVertexAndIndexSets) {
    const std::vector<Change> vertices{
        [](ModelData& m) { m.VertexSets[0].Attributes[0].Usage = Usage::Normal; },
        [](ModelData& m) { m.VertexSets[0].Attributes[1].Usage = Usage::Position; },
        [](ModelData& m) { m.VertexSets[0].Attributes[0].Format = Format{0x05}; },
        [](ModelData& m) { m.VertexSets[0].Attributes[0].Stride = 8; },
        [](ModelData& m) { m.VertexSets[0].Attributes[0].Stride = 1U << 31; },
        [](ModelData& m) { m.VertexSets[0].Count = 4; },
        [](ModelData& m) { m.VertexSets[0].Bounds.Min.Y = 1; },
    };
    ExpectCode("invalid-vertices", vertices);
    const std::vector<Change> targets{
        [](ModelData& m) { m.VertexSets[0].MorphTargets[0].Normals = std::vector<Vector3>(2); },
        [](ModelData& m) { m.VertexSets[0].MorphTargets.resize(2); },
    };
    ExpectCode("invalid-morph-target", targets);
    const std::vector<Change> indices{
        [](ModelData& m) { m.IndexSets[0].ElementSize = IndexElementSize::ThirtyTwoBits; },
    };
    ExpectCode("invalid-indices", indices);
}

TEST(Validate, RefusesAPartWhoseWindowLeavesItsSets) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Parts[0].VertexOffset = UINT32_MAX; },
        [](ModelData& m) { m.Parts[0].StartIndex = UINT32_MAX; },
        [](ModelData& m) { m.Parts[0].PrimitiveCount = 0x55555556; },
        [](ModelData& m) { m.Parts[0] = {.NumVertices = 2, .PrimitiveCount = 1}; },
        [](ModelData& m) { m.Parts[0].PrimitiveType = PrimitiveType{9}; },
    };
    ExpectCode("invalid-part", changes);
}

TEST(Validate, NamesTheMeshThePartAndTheValueOfABadIndex) {
    ModelData model = MakeModel();
    model.IndexSets[0] = MakeIndices<std::uint16_t>({0, 3, 2});
    EXPECT_STREQ(GetFailure(model).what(),
                 "m.glb: mesh 0 'Body', part 0: index 3, at position 1, is out of range: there are 3 vertices "
                 "[index-out-of-range]");
}

TEST(Validate, HoldsEachPartOfASharedIndexSetToItsOwnWindow) {
    ModelData model = MakeModel();
    model.Parts = {{.Indices = 0, .NumVertices = 3, .PrimitiveCount = 5000},
                   {.Indices = 0, .NumVertices = 2, .StartIndex = 3000, .PrimitiveCount = 3000}};
    for (const std::size_t at : {0U, 2999U, 3000U, 4095U, 4096U, 8192U, 11999U, 12000U, 14999U}) {
        std::vector<std::uint32_t> indices(15000);
        indices[at] = 2;
        model.IndexSets[0] = MakeIndices(indices);
        EXPECT_EQ(GetFailure(model).GetCode(), at >= 3000 && at < 12000 ? "index-out-of-range" : "none") << at;
    }
}

TEST(Validate, RefusesMalformedSkinning) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Skins[0].Joints.push_back(0); },
        [](ModelData& m) { m.Meshes[0].Bone = 1; },
        [](ModelData& m) { m.VertexSets[0].Attributes.resize(1); },
        [](ModelData& m) { m.VertexSets[0].Attributes[2].Format = Format::Vector3; },
        [](ModelData& m) { m.VertexSets[0].Attributes.emplace_back(m.VertexSets[0].Attributes[1]).UsageIndex = 1; },
    };
    ExpectCode("invalid-skin", changes);
}

TEST(Validate, HoldsVerticesToEachSkinThatDrawsThem) {
    ModelData model = MakeModel();
    model.Skins.push_back({.Joints = {0}, .InverseBindMatrices = std::vector<Matrix>(1)});
    model.Meshes.emplace_back(model.Meshes[0]).Skin = 1;
    EXPECT_EQ(GetFailure(model).GetCode(), "joint-out-of-range");
    EXPECT_EQ(GetFailure(model).GetPlace(), "mesh 1 'Body', part 0");
}

TEST(Validate, ChecksJointsInAnyFormatAndInTheSecondSet) {
    const auto check = [](VertexAttribute joints, std::uint32_t stride) {
        ModelData model = MakeModel();
        std::vector<VertexAttribute>& attributes = model.VertexSets[0].Attributes;
        joints.Stride = stride;
        attributes.emplace_back(attributes[2]).UsageIndex = 1;
        attributes.emplace_back(std::move(joints)).UsageIndex = 1;
        return GetFailure(model).GetCode();
    };
    std::vector<std::uint16_t> shorts{0, 0, 0, 0, 9, 1, 1, 1, 1, 9, 0, 0, 0, 1};
    const Format fourShorts = MakeVertexElementFormat(ComponentType::UShort, 4);
    EXPECT_EQ(check(MakeAttribute(Usage::BlendIndices, fourShorts, shorts), 10), "none");
    EXPECT_EQ(check(MakeAttribute(Usage::BlendIndices, fourShorts, shorts), 8), "joint-out-of-range");
    shorts.back() = 2;
    EXPECT_EQ(check(MakeAttribute(Usage::BlendIndices, fourShorts, shorts), 10), "joint-out-of-range");
    for (const float joint : {1.0F, 2.0F, -1.0F, 0.5F, 1e20F, NotANumber}) {
        EXPECT_EQ(check(MakeAttribute(Usage::BlendIndices, Format::Vector4, Floats(12, joint)), 16),
                  joint == 1 ? "none" : "joint-out-of-range");
    }
}

TEST(Validate, RefusesMalformedClips) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Clips[0].Duration = -1; },
        [](ModelData& m) { m.Clips[0].Channels[0].Times = {}; },
        [](ModelData& m) {
            m.Clips[0].Channels[0].Times = Floats{-1, 0, 1};
        },
        [](ModelData& m) {
            m.Clips[0].Channels[0].Times = Floats{0, 1, 0.5F};
        },
        [](ModelData& m) { m.Clips[0].Channels[0].Values = Floats(13); },
        [](ModelData& m) { m.Clips[0].Channels[0].Kind = ChannelKind::Scale; },
        [](ModelData& m) { m.Clips[0].Channels[0].Kind = ChannelKind{200}; },
        [](ModelData& m) { m.Clips[0].Channels[1].Interpolation = Interpolation::Step; },
        [](ModelData& m) { m.Clips[0].Channels[1] = m.Clips[0].Channels[0]; },
    };
    ExpectCode("invalid-clip", changes);
}

TEST(Validate, RefusesMalformedMaterialsAndCameras) {
    const std::vector<Change> materials{
        [](ModelData& m) { m.Materials[0].Maps[4].TextureCoordinate = 2; },
        [](ModelData& m) { m.Materials[0].Maps[0].AddressV = TextureAddressMode{3}; },
        [](ModelData& m) { m.Materials[0].Pbr.AlphaMode = AlphaMode{3}; },
        [](ModelData& m) { m.Materials[0].Pbr.Shading = ShadingModel{3}; },
        [](ModelData& m) { m.Materials[0].Pbr.Ior = 0.5F; },
        [](ModelData& m) { m.Materials[0].Pbr.AttenuationDistance = 0; },
        [](ModelData& m) { m.Materials[0].Pbr.AttenuationDistance = NotANumber; },
    };
    ExpectCode("invalid-material", materials);
    const std::vector<Change> cameras{
        [](ModelData& m) { m.Cameras[0].FieldOfView = 4; },
        [](ModelData& m) { m.Cameras[0].AspectRatio = 0; },
        [](ModelData& m) { m.Cameras[0].NearPlane = 0; },
        [](ModelData& m) { m.Cameras[0].FarPlane = 1; },
        [](ModelData& m) { m.Cameras[0] = {.Kind = ProjectionKind::Orthographic, .Width = 1, .FarPlane = 1}; },
        [](ModelData& m) { m.Cameras[0] = {.Kind = ProjectionKind::Orthographic, .Width = 1, .Height = 1}; },
    };
    ExpectCode("invalid-camera", cameras);
}

TEST(Validate, RefusesExtendedFactorsThatAreNotFinite) {
    const std::vector<Change> changes{
        [](ModelData& m) { m.Materials[0].Pbr.Dispersion = Infinity; },
        [](ModelData& m) { m.Materials[0].Pbr.SheenColor.Y = NotANumber; },
        [](ModelData& m) { m.Materials[0].Maps.back().Transform.Scale.Y = NotANumber; },
    };
    ExpectCode("not-finite", changes);
}

/// Adds a channel of one key to the first clip.
ChannelData& AddChannel(ModelData& model, ChannelKind kind, int target = 0) {
    const Floats value(static_cast<std::size_t>(GetComponentCount(kind)), 1);
    return model.Clips[0].Channels.emplace_back(ChannelData{kind, Interpolation::Step, target, Floats{0}, value});
}

TEST(Validate, HoldsEveryKindOfChannelToItsOwnTargetsAndWidth) {
    for (auto index = static_cast<std::size_t>(ChannelKind::Visibility); index < ChannelKindCount; ++index) {
        SCOPED_TRACE(index);
        const auto kind = static_cast<ChannelKind>(index);
        ModelData model = MakeModel();
        model.Materials.resize(3);
        model.Lights.resize(4);
        model.Cameras.resize(5, CameraData(model.Cameras[0]));
        const int count = std::max(static_cast<int>(GetTarget(kind)) + 1, 2);
        AddChannel(model, kind, count - 1);
        EXPECT_EQ(GetFailure(model).GetCode(), "none");
        ChannelData& second = AddChannel(model, kind, count);
        EXPECT_EQ(GetFailure(model).GetCode(), "reference-out-of-range");
        second.Target = count - 1;
        EXPECT_EQ(GetFailure(model).GetCode(), "invalid-clip");
        second.Map = PbrMap::Normal;
        EXPECT_EQ(GetFailure(model).GetCode(), MovesMap(kind) ? "none" : "invalid-clip");
        second = {kind, Interpolation::Step, 0, Floats{0}, Floats(5)};
        EXPECT_EQ(GetFailure(model).GetCode(), "invalid-clip");
    }
    const std::vector<Change> changes{
        [](ModelData& m) { AddChannel(m, ChannelKind::Visibility).Interpolation = Interpolation::Linear; },
        [](ModelData& m) { AddChannel(m, ChannelKind::MapScale).Map = PbrMap{PbrMapCount}; },
    };
    ExpectCode("invalid-clip", changes);
}

TEST(Validate, ChecksTheDetailsOfAMeshAndTheScene) {
    ExpectCode("none", {[](ModelData& m) {
                   m.Meshes[0] = {.PartCount = 1,
                                  .MorphWeights = {0},
                                  .MorphTargetNames = {"Smile"},
                                  .Instances = std::vector<InstanceData>(2),
                                  .VisibilityBone = 1,
                                  .HasParentBone = false,
                                  .Sphere = BoundingSphere()};
                   m.SceneNames = {"Only"};
                   m.Scene = 0;
               }});
    ExpectCode("invalid-morph-target", {[](ModelData& m) { m.Meshes[0].MorphTargetNames.resize(2); }});
    ExpectCode("invalid-skin", {[](ModelData& m) { m.Meshes[0].Instances = std::vector<InstanceData>(1); }});
    const std::vector<Change> references{
        [](ModelData& m) { m.Meshes[0].VisibilityBone = 2; },
        [](ModelData& m) { m.Scene = 0; },
    };
    ExpectCode("reference-out-of-range", references);
    const std::vector<Change> numbers{
        [](ModelData& m) { m.Meshes[0] = {.Instances = std::vector(1, InstanceData{.Scale = Vector3(Infinity)})}; },
        [](ModelData& m) { m.Meshes[0].Sphere.emplace().Center.Y = NotANumber; },
    };
    ExpectCode("not-finite", numbers);
    const std::vector<Change> meshes{
        [](ModelData& m) { m.Meshes[0].Sphere.emplace().Radius = -1; },
        [](ModelData& m) { m.Meshes[0] = {.Bone = 1, .HasParentBone = false}; },
    };
    ExpectCode("invalid-mesh", meshes);
}

/// Gives the part a copy of its vertices under a variant.
VertexData& AddVariant(ModelData& model) {
    model.Variants = {{"Other", {{.Vertices = 1}}}};
    model.VertexSets.push_back(model.VertexSets[0]);
    return model.VertexSets.back();
}

TEST(Validate, HoldsAVariantToThePartsThatItChanges) {
    ExpectCode("none", {[](ModelData& m) { AddVariant(m); }});
    const std::vector<Change> references{
        [](ModelData& m) {
            m.Variants.push_back({"", {{.Part = 1}}});
        },
        [](ModelData& m) {
            m.Variants.push_back({"", {{.Material = 1}}});
        },
        [](ModelData& m) {
            m.Variants.push_back({"", {{.Vertices = 1}}});
        },
    };
    ExpectCode("reference-out-of-range", references);
    const std::vector<Change> mismatches{
        [](ModelData& m) {
            m.Variants.push_back({"", std::vector<VariantPart>(2)});
        },
        [](ModelData& m) { AddVariant(m).MorphTargets.clear(); },
        [](ModelData& m) { AddVariant(m).Attributes.resize(1); },
        [](ModelData& m) {
            AddVariant(m).Count = 2;
            m.VertexSets[1].MorphTargets[0] = {};
        },
    };
    ExpectCode("invalid-variant", mismatches);
    ExpectCode("joint-out-of-range",
               {[](ModelData& m) { AddVariant(m).Attributes[1].Data = ToBytes(std::vector<std::uint8_t>(12, 2)); }});
}

TEST(Validate, RefusesMalformedStockMaterials) {
    ExpectCode("none", {[](ModelData& m) { m.Materials[0].Stock.emplace().Lights.resize(3); }});
    const std::vector<Change> changes{
        [](ModelData& m) { m.Materials[0].Stock.emplace().Kind = StockEffectKind{5}; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().Lighting = StockLighting{4}; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().AlphaFunction = CompareFunction{8}; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().WeightsPerVertex = 3; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().Lights.resize(4); },
    };
    ExpectCode("invalid-material", changes);
    const std::vector<Change> numbers{
        [](ModelData& m) { m.Materials[0].Stock.emplace().EmissiveColor.Z = Infinity; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().FresnelFactor = NotANumber; },
        [](ModelData& m) { m.Materials[0].Stock.emplace().Lights.emplace_back().DiffuseColor.X = NotANumber; },
    };
    ExpectCode("not-finite", numbers);
    ExpectCode("reference-out-of-range", {[](ModelData& m) { m.Materials[0].Stock.emplace().SecondMap.Image = 1; }});
}

/// Each level holds the one below twice, so a walk that forgot what it had seen would never end.
TagValue Nest(TagValue value, int depth) {
    for (int level = 0; level < depth; ++level) {
        value = level % 2 == 0 ? TagValue::FromList({value, value}) : TagValue::FromTags({{"a", value}, {"b", value}});
    }
    return value;
}

TEST(Validate, BoundsTheDepthOfTagsAndChecksTheirImages) {
    ExpectCode("none", {[](ModelData& m) { m.Tags = Nest(TagValue::FromImage(0), 512); }});
    const std::vector<Change> depths{
        [](ModelData& m) { m.Bones[1].Tags = Nest(1, 513); },
        [](ModelData& m) {
            m.Tags = Nest(1, 500);
            m.Bones[1].Tags = Nest(m.Tags, 13);
        },
    };
    ExpectCode("invalid-tag", depths);
    const std::vector<Change> images{
        [](ModelData& m) { m.Tags = TagValue::FromImage(-1); },
        [](ModelData& m) { m.Meshes[0].Tags = Nest(TagValue::FromImage(1), 1); },
        [](ModelData& m) { m.Parts[0].Tags = Nest(TagValue::FromImage(1), 2); },
        [](ModelData& m) { m.Materials[0].Tags = Nest(TagValue::FromImage(1), 3); },
    };
    ExpectCode("reference-out-of-range", images);
}

TEST(Validate, RefusesMalformedLights) {
    ExpectCode("invalid-light", {[](ModelData& m) { m.Lights.push_back({.Light = {.Intensity = -1}}); }});
    ExpectCode("reference-out-of-range", {[](ModelData& m) { m.Lights.push_back({.Bone = 99}); }});
}

}  // namespace
}  // namespace maquette
