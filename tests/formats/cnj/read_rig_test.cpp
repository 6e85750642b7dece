// Skeletons, clips, skinned models and clips on their own.

#include <fmt/core.h>

#include <limits>

#include "formats/cnj/cnj_files.hpp"
#include "maquette/animation/animation_set.hpp"
#include "maquette/formats/load_clip.hpp"

namespace maquette::test {
namespace {

constexpr std::string_view Rig = "'skeleton':'skeleton.bin','animations':[{'name':'Slide','clip':'clip.bin'}]";

std::string MakeSkinnedEntry(std::string_view members = "'name':'Body'") {
    return CnjFiles::Entry(fmt::format("'effect':'SkinnedEffect',{}", members), 52);
}

std::string MakeClipDocument(std::string_view members) {
    return fmt::format("{{'cnjVersion':1,'type':'AnimationClip',{}}}", members);
}

/// Lifts bone 1 by 6 in three seconds.
constexpr std::string_view LiftTracks =
    "'duration':3,'targetSpace':'SceneNode','tracks':[{'boneIndex':1,'keys':[{'time':0},{'time':3,'translation':[0,6,0]"
    "}]}]";

TEST(CnjSkeleton, JointsFollowTheBonesAndClipsMoveThem) {
    const ModelData model = CnjFiles().Load(MakeSkinnedEntry(), Rig);
    ASSERT_EQ(model.Skins.size(), 1U);
    EXPECT_EQ(model.Skins[0].Joints, (std::vector{2, 3}));
    EXPECT_EQ(model.Clips[0].Name, "Slide");
    EXPECT_TRUE(IsAt(FindShift(model), {}));
    EXPECT_TRUE(IsAt(FindShift(model, 0, 0.5F), {1, 0, 0}));
}

TEST(CnjSkeleton, TheRootPrefixAndThenTheMeshsBoneApply) {
    CnjFiles files;
    files.Add("skeleton.bin", PackChunk(PackSkeleton(), Matrix::CreateTranslation(0, 0, 7), Matrix::CreateScale(9)));
    const std::string members = fmt::format("{},'bones':[{{}},{{'transform':[1,0,0,0,0,1,0,0,0,0,2,0,0,0,1,1]}}]", Rig);
    const std::string entry = MakeSkinnedEntry("'parentBone':1");
    EXPECT_TRUE(IsAt(FindShift(files.Load(entry, members), 0, 2), {4, 0, 15}));
    EXPECT_EQ(files.Refuse(entry + "," + MakeSkinnedEntry(), members), "skin-placement-differs at bones[1]");
    EXPECT_EQ(files.FindLoadableCuts("skeleton.bin", entry, members), std::vector{PackSkeleton().size()});
}

TEST(CnjSkeleton, TheBonesThatItNamesAreItsJointsOnlyIfTheyFit) {
    const auto load = [](std::string_view joints, int kneeParent = 1, int kneeHeight = 2) {
        return CnjFiles().Load(
            MakeSkinnedEntry(),
            fmt::format("{},'skeletonBones':[{}],'bones':[{{}},{{'transform':[1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]}},"
                        "{{'parent':{},'transform':[1,0,0,0,0,1,0,0,0,0,1,0,0,{},0,1]}}]",
                        Rig, joints, kneeParent, kneeHeight));
    };
    EXPECT_EQ(load("1,2").Skins.at(0).Joints, (std::vector{1, 2}));
    EXPECT_EQ(load("1,-1").Skins.at(0).Joints, (std::vector{1, 3}));
    EXPECT_TRUE(IsAt(FindShift(load("1,2"), 0, 0.5F), {1, 0, 0}));
    for (const ModelData& model : {load("1"), load("2,1"), load("1,1"), load("1,3"), load("-1,2"), load("1,-2"),
                                   load("1,2", 0), load("1,2", 1, 5)}) {
        EXPECT_EQ(model.Skins.at(0).Joints, (std::vector{3, 4}));
        EXPECT_EQ(model.Report[0].Code, "joints-added");
        EXPECT_TRUE(IsAt(FindShift(model, 0, 0.5F), {1, 0, 0}));
    }
}

TEST(CnjSkeleton, OnlyASkinnedEffectSkinsItsPart) {
    const ModelData model = CnjFiles().Load(CnjFiles::Entry("'partOfMesh':0,'effect':'SkinnedPbrEffect'", 68) + "," +
                                                CnjFiles::Entry("'partOfMesh':0,'effect':'PbrEffect'", 68),
                                            Rig);
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_TRUE(IsAt(FindShift(model, 0, 2), {2, 0, 0}));
}

TEST(CnjSkeleton, BadJointsAreRefusedAndBadWeightsRepaired) {
    CnjFiles files;
    files.Add("v52.bin", PackTriangle(52, 1, 0.5F));
    EXPECT_EQ(files.Refuse(MakeSkinnedEntry(), Rig), "weights-renormalized at meshes[0]");
    EXPECT_TRUE(IsAt(FindShift(files.Load(MakeSkinnedEntry(), Rig, {}), 0, 2), {4, 0, 0}));
    files.Add("v52.bin", PackTriangle(52, 2));
    EXPECT_EQ(files.Refuse(MakeSkinnedEntry(), Rig), "joint-out-of-range at meshes[0]");
    files.Add("skeleton.bin", PackChunk(1, 0, Matrix::Identity, Matrix::Identity));
    EXPECT_EQ(files.Refuse("", Rig), "invalid-hierarchy at skeleton.joints[0]");
    files.Add("skeleton.bin", PackChunk(-1));
    EXPECT_EQ(files.Refuse("", Rig), "sidecar-invalid at \"skeleton.bin\", byte 4");
}

TEST(CnjClips, DocumentsHoldTracksOrNameABinaryClip) {
    CnjFiles files;
    files.AddJson("lift.cnj", MakeClipDocument(LiftTracks));
    files.AddJson("slide.cnj", MakeClipDocument("'clipFile':'clip.bin'"));
    const std::string clips = "'animations':[{'name':'Lift','clip':'lift.cnj'},{'name':'Slide','clip':'slide.cnj'}]";
    const ModelData skinned = files.Load(MakeSkinnedEntry(), clips + ",'skeleton':'skeleton.bin'");
    EXPECT_TRUE(IsAt(FindShift(skinned, 0, 1), {0, 2, 0}));
    EXPECT_TRUE(IsAt(FindShift(skinned, 1, 1), {2, 0, 0}));

    const ModelData rigid = files.Load(CnjFiles::Entry(), clips, {});
    EXPECT_EQ(rigid.Clips.size(), 1U);
    EXPECT_TRUE(IsAt(FindShift(rigid, 0, 1), {0, 2, 0}));
    EXPECT_EQ(rigid.Report[0].Code, "clip-dropped");
    EXPECT_EQ(files.FindLoadableCuts("lift.cnj", MakeSkinnedEntry(), clips + ",'skeleton':'skeleton.bin'").size(), 0U);
}

TEST(CnjClips, StrayAndRepeatedTracksAreDropped) {
    CnjFiles files;
    const TransformKey lost{0, {9, 9, 9}};
    files.Add("clip.bin",
              PackChunk(1.0, 5, 1, 1, lost, 1, 1, TransformKey{0, {1, 2, 0}}, 1, 0, 2, 1, lost, -1, 1, lost));
    const ModelData model = files.Load(MakeSkinnedEntry(), Rig, {});
    EXPECT_EQ(model.Clips[0].Channels.size(), 3U);
    EXPECT_TRUE(IsAt(FindShift(model, 0), {1, 0, 0}));
    EXPECT_EQ(model.Report.size(), 3U);
}

TEST(CnjClips, DamagedClipsAreRefused) {
    CnjFiles files;
    EXPECT_EQ(files.FindLoadableCuts("clip.bin", "", Rig).size(), 0U);
    const auto refuse = [&] { return CatchLoadFailure([&] { LoadClip(files, "c"); }).GetCode(); };
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::pair<Bytes, const char*> binaries[] = {
        {PackChunk(-1.0, 0), "invalid-clip"},
        {PackChunk(1e300, 0), "invalid-clip"},
        {PackChunk(1.0, 0, 0), "sidecar-invalid"},
        {PackChunk(1.0, 1, 0, -1), "file-truncated"},
        {PackChunk(1.0, 1, 0, 2, TransformKey{1}, TransformKey{0}), "invalid-clip"},
        {PackChunk(1.0, 1, 0, 1, TransformKey{nan}), "invalid-clip"},
        {PackChunk(1.0, 1, 0, 1, TransformKey{0, {nan, 0, 0}}), "not-finite"},
        {PackChunk("some other kind of file"), "not-a-clip"},
        {formats::cnb::WriteContainer({}), "not-a-clip"},
        {Bytes(), "file-empty"}};
    for (const auto& [bytes, code] : binaries) {
        files.Add("c", bytes);
        EXPECT_EQ(refuse(), code);
    }
    const std::pair<const char*, const char*> documents[] = {
        {"'duration':1", "property-missing"},
        {"'tracks':[]", "property-missing"},
        {"'duration':1,'tracks':[],'clipFile':'clip.bin'", "property-invalid"},
        {"'duration':1,'tracks':[{'keys':[]}]", "property-missing"},
        {"'duration':1,'tracks':[{'boneIndex':0}]", "property-missing"},
        {"'duration':1,'tracks':[{'boneIndex':0,'keys':[{}]}]", "property-missing"},
        {"'duration':1,'tracks':[{'boneIndex':0,'keys':[{'time':0,'rotation':[0,0,0]}]}]", "property-invalid"},
        {"'clipFile':'c'", "file-truncated"},
        {"'cnjVersion':2", "version-unsupported"},
        {"'type':'Model'", "not-a-clip"}};
    for (const auto& [members, code] : documents) {
        files.AddJson("c", MakeClipDocument(members));
        EXPECT_EQ(refuse(), code) << members;
    }
}

TEST(SkinnedModelFile, EachPartIsANamedMeshAndPathsStartBesideTheManifest) {
    CnjFiles files;
    files.Add("hero/hat.png", "hat");
    const auto load = [&](std::string_view members) {
        files.AddJson(
            "hero/a.skinnedmodel.json",
            fmt::format("{{'skeleton':'../skeleton.bin','animations':[{{'name':'Slide','clip':'../clip.bin'}}],"
                        "'parts':[{{'name':'Body',{0}}},{{'name':'Hat',{0},{1}}}]}}",
                        "'vertices':'../v52.bin','indices':'../i.bin'", members));
        return LoadModelData(files, "hero/a.skinnedmodel.json", {.Strict = true});
    };
    const ModelData model = load("'texture':'hat.png','diffuseColor':[1,0,0,0.5]");
    ASSERT_EQ(model.Meshes.size(), 2U);
    EXPECT_EQ(model.Meshes[1].Name, "Hat");
    EXPECT_EQ(model.Images.at(0).Name, "hero/hat.png");
    EXPECT_TRUE(model.Materials[1].Stock ==
                (StockMaterial{.Kind = StockEffectKind::Skinned, .DiffuseColor = {1, 0, 0}, .Alpha = 0.5F}));
    EXPECT_TRUE(IsAt(FindShift(model, 0, 1), {2, 0, 0}));
    EXPECT_EQ(CatchLoadFailure([&] { load("'vertexStride':56"); }).GetPlace(), "parts[1].vertexStride");
}

TEST(LoadClip, AJointClipBindsToASkin) {
    CnjFiles files;
    files.Add("clips/Slide.clip.bin", PackBinaryClip());
    const ClipAsset clip = LoadClip(files, "clips/Slide.clip.bin", {.UnitScale = 2});
    EXPECT_EQ(clip.Clip.Name, "Slide");
    ModelData model = files.Load(MakeSkinnedEntry(), "'skeleton':'skeleton.bin'", {.UnitScale = 2});
    model.Clips.push_back(clip.Bind(model));
    model.Validate();
    EXPECT_TRUE(IsAt(FindShift(model, 0, 1) - FindShift(model), {4, 0, 0}));

    const AnimationSet animations(model);
    Pose pose;
    AnimationClip(clip.Bind(animations.GetSkins()[0].GetJoints()), animations.GetSkeleton()).Sample(2, pose);
    std::vector<AffineMatrix> absolute(model.Bones.size());
    animations.GetSkeleton().Compose(pose, absolute);
    EXPECT_TRUE(IsAt(absolute.back().ToMatrix().GetTranslation(), {8, 6, 0}));
    EXPECT_TRUE(clip.Bind(std::vector{5}).Channels.empty());
    EXPECT_THROW(clip.Bind(model, 1), ArgumentOutOfRangeException);
    EXPECT_EQ(CatchLoadFailure([&] { LoadClip(files, "clip.bin", {.UnitScale = 0}); }).GetCode(), "unit-scale-invalid");
}

TEST(LoadClip, ABoneClipNeedsNoSkin) {
    CnjFiles files;
    files.AddJson("lift.cnj", "\xEF\xBB\xBF" + MakeClipDocument(LiftTracks));
    const ClipAsset clip = LoadClip(files, "lift.cnj");
    ModelData model = files.Load(CnjFiles::Entry());
    model.Clips.push_back(clip.Bind(model));
    EXPECT_TRUE(IsAt(FindShift(model, 0, 2), {0, 4, 0}));
    EXPECT_TRUE(clip.Bind(files.Load("")).Channels.empty());
}

TEST(LoadClip, ABinaryClipMayStartWithABrace) {
    CnjFiles files;
    files.Add("c", PackChunk(std::uint64_t{0x4004111111227B20}, 0));
    EXPECT_NEAR(LoadClip(files, "c").Clip.Duration, 2.5, 0.1);
}

}  // namespace
}  // namespace maquette::test
