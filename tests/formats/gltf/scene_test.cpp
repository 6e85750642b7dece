// Nodes, skins and animations.

#include <limits>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::test {
namespace {

using Usage = VertexElementUsage;
using Floats = std::vector<float>;
using Ints = std::vector<int>;

GltfFile MakeNodes(std::vector<std::string> nodes, std::string_view roots = "0") {
    GltfFile file = GltfFile::Triangle();
    file.Set("nodes", std::move(nodes));
    file.Set("scenes", {fmt::format("{{'nodes':[{}]}}", roots)});
    return file;
}

Ints GetField(const ModelData& model, int BoneData::*field) {
    Ints values;
    for (const BoneData& bone : model.Bones) values.push_back(bone.*field);
    return values;
}

/// Node 0 has the triangle and a skin of nodes 1 to 12. Each vertex has these weights, for joints 1, 2, 3 and so on.
template <class T>
GltfFile MakeSkinned(const std::vector<T>& weights, std::string_view members = "", std::uint8_t firstJoint = 1) {
    std::string attributes = "'COLOR_0':0";
    for (std::size_t set = 0; set < weights.size() / 4; ++set) {
        attributes += fmt::format(",'JOINTS_{0}':{1},'WEIGHTS_{0}':{2}", set, 2 + 2 * set, 3 + 2 * set);
    }
    GltfFile file = GltfFile::Triangle(attributes);
    for (std::size_t first = 0; first < weights.size(); first += 4) {
        std::vector<std::uint8_t> joints;
        std::vector<T> values;
        for (std::size_t i = 0; i < 12; ++i) {
            joints.push_back(static_cast<std::uint8_t>(firstJoint + first + i % 4));
            values.push_back(weights[first + i % 4]);
        }
        file.AddAccessor("VEC4", joints);
        file.AddAccessor("VEC4", values, members);
    }
    std::vector<std::string> nodes(13, "{'name':'Joint'}");
    nodes[0] = "{'mesh':0,'skin':0,'translation':[5,0,0],'children':[1,2,3,4,5,6,7,8,9,10,11,12]}";
    file.Set("nodes", nodes);
    file.Add("skins", "{'joints':[1,2,3,4,5,6,7,8,9,10,11,12]}");
    return file;
}

testing::AssertionResult HasWeights(const ModelData& model, const Vector4& expected, int set = 0) {
    const Vector4 weights = GetValue(model, Usage::BlendWeight, 2, set);
    return testing::AssertionResult((weights - expected).Length() < 1e-6F) << weights.ToString();
}

/// One clip that animates `path` of node 1, from accessor 2 to accessor 3.
GltfFile MakeAnimated(const Floats& times, std::string_view type, const Floats& values, std::string_view path,
                      std::string_view interpolation = "LINEAR") {
    GltfFile file = MakeNodes({"{'children':[1]}", "{'mesh':0}"});
    file.AddFloats("SCALAR", times);
    file.AddFloats(type, values);
    file.Add("animations", fmt::format("{{'samplers':[{{'input':2,'output':3,'interpolation':'{}'}}],"
                                       "'channels':[{{'sampler':0,'target':{{'node':1,'path':'{}'}}}}]}}",
                                       interpolation, path));
    return file;
}

Floats ToVector(const SharedArray<float>& values) { return {values.begin(), values.end()}; }

TEST(GltfNodes, TheRootComesFirstAndThenTheDefaultSceneParentsFirst) {
    GltfFile file =
        MakeNodes({"{'mesh':0}", "{'children':[0]}", "{'mesh':0}", "{'children':[1,4]}", "{'mesh':0}"}, "2");
    EXPECT_EQ(GetField(file.Load(), &BoneData::SourceNode), (Ints{-1, 2}));

    file.Add("scenes", "{'nodes':[3]}");
    file.Header += ",'scene':1";
    const ModelData model = file.Load({.Strict = true});
    EXPECT_EQ(model.Bones.at(0).Name, "Root");
    EXPECT_EQ(GetField(model, &BoneData::SourceNode), (Ints{-1, 3, 1, 0, 4}));
    EXPECT_EQ(GetField(model, &BoneData::Parent), (Ints{-1, 0, 1, 2, 1}));
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_EQ((Ints{model.Meshes[0].Bone, model.Meshes[1].Bone}), (Ints{3, 4}));
    EXPECT_EQ(model.Parts.size(), 1U);
}

TEST(GltfNodes, AVeryDeepChainLoads) {
    std::vector<std::string> nodes(100'000, "{'mesh':0}");
    for (std::size_t i = 1; i < nodes.size(); ++i) nodes[i - 1] = fmt::format("{{'children':[{}]}}", i);
    EXPECT_EQ(MakeNodes(nodes).Load().Meshes.at(0).Bone, 100'000);
}

TEST(GltfNodes, WhatIsNoTreeIsRefused) {
    EXPECT_TRUE(IsRefused(MakeNodes({"{'children':[0]}"}), "node-cycle", "nodes[0]"));
    EXPECT_TRUE(IsRefused(MakeNodes({"{}", "{}", "{'children':[1,3]}", "{'children':[2]}"}), "node-cycle", "nodes[2]"));
    EXPECT_TRUE(IsRefused(MakeNodes({"{'children':[2]}", "{'children':[2]}", "{}"}), "node-second-parent", "node 2"));
    EXPECT_TRUE(IsRefused(MakeNodes({"{'children':[1]}"}), "index-out-of-range", "nodes[0].children"));
    EXPECT_TRUE(IsRefused(MakeNodes({"{'mesh':1}"}), "index-out-of-range", "mesh 1"));
    EXPECT_TRUE(IsRefused(MakeNodes({"{}"}, "1"), "index-out-of-range", "scenes[0].nodes"));
}

TEST(GltfNodes, ASceneThatListsAChildPlacesItOnce) {
    const ModelData model = MakeNodes({"{'mesh':0}", "{'children':[0]}"}, "0,1").Load();
    EXPECT_EQ(GetField(model, &BoneData::SourceNode), (Ints{-1, 1, 0}));
    EXPECT_EQ(GetCodes(model), "scene-root-invalid");
}

TEST(GltfNodes, MeshesShowWithoutASceneOrWithoutNodes) {
    GltfFile file = GltfFile::Triangle();
    file.Set("scenes", {});
    EXPECT_EQ(GetCodes(file.Load()), "scene-missing");
    EXPECT_EQ(file.Load().Meshes.at(0).Bone, 1);
    file.Set("nodes", {});
    EXPECT_EQ(GetCodes(file.Load()), "meshes-unplaced");
    EXPECT_EQ(file.Load().Meshes.at(0).Bone, 0);
}

TEST(GltfNodes, AMeshWithoutPrimitivesIsDroppedAndItsNodeKept) {
    GltfFile file = MakeNodes({"{'mesh':1,'children':[1]}", "{'mesh':0}"});
    file.Add("meshes", "{'primitives':[]}");
    const ModelData model = file.Load();
    ASSERT_EQ(model.Meshes.size(), 1U);
    EXPECT_EQ(model.Meshes[0].Bone, 2);
    EXPECT_EQ(GetCodes(model), "mesh-empty");
}

TEST(GltfNodes, MirroredCollapsedAndShearedTransformsAreKept) {
    const ModelData model = MakeNodes({"{'mesh':0,'scale':[-1,-1,-1],'translation':[1,2,3],'rotation':[0,1,0,0]}",
                                       "{'scale':[0,0,0]}", "{'matrix':[1,0,0,0, 2,1,0,0, 0,0,1,0, 4,5,6,1]}",
                                       "{'matrix':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1]}"},
                                      "0,1,2,3")
                                .Load({.Strict = true});
    EXPECT_EQ(model.Bones.at(1).GetTransform(), Matrix(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1));
    EXPECT_EQ(model.Bones.at(2).GetTransform(), Matrix::CreateScale(0));
    EXPECT_EQ(model.Bones.at(3).GetTransform(), Matrix(1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1));
    EXPECT_EQ(model.Bones.at(3).Translation, Vector3(4, 5, 6));
    EXPECT_EQ(model.Bones.at(4).GetTransform(), Matrix::CreateScale(0));
}

TEST(GltfNodes, ARotationIsMadeUnit) {
    const ModelData model =
        MakeNodes({"{'mesh':0,'rotation':[0,2,0,0]}", "{'rotation':[0,0,0,0]}", "{'rotation':[0.707,0,0,0.707]}"},
                  "0,1,2")
            .Load();
    EXPECT_EQ(model.Bones.at(1).Rotation, Quaternion(0, 1, 0, 0));
    EXPECT_EQ(model.Bones.at(2).Rotation, Quaternion(0, 0, 0, 1));
    EXPECT_NEAR(model.Bones.at(3).Rotation.Length(), 1, 1e-6);
    EXPECT_EQ(GetCodes(model), "transform-repaired transform-repaired");
}

TEST(GltfSkin, ASkinnedMeshHangsOnTheRootWithIdentityBindsByDefault) {
    const ModelData model = MakeSkinned<float>({1, 0, 0, 0}).Load({.Strict = true});
    EXPECT_EQ((Ints{model.Meshes.at(0).Bone, model.Meshes.at(0).Skin}), (Ints{0, 0}));
    EXPECT_EQ(model.Skins.at(0).Joints.at(11), 13);
    EXPECT_EQ(model.Skins.at(0).InverseBindMatrices[11], Matrix::Identity);
    EXPECT_EQ(GetValue(model, Usage::BlendIndices, 0), Vector4(1, 2, 3, 4));
}

TEST(GltfSkin, InverseBindsStartAtBothOffsets) {
    GltfFile file = GltfFile::Triangle();
    file.AddView(ToText<float>({9, 9, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1}));
    file.Add("accessors", "{'bufferView':2,'byteOffset':8,'componentType':5126,'count':1,'type':'MAT4'}");
    file.Add("skins", "{'joints':[0],'inverseBindMatrices':2}");
    EXPECT_EQ(file.Load().Skins.at(0).InverseBindMatrices[0], Matrix::CreateTranslation(4, 5, 6));
    file.Add("skins", "{'joints':[0,0],'inverseBindMatrices':2}");
    EXPECT_TRUE(IsRefused(file, "accessor-mismatch", "skins[1]"));
}

TEST(GltfSkin, WeightsAreRenormalisedAsFloats) {
    const ModelData light = MakeSkinned<float>({0.25F, 0.25F, 0, -1}).Load();
    EXPECT_TRUE(HasWeights(light, {0.5F, 0.5F, 0, 0}));
    EXPECT_EQ(GetCodes(light), "weights-renormalized");

    const ModelData rounded = MakeSkinned<std::uint8_t>({127, 127, 0, 0}, "'normalized':true").Load();
    EXPECT_TRUE(HasWeights(rounded, {0.5F, 0.5F, 0, 0}));
    EXPECT_EQ(GetCodes(rounded), "weights-renormalized");

    EXPECT_TRUE(HasWeights(MakeSkinned<std::uint8_t>({204, 51, 0, 0}, "'normalized':true").Load({.Strict = true}),
                           {0.8F, 0.2F, 0, 0}));
    EXPECT_TRUE(HasWeights(MakeSkinned<std::uint16_t>({52428, 13107, 0, 0}, "'normalized':true").Load({.Strict = true}),
                           {0.8F, 0.2F, 0, 0}));
}

TEST(GltfSkin, AVertexWithoutWeightFollowsItsFirstJoint) {
    for (const float weight : {0.0F, std::numeric_limits<float>::quiet_NaN()}) {
        const ModelData model = MakeSkinned<float>({0, weight, 0, 0}).Load();
        EXPECT_TRUE(HasWeights(model, {1, 0, 0, 0}));
        EXPECT_EQ(GetValue(model, Usage::BlendIndices, 0).X, 1);
        EXPECT_EQ(GetCodes(model), "weights-zero");
    }
}

TEST(GltfSkin, EightInfluencesAreKeptAndOfMoreTheHeaviest) {
    EXPECT_TRUE(HasWeights(MakeSkinned(Floats(8, 0.125F)).Load({.Strict = true}), Vector4(0.125F), 1));

    const ModelData model =
        MakeSkinned<float>({.05F, .05F, .05F, .05F, .1F, .1F, .1F, .1F, .1F, .1F, .1F, .1F}, "", 0).Load();
    EXPECT_TRUE(HasWeights(model, Vector4(0.125F), 1));
    EXPECT_EQ(GetValue(model, Usage::BlendIndices, 0, 0), Vector4(4, 5, 6, 7));
    EXPECT_EQ(GetValue(model, Usage::BlendIndices, 0, 1), Vector4(8, 9, 10, 11));
    EXPECT_EQ(GetCodes(model), "influences-dropped");
}

TEST(GltfSkin, AJointBeyondTheSkinIsRefusedOnlyIfItHasWeight) {
    const ModelData model = MakeSkinned<float>({1, 0, 0, 0}, "", 11).Load();
    EXPECT_EQ(GetValue(model, Usage::BlendIndices, 0), Vector4(11, 0, 0, 0));
    EXPECT_EQ(GetCodes(model), "joints-repaired");
    EXPECT_TRUE(IsRefused(MakeSkinned<float>({0, 1, 0, 0}, "", 11), "joint-out-of-range", "joint 12"));
}

TEST(GltfSkin, EachPlacementHasItsOwnSkinOrNone) {
    GltfFile file = MakeSkinned<float>({1, 0, 0, 0});
    file.Add("skins", "{'joints':[2,1]}");
    file.Add("nodes", "{'mesh':0,'skin':1}");
    file.Add("nodes", "{'mesh':0}");
    file.Set("scenes", {"{'nodes':[0,13,14]}"});
    const ModelData model = file.Load();
    ASSERT_EQ(model.Meshes.size(), 3U);
    EXPECT_EQ((Ints{model.Meshes[0].Skin, model.Meshes[1].Skin, model.Meshes[2].Skin}), (Ints{0, 1, -1}));
    EXPECT_EQ(model.Meshes[2].Bone, 15);
    EXPECT_EQ(model.Skins.at(1).Joints, (Ints{3, 2}));
    EXPECT_EQ(model.Parts.size(), 1U);
}

TEST(GltfSkin, APropHangsOnItsJointBelowTheSkeletonsAncestors) {
    GltfFile file = MakeSkinned<float>({1, 0, 0, 0}, "", 0);
    file.Set("nodes",
             {"{'mesh':0,'skin':0}", "{'rotation':[1,0,0,0],'children':[2]}", "{'children':[3]}", "{'mesh':0}"});
    file.Set("skins", {"{'joints':[2],'skeleton':2}"});
    file.Set("scenes", {"{'nodes':[0,1]}"});
    const ModelData model = file.Load();
    EXPECT_EQ(model.Skins.at(0).Joints, Ints{3});
    EXPECT_EQ(GetField(model, &BoneData::Parent), (Ints{-1, 0, 0, 2, 3}));
    EXPECT_EQ((Ints{model.Meshes.at(1).Bone, model.Meshes.at(1).Skin}), (Ints{4, -1}));
}

TEST(GltfSkin, JointsOutsideTheSceneBecomeBonesOnlyIfTheSkinIsUsed) {
    GltfFile file = MakeSkinned<float>({1, 0, 0, 0}, "", 0);
    file.Set("nodes", {"{'mesh':0,'skin':0}", "{'mesh':0}", "{'children':[1,3]}", "{}"});
    file.Set("skins", {"{'joints':[1]}", "{'joints':[3]}"});
    const ModelData model = file.Load();
    EXPECT_EQ(GetField(model, &BoneData::SourceNode), (Ints{-1, 0, 2, 1}));
    EXPECT_EQ(model.Skins.at(0).Joints, Ints{3});
    EXPECT_EQ(model.Skins.at(1).Joints, Ints{0});
    EXPECT_EQ(model.Meshes.size(), 1U);
    EXPECT_NE(model.Report.Find("joints-outside-scene"), nullptr);
}

TEST(GltfSkin, APrimitiveWithoutJointsFollowsItsNodeAndStillMorphs) {
    GltfFile file = MakeSkinned<float>({1, 0, 0, 0});
    file.Set("meshes",
             {"{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'targets':[{'POSITION':1}]},"
              "{'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3},'targets':[{'POSITION':1}]}]}"});
    file.AddFloats("SCALAR", {0, 1});
    file.Add("animations",
             "{'samplers':[{'input':4,'output':4}],'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}");
    const ModelData model = file.Load();
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_EQ((Ints{model.Meshes[0].Bone, model.Meshes[0].Skin, model.Meshes[1].Bone, model.Meshes[1].Skin}),
              (Ints{0, 0, 1, -1}));
    EXPECT_EQ(GetVertices(model, model.Meshes[1].FirstPart).Find(Usage::BlendIndices), nullptr);
    const std::vector<ChannelData>& channels = model.Clips.at(0).Channels;
    EXPECT_EQ((Ints{channels.at(0).Target, channels.at(1).Target}), (Ints{0, 1}));
    EXPECT_EQ(GetCodes(model), "skin-without-joints");
}

TEST(GltfClip, AChannelTargetsItsNodesBoneByIndex) {
    const ModelData model =
        MakeAnimated({0.5F, 2}, "VEC3", {1, 2, 3, 4, 5, 6}, "translation", "STEP").Load({.Strict = true});
    const ClipData& clip = model.Clips.at(0);
    EXPECT_EQ(clip.Name, "");
    EXPECT_EQ(clip.Duration, 2);
    const ChannelData& channel = clip.Channels.at(0);
    EXPECT_EQ(channel.Target, 2);
    EXPECT_EQ(channel.Kind, ChannelKind::Translation);
    EXPECT_EQ(channel.Interpolation, Interpolation::Step);
    EXPECT_EQ(ToVector(channel.Times), (Floats{0.5F, 2}));
    EXPECT_EQ(ToVector(channel.Values), (Floats{1, 2, 3, 4, 5, 6}));
}

TEST(GltfClip, ASinglePoseIsAClipOfNoDuration) {
    const ClipData clip =
        MakeAnimated({0}, "VEC3", Floats(9, 1), "scale", "CUBICSPLINE").Load({.Strict = true}).Clips.at(0);
    EXPECT_EQ(clip.Duration, 0);
    EXPECT_EQ(clip.Channels.at(0).Interpolation, Interpolation::CubicSpline);
    EXPECT_EQ(clip.Channels.at(0).Values.size(), 9U);
}

TEST(GltfClip, QuantisedRotationsDecode) {
    GltfFile file = MakeAnimated({0}, "VEC4", {0, 0, 0, 1}, "rotation");
    file.AddAccessor<std::int16_t>("VEC4", {0, -32768, 0, 0}, "'normalized':true");
    file.Add("animations",
             "{'samplers':[{'input':2,'output':4}],'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}");
    EXPECT_EQ(ToVector(file.Load().Clips.at(1).Channels.at(0).Values), (Floats{0, -1, 0, 0}));
}

TEST(GltfClip, NegativeTimesShiftTheWholeClip) {
    GltfFile file = MakeAnimated({-1, 0, 1}, "VEC3", Floats(9), "scale");
    file.AddFloats("SCALAR", {0, 1, 4});
    file.Set("animations",
             {"{'samplers':[{'input':2,'output':3},{'input':4,'output':3}],'channels':["
              "{'sampler':0,'target':{'node':0,'path':'scale'}},{'sampler':1,'target':{'node':1,'path':'scale'}}]}"});
    const ModelData model = file.Load();
    EXPECT_EQ(ToVector(model.Clips.at(0).Channels.at(0).Times), (Floats{0, 1, 2}));
    EXPECT_EQ(ToVector(model.Clips.at(0).Channels.at(1).Times), (Floats{1, 2, 5}));
    EXPECT_EQ(model.Clips.at(0).Duration, 5);
    EXPECT_EQ(GetCodes(model), "times-shifted");
}

TEST(GltfClip, KeysOutOfOrderAreMovedUp) {
    const ModelData model = MakeAnimated({0, 2, 1}, "VEC3", Floats(9), "scale").Load();
    EXPECT_EQ(ToVector(model.Clips.at(0).Channels.at(0).Times), (Floats{0, 2, 2}));
    EXPECT_EQ(GetCodes(model), "times-unordered");
}

TEST(GltfClip, ChannelsThatCannotPlayAreDroppedButStillCountInTheDuration) {
    constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
    for (const GltfFile& file :
         {MakeAnimated({3}, "VEC3", {0, 0, 0}, "colour"), MakeAnimated({3}, "SCALAR", {0}, "weights"),
          MakeAnimated({3}, "VEC3", {0, notANumber, 0}, "scale")}) {
        const ModelData model = file.Load();
        EXPECT_TRUE(model.Clips.at(0).Channels.empty());
        EXPECT_EQ(model.Clips.at(0).Duration, 3);
        EXPECT_EQ(GetCodes(model), "channel-dropped");
    }
}

TEST(GltfClip, OnlyTheFirstChannelOfATargetInTheSceneIsKept) {
    GltfFile file = MakeAnimated({3}, "VEC3", {1, 1, 1}, "scale");
    file.Add("nodes", "{}");
    file.Add("animations",
             "{'samplers':[{'input':2,'output':3}],'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}},"
             "{'sampler':0,'target':{'node':1,'path':'scale'}},{'sampler':0,'target':{'node':2,'path':'scale'}},"
             "{'sampler':0,'target':{'path':'pointer'}}]}");
    const ModelData model = file.Load();
    EXPECT_EQ(model.Clips.at(1).Channels.size(), 1U);
    EXPECT_EQ(GetCodes(model), "channel-dropped nodes-left-out");
}

TEST(GltfClip, ValuesMustCoverTheKeys) {
    EXPECT_TRUE(
        IsRefused(MakeAnimated({0, 1}, "VEC3", Floats(3), "scale"), "accessor-mismatch", "animations[0].channels[0]"));
    EXPECT_TRUE(IsRefused(MakeAnimated({0}, "VEC3", Floats(3), "rotation"), "accessor-mismatch", "VEC4"));
    EXPECT_EQ(GetCodes(MakeAnimated({0}, "VEC3", Floats(6), "scale").Load()), "channel-repaired");
}

}  // namespace
}  // namespace maquette::test
