#include <gtest/gtest.h>

#include "animation/rigs.hpp"

namespace maquette::test {
namespace {

ModelData MakeHero() {
    return {.Bones = {{"Hips"}, {"Arm", 0}, {"Leg", 0}, {"Cape", 0}},
            .Meshes = {{.Name = "Face", .MorphWeights = {0, 0.25F}, .MorphTargetNames = {"Smile", "Blink"}}},
            .Skins = {{"Skin", {0, 1, 2, 3}, std::vector<Matrix>(4, Matrix::Identity)}},
            .Clips = {{"Idle", 1}}};
}

std::vector<std::string> ListEntries(const Report& report) {
    std::vector<std::string> entries;
    entries.reserve(report.size());
    for (const Diagnostic& entry : report) entries.push_back(entry.Code + " " + entry.Subject);
    return entries;
}

TEST(AddClips, BindsByNameAndReportsEachMismatchOnce) {
    const ModelData source{.Bones = {{"Hips"}, {"Tail", 0}, {"Leg", 0}, {"Arm", 1}},
                           .Meshes = {{.Name = "Hat", .MorphWeights = {0}},
                                      {.Name = "Face", .MorphWeights = {0, 0}, .MorphTargetNames = {"Frown", "Smile"}}},
                           .Clips = {{"Kick",
                                      2,
                                      {MakeSlide(1, 2, {9, 9, 9}), MakeSlide(2, 2, {2, 0, 0}),
                                       MakeSlide(3, 2, {0, 4, 0}), MakeChannel(ChannelKind::MorphWeights, 0, {0}, {1}),
                                       MakeChannel(ChannelKind::MorphWeights, 1, {0, 2}, {9, 0, 9, 1}),
                                       MakeChannel(ChannelKind::Roughness, 0, {0}, {1})}},
                                     {"Idle", 1, {MakeSlide(1, 1, {1, 1, 1})}}}};
    auto animations = std::make_shared<AnimationSet>(MakeHero());
    const Report report = animations->AddClips(source);
    EXPECT_EQ(ListEntries(report), (std::vector<std::string>{
                                       "clip-bone-unmatched Tail", "clip-parent-differs Arm", "clip-mesh-unmatched Hat",
                                       "clip-morph-unmatched Face.Frown", "clip-property-unbound Kick",
                                       "clip-unbound Idle", "clip-joint-unmatched Cape", "clip-name-taken Idle"}));
    EXPECT_EQ(report.Counts.Clips, 2U);

    Animator animator(animations);
    animator.Play("Kick", {.StartTime = 1});
    const Posed posed(animator);
    EXPECT_EQ(posed.GetPlace(1), Vector3(0, 2, 0));
    EXPECT_EQ(posed.GetPlace(2), Vector3(1, 0, 0));
    EXPECT_EQ(posed.Weights, (std::vector<float>{0.5F, 0.25F}));
}

TEST(AddClips, AModelsOwnClipsBindWithNothingToReport) {
    Dice dice(3);
    ModelData hero = MakeHero();
    hero.Bones[2].Name = "Arm";
    hero.Clips = dice.Many(8, [&] { return MakeRandomClip(dice, hero, 1); });
    for (std::size_t clip = 0; clip < 8; ++clip) hero.Clips[clip].Name = std::to_string(clip);
    auto animations = std::make_shared<AnimationSet>(hero);
    EXPECT_TRUE(animations->AddClips(hero, {.Prefix = "again/"}).empty());
    Animator animator(animations);
    for (const ClipData& clip : hero.Clips) {
        animator.Play(clip.Name, {.StartTime = 0.2F});
        const Posed own(animator);
        animator.Play("again/" + clip.Name, {.StartTime = 0.2F});
        EXPECT_EQ(Posed(animator).Bones, own.Bones);
        EXPECT_EQ(Posed(animator).Weights, own.Weights);
    }
}

TEST(AddClips, BonesThatShareANameAreToldApartByTheirParents) {
    const ModelData withMeshNode{.Bones = {{"Root"}, {"Head", 0}, {"Neck", 0}, {"Head", 2}},
                                 .Clips = {{"Nod", 1, {MakeSlide(3, 1, {0, 2, 0})}}}};
    const ModelData jointsOnly{.Bones = {{"Root"}, {"Neck", 0}, {"Head", 1}},
                               .Clips = {{"Nod", 1, {MakeSlide(2, 1, {0, 2, 0})}}}};
    for (const auto& [model, source] : {std::pair(withMeshNode, jointsOnly), std::pair(jointsOnly, withMeshNode)}) {
        auto animations = std::make_shared<AnimationSet>(model);
        EXPECT_TRUE(animations->AddClips(source, {.Prefix = "added/"}).empty());
        Animator animator(animations);
        animator.Play("added/Nod", {.StartTime = 0.5F});
        EXPECT_EQ(Posed(animator).GetPlace(model.Bones.size() - 1), Vector3(0, 1, 0));
    }
}

TEST(AddClips, AFaultyClipAddsNothing) {
    AnimationSet animations(MakeHero());
    ModelData source = MakeHero();
    source.Clips.push_back({"Short", 1, {MakeChannel(ChannelKind::Translation, 0, {0, 1}, {0})}});
    EXPECT_TRUE(ThrowsNaming<ArgumentException>("Short", [&] { animations.AddClips(source); }));
    EXPECT_TRUE(ThrowsNaming<ArgumentException>("Short", [&] { animations.AddClip(source.Clips[1]); }));
    EXPECT_EQ(animations.GetClips().size(), 1U);
    source.Clips.clear();
    EXPECT_NE(animations.AddClips(source).Find("clips-absent"), nullptr);
}

}  // namespace
}  // namespace maquette::test
