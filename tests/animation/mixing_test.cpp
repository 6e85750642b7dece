// An Animator's controls, blends, layers and overrides.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "animation/rigs.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

class Mixing : public testing::Test {
protected:
    static constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();

    static ModelData MakeBody() {
        const ChannelData smile = MakeChannel(ChannelKind::MorphWeights, 0, {0, 1}, {0.25F, 0, 0.75F, 0});
        const ChannelData lean = MakeChannel(ChannelKind::Translation, 0, {0, 1}, {0, 0, 5, 0, 0, 7});
        return {
            .Bones = {{"Hips"}, {"Spine", 0}, {"Head", 1}, {"Leg", 0}},
            .Meshes = {{.Name = "Face", .MorphWeights = {0, 0}, .MorphTargetNames = {"Smile", "Blink"}},
                       {.Name = "Lashes", .MorphWeights = {0.5F}, .MorphTargetNames = {"Blink"}}},
            .Clips = {{"Walk", 2, {MakeSlide(0, 2, {2, 0, 0})}},
                      {"Run", 1, {MakeSlide(0, 1, {6, 0, 0})}},
                      {"Wave", 1, {MakeSlide(1, 1, {0, 1, 0}), MakeSlide(2, 1, {0, 1, 0}), MakeSlide(3, 1, {0, 1, 0})}},
                      {"Lean", 1, {lean, smile}}}};
    }

    Vector3 GetPlace(std::size_t bone = 0) const { return Posed(animator_).GetPlace(bone); }

    Animator animator_ = MakeAnimator(MakeBody());
};

TEST_F(Mixing, APlainAnimatorIsSmallAndNeverAllocates) {
    EXPECT_LE(sizeof(Animator), 64U);
    const std::size_t before = CountAllocations();
    animator_.Play("Walk");
    animator_.Seek(1);
    animator_.Reverse();
    animator_.Advance(0.25F);
    const Animator copy = animator_;
    animator_.Stop();
    EXPECT_EQ(CountAllocations(), before);
    EXPECT_EQ(copy.GetTime(), 0.75F);
}

TEST_F(Mixing, PauseHoldsClipsAndFades) {
    animator_.Play("Walk", {.FadeIn = 2});
    animator_.Advance(1);
    animator_.Pause();
    animator_.Advance(5);
    EXPECT_FALSE(animator_.IsChanging());
    EXPECT_EQ(GetPlace().X, 0.5F);
    animator_.Resume();
    animator_.Advance(0.5F);
    EXPECT_EQ(GetPlace().X, 1.125F);
}

TEST_F(Mixing, SeeksReversesAndFinishes) {
    EXPECT_TRUE(animator_.IsFinished());
    animator_.Play("Walk");
    animator_.Seek(-0.5F);
    EXPECT_EQ(animator_.GetPhase(), 0.75F);
    animator_.SetLoop(false);
    animator_.SetSpeed(2);
    EXPECT_FALSE(animator_.IsFinished());
    animator_.Advance(1);
    EXPECT_TRUE(animator_.IsFinished());
    animator_.Reverse();
    EXPECT_FALSE(animator_.IsFinished());
    for (int frame = 0; frame < 100; ++frame) animator_.Advance(0.01F);
    EXPECT_TRUE(animator_.IsFinished());
    EXPECT_EQ(animator_.GetTime(), 0);
}

TEST_F(Mixing, ABlendSharesOnePhaseAndKeepsItWhenItsWeightsChange) {
    animator_.PlayBlend({{"Walk", 3}, {1, 3}});
    EXPECT_EQ(animator_.GetDuration(), 1.5F);
    animator_.Advance(0.75F);
    EXPECT_FLOAT_EQ(GetPlace().X, (1 + 3) / 2.0F);
    animator_.SetBlendWeights({0, 1});
    EXPECT_EQ(animator_.GetClip(), 1);
    EXPECT_FLOAT_EQ(animator_.GetTime(), 0.5F);
    animator_.Advance(0.25F);
    EXPECT_FLOAT_EQ(GetPlace().X, 4.5F);
    animator_.Play("Walk", {.KeepPhase = true});
    EXPECT_FLOAT_EQ(animator_.GetTime(), 1.5F);
}

TEST_F(Mixing, AMaskedLayerMovesOnlyItsBonesAndOnlyWhatItsClipAnimates) {
    animator_.Play("Walk");
    const int upper = animator_.AddLayer({.Mask = {{"Spine"}, {"Head", 0.5F}}});
    animator_.Play("Wave", {.Speed = 0, .StartTime = 1, .Loop = false, .Layer = upper});
    animator_.Advance(1);
    EXPECT_EQ(GetPlace(1), Vector3(1, 1, 0));
    EXPECT_EQ(GetPlace(2), Vector3(1, 1.5F, 0));
    EXPECT_EQ(GetPlace(3), Vector3(1, 0, 0));
    animator_.SetLayerMask(upper, {});
    animator_.SetLayerWeight(upper, 0, 1);
    animator_.Advance(0.25F);
    EXPECT_EQ(animator_.GetLayerWeight(upper), 0.75F);
    EXPECT_EQ(GetPlace(3), Vector3(1.25F, 0.75F, 0));
    animator_.SetLayerWeight(upper, 1);
    animator_.Stop(0.5F, upper);
    animator_.Advance(0.25F);
    EXPECT_EQ(GetPlace(3), Vector3(1.5F, 0.5F, 0));
}

TEST_F(Mixing, AdditiveClipsAddTheirChangeSinceTheStartOrFromRest) {
    for (const LayerMode mode : {LayerMode::Additive, LayerMode::AdditiveFromRest}) {
        animator_ = MakeAnimator(MakeBody());
        animator_.Play("Walk");
        animator_.Play("Lean", {.Layer = animator_.AddLayer({.Mode = mode})});
        animator_.Advance(0.5F);
        EXPECT_EQ(GetPlace(), Vector3(0.5F, 0, mode == LayerMode::Additive ? 1 : 6));
        EXPECT_EQ(animator_.GetMorphWeight("Smile"), mode == LayerMode::Additive ? 0.25F : 0.5F);
    }
}

TEST_F(Mixing, MorphWeightsAreHeldByNameInEveryMeshOrInOne) {
    animator_.Play("Lean", {.StartTime = 0.5F});
    EXPECT_EQ(animator_.GetMorphWeight("Smile"), 0.5F);
    animator_.SetMorphWeight("Blink", 1);
    animator_.SetMorphWeight("Face", 0, -2);
    EXPECT_EQ(Posed(animator_).Weights, (std::vector<float>{-2, 1, 1}));
    animator_.ResetMorphWeight(1, "Blink");
    animator_.ResetMorphWeight("Smile");
    EXPECT_EQ(Posed(animator_).Weights, (std::vector<float>{0.5F, 1, 0.5F}));
    EXPECT_EQ(animator_.GetMorphWeight("Lashes", "Blink"), 0.5F);
}

TEST_F(Mixing, DescendantsFollowAnOverriddenBoneAndACopyHasItsOwn) {
    animator_.Play("Wave", {.StartTime = 0.5F});
    animator_.SetBoneOffset("Spine", Matrix::CreateScale(4));
    EXPECT_EQ(GetPlace(2), Vector3(0, 2.5F, 0));
    const Animator copy = animator_;
    animator_.SetBoneTransform(1, Matrix::CreateTranslation(3, 0, 0));
    EXPECT_EQ(GetPlace(2), Vector3(3, 0.5F, 0));
    animator_.ResetBone("Spine");
    EXPECT_EQ(GetPlace(2), Vector3(0, 1, 0));
    EXPECT_EQ(Posed(copy).GetPlace(2), Vector3(0, 2.5F, 0));
}

TEST_F(Mixing, AFadeThatIsInterruptedEveryFrameNeverPops) {
    for (int frame = 0; frame < 400; ++frame) {
        const float before = GetPlace().X;
        animator_.Play(frame % 2, {.FadeIn = 1, .Speed = 0, .StartTime = 0.9F});
        ASSERT_NEAR(GetPlace().X, before, 0.01F) << frame;
        animator_.Advance(1.0F / 60);
    }
}

TEST_F(Mixing, BadInputIsNamedAndChangesNothing) {
    animator_.PlayBlend({{"Walk"}, {"Run"}}, {.StartTime = 0.5F});
    const int layer = animator_.AddLayer();
    const Posed before(animator_);
    Animator& a = animator_;
    using Range = ArgumentOutOfRangeException;
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Fly", [&] { a.Play("Fly"); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Fly", [&] { a.PlayBlend({{"Walk"}, {"Fly"}}); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Tail", [&] { a.AddLayer({.Mask = {{"Tail"}}}); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Spine", [&] { a.ResetBone("Tail"); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Tail", [&] { a.EnableRootMotion("Tail"); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Frown", [&] { a.SetMorphWeight("Frown", 1); }));
    EXPECT_TRUE(ThrowsNaming<KeyNotFoundException>("Smile", [&] { a.SetMorphWeight("Lashes", "Smile", 1); }));
    EXPECT_TRUE(ThrowsNaming<Range>("Smile", [&] { a.SetMorphWeight("Smile", NotANumber); }));
    EXPECT_TRUE(ThrowsNaming<Range>("Run", [&] { a.SetBlendWeights({5, NotANumber}); }));
    EXPECT_TRUE(ThrowsNaming<Range>("Walk", [&] { a.Seek(NotANumber); }));
    EXPECT_TRUE(ThrowsNaming<Range>("Walk", [&] { a.SetSpeed(NotANumber); }));
    EXPECT_TRUE(ThrowsNaming<Range>("Head", [&] { a.SetLayerMask(layer, {{"Head", 2}}); }));
    EXPECT_TRUE(ThrowsNaming<Range>("layer 2", [&] { a.Play("Run", {.Layer = 2}); }));
    EXPECT_TRUE(ThrowsNaming<Range>("bone 4", [&] { a.SetBoneOffset(4, Matrix::Identity); }));
    EXPECT_TRUE(ThrowsNaming<Range>("mesh 2", [&] { a.GetMorphWeight(2, 0); }));
    EXPECT_TRUE(ThrowsNaming<ArgumentException>("Head", [&] { a.SetBoneOffset(2, Matrix::CreateScale(NotANumber)); }));
    EXPECT_TRUE(ThrowsNaming<ArgumentException>(
        "Head", [&] { a.SetBoneTransform(2, Matrix::CreatePerspectiveFieldOfView(1, 1, 1, 2)); }));
    EXPECT_THROW(a.SetBlendWeights({1}), ArgumentException);
    EXPECT_THROW(a.SetBlendWeights({0, 0}), ArgumentException);
    EXPECT_THROW(a.PlayBlend({}), ArgumentException);
    EXPECT_THROW(a.SetLayerWeight(0, 1), Range);
    EXPECT_THROW(a.SetLayerWeight(layer, NotANumber), Range);
    EXPECT_EQ(a.GetLayerCount(), 2);
    EXPECT_EQ(Posed(a).Bones, before.Bones);
    EXPECT_EQ(Posed(a).Weights, before.Weights);
}

TEST_F(Mixing, ASteadyFrameWithEverythingAllocatesNothing) {
    auto animations = std::make_shared<AnimationSet>(MakeBody());
    animations->SetEvents("Run", {{"a name too long to be kept inside a string", 0.9F}});
    Animator animator(animations);
    animator.EnableRootMotion("Hips", {.Turn = true});
    animator.PlayBlend({{"Walk"}, {"Run"}}, {.FadeIn = 0.5F});
    animator.Play("Wave", {.Layer = animator.AddLayer({.Mask = {{"Spine"}}})});
    animator.Play("Lean", {.Layer = animator.AddLayer({.Mode = LayerMode::Additive})});
    Posed posed(animator);
    PoseScratch scratch;
    AnimationEvent kept;
    std::size_t warm = 0;
    for (int frame = 0; frame < 200; ++frame) {
        animator.SetBlendWeights({1, static_cast<float>(frame + 1)});
        animator.SetBoneOffset("Head", Matrix::CreateRotationY(static_cast<float>(frame)));
        animator.SetMorphWeight("Blink", animator.GetMorphWeight("Smile"));
        animator.Advance(0.02F);
        for (const AnimationEvent& event : animator.GetEvents()) kept = event;
        animator.Evaluate(scratch, posed.Bones, posed.Weights);
        if (frame == 0) warm = CountAllocations();
    }
    EXPECT_EQ(CountAllocations(), warm);
    EXPECT_EQ(kept.Clip, 1);
}

Quaternion ToTurn(const std::vector<double>& q) {
    return {static_cast<float>(q[0]), static_cast<float>(q[1]), static_cast<float>(q[2]), static_cast<float>(q[3])};
}

void AddChange(ReferencePose& pose, const ReferencePose& sample, const ReferencePose& reference) {
    const auto add = [](std::vector<double>& to, const std::vector<double>& plus, const std::vector<double>& minus) {
        for (std::size_t index = 0; index < to.size(); ++index) to[index] += plus[index] - minus[index];
    };
    for (std::size_t index = 0; index < pose.Bones.size(); ++index) {
        ReferencePose::Bone& bone = pose.Bones[index];
        add(bone.Translation, sample.Bones[index].Translation, reference.Bones[index].Translation);
        add(bone.Scale, sample.Bones[index].Scale, reference.Bones[index].Scale);
        const Quaternion turn = ToTurn(bone.Rotation) * Quaternion::Inverse(ToTurn(reference.Bones[index].Rotation)) *
                                ToTurn(sample.Bones[index].Rotation);
        bone.Rotation = {turn.X, turn.Y, turn.Z, turn.W};
    }
    add(pose.MorphWeights[0], sample.MorphWeights[0], reference.MorphWeights[0]);
}

/// Fades a layer from one clip to a blend of two, and returns what it will show a quarter of a second on.
ReferencePose PlayRandomLayer(Dice& dice, const ModelData& model, Animator& animator, int layer, LayerMode mode,
                              const ReferencePose& beneath) {
    const auto apply = [&](std::size_t index, float phase) {
        const ClipData& clip = model.Clips[index];
        ReferencePose pose = beneath;
        ReferencePose sample(model);
        ReferencePose reference(model);
        (mode == LayerMode::Replace ? pose : sample).Apply(clip, phase * clip.Duration);
        if (mode == LayerMode::Additive) reference.Apply(clip, 0);
        if (mode != LayerMode::Replace) AddChange(pose, sample, reference);
        return pose;
    };
    const auto first = static_cast<std::size_t>(dice.Below(3));
    const float share = dice.Between(0.1F, 0.9F);
    const float fade = dice.Between(0.3F, 1);
    animator.Play(static_cast<int>(first), {.Layer = layer});
    animator.PlayBlend({{1, 1 - share}, {2, share}}, {.FadeIn = fade, .Layer = layer});
    const float phase = 0.25F / std::lerp(model.Clips[1].Duration, model.Clips[2].Duration, share);
    ReferencePose blend = apply(1, phase);
    blend.Blend(apply(2, phase), share);
    ReferencePose pose = apply(first, 0.25F / model.Clips[first].Duration);
    pose.Blend(blend, 0.25 / fade);
    return pose;
}

TEST(MixingProperty, RandomLayersOfFadesAndBlendsEqualTheReference) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Dice dice(seed);
        ModelData model{.Meshes = {{.MorphWeights = {0.5F, 0}}}};
        const int boneCount = seed % 10 == 0 ? 70 : 2 + dice.Below(18);
        for (int bone = 0; bone < boneCount; ++bone) {
            model.Bones.push_back({"", bone == 0 ? -1 : dice.Below(model.Bones.size()), -1, dice.Point(), dice.Turn()});
        }
        while (model.Clips.size() < 3) model.Clips.push_back(MakeRandomClip(dice, model, 2));
        Animator animator = MakeAnimator(model);
        ReferencePose expected = PlayRandomLayer(dice, model, animator, 0, LayerMode::Replace, ReferencePose(model));
        for (int left = dice.Below(3); left > 0; --left) {
            LayerOptions options{.Mode = dice.UpTo(LayerMode::AdditiveFromRest), .Weight = dice.Between(0.1F, 1)};
            for (int bone = 0; bone < boneCount; ++bone) {
                options.Mask.push_back({bone, static_cast<float>(dice.Below(3)) / 2, false});
            }
            const ReferencePose top =
                PlayRandomLayer(dice, model, animator, animator.AddLayer(options), options.Mode, expected);
            std::vector<ReferencePose> byMask(3, expected);
            for (std::size_t half = 1; half < 3; ++half)
                byMask[half].Blend(top, options.Weight * static_cast<double>(half) / 2);
            expected = byMask[2];
            for (std::size_t bone = 0; bone < model.Bones.size(); ++bone) {
                expected.Bones[bone] = byMask[static_cast<std::size_t>(options.Mask[bone].Weight * 2)].Bones[bone];
            }
        }
        animator.Advance(0.25F);
        const Posed posed(animator);
        const std::vector<Matrix> bones = expected.Compose(model);
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            ASSERT_LT(GetDistance(posed.Bones[bone], bones[bone]), 2e-4) << "seed " << seed << ", bone " << bone;
        }
        for (const int target : {0, 1}) {
            const double weight = expected.MorphWeights[0][static_cast<std::size_t>(target)];
            ASSERT_NEAR(posed.Weights[static_cast<std::size_t>(target)], weight, 1e-4) << seed;
            ASSERT_NEAR(animator.GetMorphWeight(0, target), weight, 1e-4) << seed;
        }

        // The last bone has no descendants, and in a large skeleton is in a later batch.
        const Matrix offset = Matrix::CreateFromQuaternion(dice.Turn()) * Matrix::CreateTranslation(1, 2, 3);
        animator.SetBoneOffset(boneCount - 1, offset);
        ASSERT_LT(GetDistance(Posed(animator).Bones.back(), offset * bones.back()), 1e-3) << seed;
    }
}

}  // namespace
}  // namespace maquette::test
