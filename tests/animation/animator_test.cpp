#include "maquette/animation/animator.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "animation/reference.hpp"
#include "support/allocation_counter.hpp"

namespace maquette::test {
namespace {

constexpr int Slide = 0;  // X goes from 0 to 4 in 4 s, and the morph weight from 0 to 1.
constexpr int Ten = 1;    // X is 10, for no time at all.
constexpr int Twenty = 2;
constexpr float RestX = -2;
constexpr float NaN = std::numeric_limits<float>::quiet_NaN();
constexpr float Infinity = std::numeric_limits<float>::infinity();

std::shared_ptr<const AnimationSet> MakeAnimations(std::size_t boneCount = 1) {
    return std::make_shared<const AnimationSet>(
        ModelData{.Bones = std::vector<BoneData>(boneCount, {.Translation = {RestX, 0, 0}}),
                  .Meshes = {{.MorphWeights = {0.5F}}},
                  .Clips = {{"Slide",
                             4,
                             {MakeChannel(ChannelKind::Translation, 0, {0, 4}, {0, 0, 0, 4, 0, 0}),
                              MakeChannel(ChannelKind::MorphWeights, 0, {0, 4}, {0, 1})}},
                            {"Ten", 0, {MakeChannel(ChannelKind::Translation, 0, {0}, {10, 0, 0})}},
                            {"Twenty", 0, {MakeChannel(ChannelKind::Translation, 0, {0}, {20, 0, 0})}}}});
}

class AnimatorTest : public testing::Test {
protected:
    float GetX() {
        AffineMatrix absolute;
        animator_.Evaluate(scratch_, {&absolute, 1}, {&morphWeight_, 1});
        return absolute.X.W;
    }

    Animator animator_{MakeAnimations()};
    PoseScratch scratch_;
    float morphWeight_ = 0;
};

TEST_F(AnimatorTest, StartsAtRest) {
    animator_.Advance(1);
    EXPECT_EQ(animator_.GetClip(), -1);
    EXPECT_FALSE(animator_.IsChanging());
    EXPECT_EQ(GetX(), RestX);
    EXPECT_EQ(morphWeight_, 0.5F);
}

TEST_F(AnimatorTest, LoopsAtItsSpeedFromItsStartTime) {
    animator_.Play(Slide, {.Speed = 2, .StartTime = 7});
    EXPECT_EQ(animator_.GetTime(), 3);
    animator_.Advance(1);
    EXPECT_EQ(GetX(), 1);
    EXPECT_EQ(morphWeight_, 0.25F);
    animator_.Advance(4'000'000.5F);
    EXPECT_EQ(GetX(), 2);
    EXPECT_TRUE(animator_.IsChanging());
}

TEST_F(AnimatorTest, LoopsBackwards) {
    animator_.Play(Slide, {.Speed = -1});
    animator_.Advance(9);
    EXPECT_EQ(GetX(), 3);
}

TEST_F(AnimatorTest, StaysInTheClipAfterTheLongestStep) {
    constexpr float largest = std::numeric_limits<float>::max();
    animator_.Play(Slide, {.FadeIn = 1e-30F, .Speed = -largest});
    animator_.Advance(largest);
    EXPECT_GE(GetX(), 0);
    EXPECT_LE(GetX(), 4);
}

TEST_F(AnimatorTest, WithoutLoopHoldsAtTheEndThatItPlaysTowards) {
    for (const float speed : {1.0F, -1.0F}) {
        animator_.Play(Slide, {.Speed = speed, .StartTime = 2, .Loop = false});
        EXPECT_TRUE(animator_.IsChanging());
        animator_.Advance(100);
        EXPECT_EQ(GetX(), speed > 0 ? 4 : 0);
        EXPECT_EQ(animator_.GetClip(), Slide);
        EXPECT_FALSE(animator_.IsChanging());
    }
}

TEST_F(AnimatorTest, AClipWithNoDurationOrNoSpeedIsAStillPose) {
    animator_.Play(Ten, {.StartTime = 3});
    animator_.Advance(1);
    EXPECT_EQ(GetX(), 10);
    EXPECT_EQ(animator_.GetTime(), 0);
    EXPECT_FALSE(animator_.IsChanging());
    animator_.Play(Slide, {.Speed = 0, .StartTime = 3});
    animator_.Advance(1);
    EXPECT_EQ(GetX(), 3);
    EXPECT_FALSE(animator_.IsChanging());
}

TEST_F(AnimatorTest, FadesInFromRestAndOutToRest) {
    animator_.Play(Ten, {.FadeIn = 2});
    EXPECT_EQ(GetX(), RestX);
    animator_.Advance(0.5F);
    EXPECT_EQ(GetX(), 1);
    animator_.Advance(2);
    EXPECT_EQ(GetX(), 10);
    animator_.Stop(1);
    animator_.Advance(0.5F);
    EXPECT_EQ(animator_.GetClip(), -1);
    EXPECT_EQ(GetX(), 4);
    EXPECT_TRUE(animator_.IsChanging());
    animator_.Advance(0.5F);
    EXPECT_EQ(GetX(), RestX);
    animator_.Stop(1);
    EXPECT_FALSE(animator_.IsChanging());
}

TEST_F(AnimatorTest, TheClipThatFadesOutPlaysOn) {
    animator_.Play(Slide);
    animator_.Play(Ten, {.FadeIn = 4});
    animator_.Advance(2);
    EXPECT_EQ(GetX(), 6);
}

TEST_F(AnimatorTest, StepsThatAddUpToAFadeEndIt) {
    animator_.Play(Ten, {.FadeIn = 0.2F});
    for (int frame = 0; frame < 12; ++frame) animator_.Advance(1.0F / 60);
    EXPECT_FALSE(animator_.IsChanging());
}

TEST_F(AnimatorTest, InterruptingAFadeCausesNoJump) {
    animator_.Play(Ten, {.FadeIn = 2});
    animator_.Advance(1);
    animator_.Play(Slide, {.FadeIn = 1});
    animator_.Play(Twenty, {.FadeIn = 4});
    EXPECT_EQ(GetX(), 4);
    animator_.Advance(1);
    EXPECT_EQ(GetX(), 12.5F);
    animator_.Advance(3);
    EXPECT_EQ(GetX(), 20);
    EXPECT_FALSE(animator_.IsChanging());
}

TEST_F(AnimatorTest, AFloodOfFadesStaysSmoothAndSettles) {
    for (int frame = 0; frame < 200; ++frame) {
        const float before = GetX();
        animator_.Play(frame % 2 == 0 ? Ten : Twenty, {.FadeIn = 0.25F});
        ASSERT_NEAR(GetX(), before, 2) << frame;
        animator_.Advance(1.0F / 60);
    }
    animator_.Advance(0.25F);
    EXPECT_EQ(GetX(), 20);
}

TEST_F(AnimatorTest, ARefusedCallChangesNothing) {
    animator_.Play(Slide, {.StartTime = 1});
    for (const int clip : {-1, 3}) EXPECT_THROW(animator_.Play(clip), ArgumentOutOfRangeException);
    for (const PlayOptions& options :
         {PlayOptions{.FadeIn = -1}, {.FadeIn = NaN}, {.Speed = Infinity}, {.FadeIn = 1, .StartTime = NaN}}) {
        EXPECT_THROW(animator_.Play(Ten, options), ArgumentOutOfRangeException);
    }
    for (const float seconds : {-1.0F, NaN, Infinity}) {
        EXPECT_THROW(animator_.Advance(seconds), ArgumentOutOfRangeException);
        EXPECT_THROW(animator_.Stop(seconds), ArgumentOutOfRangeException);
    }
    AffineMatrix absolute;
    EXPECT_THROW(animator_.Evaluate(scratch_, {}, {&morphWeight_, 1}), ArgumentException);
    EXPECT_THROW(animator_.Evaluate(scratch_, {&absolute, 1}, {}), ArgumentException);
    EXPECT_THROW(Animator(nullptr), ArgumentNullException);
    EXPECT_EQ(animator_.GetClip(), Slide);
    EXPECT_EQ(GetX(), 1);
}

TEST_F(AnimatorTest, OneScratchServesSkeletonsOfAnySizeWithoutAllocating) {
    Animator large(MakeAnimations(100));
    std::vector<AffineMatrix> absolute(100);
    const auto runFrame = [&] {
        for (Animator* animator : {&large, &animator_}) {
            if (animator->GetTime() == 0) animator->Play(Slide, {.FadeIn = 1});
            animator->Advance(0.25F);
            animator->Evaluate(scratch_, absolute, {&morphWeight_, 1});
        }
    };
    const std::size_t atFirst = CountAllocations();
    runFrame();
    const std::size_t grown = CountAllocations();
    ASSERT_GT(grown, atFirst);
    for (int frame = 0; frame < 40; ++frame) runFrame();
    EXPECT_EQ(CountAllocations(), grown);
    EXPECT_EQ(absolute[0].X.W, animator_.GetTime());
    EXPECT_EQ(absolute[99].X.W, RestX);
}

}  // namespace
}  // namespace maquette::test
