#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "animation/rigs.hpp"

namespace maquette::test {
namespace {

/// Advances by `seconds` in random steps of up to `longest`, and returns the transform that the motion adds up to.
Matrix FollowMotion(Animator& animator, float seconds, float longest = 1000, std::uint32_t seed = 0) {
    Dice dice(seed);
    Matrix transform = Matrix::Identity;
    while (seconds > 0) {
        const float step = std::min(seconds, std::ceil(dice.Between(longest / 2, longest) * 256) / 256);
        seconds -= step;
        animator.Advance(step);
        transform = animator.GetRootMotion() * transform;
    }
    return transform;
}

double Differ(const Matrix& one, const Matrix& other) { return GetDistance(AffineMatrix::FromMatrix(one), other); }

/// "Walk" goes 2 along Z and 1 up in 2 s, "Run" 4 along Z in 1 s, and "Corner" 1 along Z while it turns left by 90°.
Animator MakeWalker(const RootMotionOptions& options = {}) {
    const float half = std::sqrt(0.5F);
    const ChannelData turn = MakeChannel(ChannelKind::Rotation, 0, {0, 1}, {0, 0, 0, 1, 0, half, 0, half});
    Animator animator = MakeAnimator({.Bones = {{"Hips"}, {"Arm", 0}},
                                      .Clips = {{"Walk", 2, {MakeSlide(0, 2, {0, 1, 2})}},
                                                {"Run", 1, {MakeSlide(0, 1, {0, 0, 4})}},
                                                {"Corner", 1, {MakeSlide(0, 1, {0, 0, 1}), turn}},
                                                {"Wave", 1, {MakeSlide(1, 1, {1, 0, 0})}}}});
    animator.EnableRootMotion("Hips", options);
    return animator;
}

TEST(RootMotion, LeavesThePoseAndAddsUpAcrossLoopsAndBackwards) {
    Animator animator = MakeWalker();
    animator.Play("Walk");
    EXPECT_EQ(FollowMotion(animator, 7), Matrix::CreateTranslation(0, 0, 7));
    EXPECT_EQ(Posed(animator).GetPlace(0), Vector3(0, 0.5F, 0));
    animator.Reverse();
    EXPECT_EQ(FollowMotion(animator, 10), Matrix::CreateTranslation(0, 0, -10));
    animator.Seek(0.5F);
    animator.Advance(0);
    EXPECT_EQ(animator.GetRootMotion(), Matrix::Identity);
    animator.DisableRootMotion();
    EXPECT_FALSE(animator.HasRootMotion());
    EXPECT_EQ(Posed(animator).GetPlace(0), Vector3(0, 0.25F, 0.5F));
}

TEST(RootMotion, ClimbsOnlyIfAskedAndEndsWithAHeldClip) {
    Animator animator = MakeWalker({.Vertical = true});
    animator.Play("Walk", {.Loop = false});
    EXPECT_EQ(FollowMotion(animator, 7), Matrix::CreateTranslation(0, 1, 2));
    EXPECT_EQ(Posed(animator).GetPlace(0), Vector3());
}

TEST(RootMotion, FourCornersCloseASquare) {
    Animator animator = MakeWalker({.Turn = true});
    animator.Play("Corner");
    const Matrix half = FollowMotion(animator, 2);
    EXPECT_LT(Differ(half, Matrix::CreateRotationY(3.14159265F) * Matrix::CreateTranslation(1, 0, 1)), 1e-5);
    EXPECT_LT(Differ(FollowMotion(animator, 2, 0.1F) * half, Matrix::Identity), 1e-5);
}

TEST(RootMotion, IsWeighedByBlendsFadesAndLayers) {
    Animator animator = MakeWalker();
    animator.PlayBlend({{"Walk"}, {"Run"}});
    EXPECT_NEAR(FollowMotion(animator, 3).M43, 2 * 3, 1e-5);
    animator.Play("Walk");
    animator.Play("Run", {.FadeIn = 1});
    EXPECT_NEAR(FollowMotion(animator, 2).M43, 2.5 + 4, 1e-4);
    const int layer = animator.AddLayer({.Weight = 0.5F});
    animator.Play("Wave", {.Layer = layer});
    EXPECT_NEAR(FollowMotion(animator, 1).M43, 4, 1e-5);
    animator.Play("Walk", {.Layer = layer});
    EXPECT_NEAR(FollowMotion(animator, 1).M43, 2.5, 1e-5);
    animator.SetLayerMask(layer, {{"Arm"}});
    animator.Stop(1);
    EXPECT_NEAR(FollowMotion(animator, 5).M43, 2, 1e-4);
}

TEST(RootMotion, OfFadesAndBlendsThatTurnHardlyDependsOnTheSteps) {
    Animator start = MakeWalker({.Turn = true});
    start.Play("Run");
    start.PlayBlend({{"Walk"}, {"Corner"}}, {.FadeIn = 1.5F});
    Animator fine = start;
    const Matrix expected = FollowMotion(fine, 4, 0.004F);
    for (const float longest : {0.03F, 0.5F, 100.0F}) {
        Animator animator = start;
        EXPECT_LT(Differ(FollowMotion(animator, 4, longest), expected), 5e-3) << longest;
    }
}

TEST(RootMotion, NeedsAParentThatCanBeUndone) {
    Animator animator = MakeAnimator({.Bones = {{.Scale = {1, 0, 1}}, {"Hips", 0}}});
    EXPECT_TRUE(ThrowsNaming<ArgumentException>("Hips", [&] { animator.EnableRootMotion(1); }));
    EXPECT_FALSE(animator.HasRootMotion());
}

/// The root is bone 1, under a parent that is turned, scaled and perhaps mirrored.
ModelData MakeRandomTraveller(Dice& dice) {
    const Vector3 scale = Vector3(dice.OneIn(3) ? -1 : 1, 1, 1) * dice.Between(0.5F, 2);
    ModelData model{.Bones = {{"Armature", -1, -1, dice.Point(), dice.Turn(), scale},
                              {"Hips", 0, -1, dice.Point(), dice.Turn()},
                              {"Hand", 1, -1, dice.Point(), dice.Turn()}}};
    const float duration = static_cast<float>(64 + dice.Below(256)) / 256;
    model.Clips = {{"Clip",
                    duration,
                    {MakeRandomChannel(dice, ChannelKind::Translation, 1, duration),
                     MakeRandomChannel(dice, ChannelKind::Rotation, 1, duration)}}};
    return model;
}

TEST(RootMotion, PutsEveryBoneBackWhereTheClipAloneHasIt) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        Animator plain = MakeAnimator(MakeRandomTraveller(dice));
        plain.Play(0, {.Loop = false});
        Animator moving = plain;
        moving.EnableRootMotion("Hips", {.Vertical = dice.OneIn(2), .Turn = dice.OneIn(2)});
        const Vector3 start = Posed(moving).GetPlace(1);
        const float seconds = static_cast<float>(dice.Below(300)) / 256;
        plain.Advance(seconds);
        const Matrix transform = FollowMotion(moving, seconds, 0.2F, seed);
        const Posed posed(moving);
        ASSERT_LT(Differ(posed.Bones[2].ToMatrix() * transform, Posed(plain).Bones[2].ToMatrix()), 1e-4) << seed;
        ASSERT_NEAR(posed.GetPlace(1).X, start.X, 1e-4) << seed;
        ASSERT_NEAR(posed.GetPlace(1).Z, start.Z, 1e-4) << seed;
    }
}

TEST(RootMotion, IsTheSameHoweverTimeIsSlicedAndIsUndoneByPlayingBack) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        Animator whole = MakeAnimator(MakeRandomTraveller(dice));
        whole.EnableRootMotion("Hips", {.Vertical = dice.OneIn(2), .Turn = !dice.OneIn(3)});
        whole.Play(0, {.Speed = dice.OneIn(2) ? 2.0F : -1.0F, .StartTime = 0.01F});
        Animator sliced = whole;
        const Matrix expected = FollowMotion(whole, 5);
        ASSERT_LT(Differ(FollowMotion(sliced, 5, 0.2F, seed), expected), 2e-4) << seed;
        sliced.Reverse();
        ASSERT_LT(Differ(FollowMotion(sliced, 5, 1, seed), Matrix::Invert(expected)), 2e-4) << seed;
    }
}

}  // namespace
}  // namespace maquette::test
