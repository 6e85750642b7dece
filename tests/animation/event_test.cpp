#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "animation/rigs.hpp"

namespace maquette::test {
namespace {

class Events : public testing::Test {
protected:
    static std::shared_ptr<AnimationSet> MakeSet() {
        auto animations = std::make_shared<AnimationSet>(
            ModelData{.Bones = {{"Root"}}, .Clips = {{"Walk", 2}, {"Run", 1}, {"Pose", 0}}});
        animations->SetEvents("Walk", {{"z", 2}, {"a", 0}, {"l", 0.5F}, {"r", 1.5F}});
        animations->SetEvents("Run", {{"L", 0.25F}, {"R", 0.75F}});
        animations->SetEvents("Pose", {{"p", 0}});
        return animations;
    }

    /// The names that a step fires, joined.
    std::string Step(float seconds) {
        animator_.Advance(seconds);
        std::string names;
        for (const AnimationEvent& event : animator_.GetEvents()) names += event.Name;
        return names;
    }

    Animator animator_{MakeSet()};
};

TEST_F(Events, FireOnceOnArrivalAndAcrossLoops) {
    animator_.Play("Walk");
    EXPECT_EQ(Step(0), "");
    EXPECT_EQ(Step(0.5F), "al");
    EXPECT_EQ(Step(0.5F), "");
    EXPECT_EQ(Step(1), "rza");
    EXPECT_EQ(Step(4.75F), "lrzalrzal");
    EXPECT_EQ(animator_.GetEvents().front().Age, 4.25F);
    EXPECT_EQ(animator_.GetEvents().back().Age, 0.25F);
    EXPECT_EQ(animator_.GetEvents().back().Time, 0.5F);
}

TEST_F(Events, FireBackwardsAndNotAgainOnTurningRound) {
    animator_.Play("Walk", {.Speed = -1, .StartTime = 2, .Loop = false});
    EXPECT_EQ(Step(9), "zrla");
    EXPECT_EQ(Step(9), "");
    animator_.Reverse();
    EXPECT_EQ(Step(9), "lrz");
    animator_.SetLoop(true);
    EXPECT_EQ(Step(0.25F), "a");
}

TEST_F(Events, ABackwardLoopFromTheDurationStartsWithTheEventsThere) {
    animator_.Play("Walk", {.Speed = -1, .StartTime = 2});
    EXPECT_EQ(animator_.GetTime(), 2);
    EXPECT_EQ(Step(0.25F), "z");
    EXPECT_EQ(Step(2), "rlaz");
}

TEST_F(Events, ASeekSkipsThemExceptWhereItLands) {
    animator_.Play("Walk");
    animator_.Seek(1.5F);
    animator_.Pause();
    EXPECT_EQ(Step(1), "");
    animator_.Resume();
    EXPECT_EQ(Step(0.25F), "r");
}

TEST_F(Events, AClipWithNoDurationFiresOnce) {
    animator_.Play("Pose");
    EXPECT_TRUE(animator_.IsChanging());
    EXPECT_EQ(Step(1), "p");
    EXPECT_FALSE(animator_.IsChanging());
    EXPECT_EQ(Step(1), "");
}

TEST_F(Events, OnlyTheClipLastPlayedAndTheHeaviestOfABlendFire) {
    animator_.Play("Walk");
    animator_.Play("Run", {.FadeIn = 10});
    EXPECT_EQ(Step(1), "LR");
    animator_.PlayBlend({{"Walk", 1}, {"Run", 3}});
    EXPECT_EQ(Step(animator_.GetDuration() / 2), "L");
    animator_.SetBlendWeights({3, 1});
    EXPECT_EQ(Step(animator_.GetDuration() * 0.4F), "r");
    animator_.Stop(10);
    EXPECT_EQ(Step(3), "");
}

TEST_F(Events, ThoseOfSeveralLayersComeInTheOrderOfTime) {
    animator_.Play("Walk");
    const int layer = animator_.AddLayer();
    animator_.Play("Run", {.Layer = layer});
    EXPECT_EQ(Step(1.6F), "aLlRLr");
    EXPECT_EQ(animator_.GetEvents()[1].Layer, layer);
    animator_.SetLayerWeight(layer, 0, 10);
    EXPECT_EQ(Step(1), "zal");
}

TEST_F(Events, AnAbsurdStepFiresABoundedNumber) {
    animator_.Play("Run", {.Speed = std::numeric_limits<float>::max()});
    EXPECT_EQ(Step(std::numeric_limits<float>::max()).size(), 2 * (1 + 1000U));
}

TEST_F(Events, OutliveTheirAnimatorAndSurvivePlayingWhileTheyAreRead) {
    animator_.Play("Run");
    animator_.Advance(1);
    std::vector<AnimationEvent> kept;
    for (const AnimationEvent& event : animator_.GetEvents()) {
        animator_.Play("Walk", {.Layer = animator_.AddLayer()});
        kept.push_back(event);
    }
    animator_ = Animator(MakeSet());
    ASSERT_EQ(kept.size(), 2U);
    EXPECT_EQ(kept[1].Name, "R");
}

TEST_F(Events, ATimeOutsideTheClipIsRefused) {
    const std::shared_ptr<AnimationSet> animations = MakeSet();
    for (const float time : {-0.1F, 1.1F, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_TRUE(ThrowsNaming<ArgumentOutOfRangeException>("late", [&] {
            animations->SetEvents(1, {{"late", time}});
        }));
    }
    EXPECT_THROW(animations->SetEvents("Fly", {}), KeyNotFoundException);
    EXPECT_EQ(animations->GetClips()[1].GetEvents().size(), 2U);
}

/// Walks a clip a tick at a time. All times are whole ticks, so steps often end right on an event or a lap.
std::string ListEventsByTicks(const std::vector<int>& events, int length, int start, int direction, bool loop,
                              int ticks) {
    std::string names;
    const auto fire = [&](int position) {
        for (std::size_t count = 0; count < events.size(); ++count) {
            const std::size_t index = direction > 0 ? count : events.size() - 1 - count;
            if (events[index] == position) names += static_cast<char>('a' + index);
        }
    };
    const int end = direction > 0 ? length : 0;
    int position = start;
    fire(position);
    for (int tick = 0;; ++tick) {
        if (position == end && loop) fire(position = length - end);
        if (position == end || tick == ticks) return names;
        fire(position += direction);
    }
}

TEST_F(Events, AreTheSameHoweverTimeIsSliced) {
    const auto toSeconds = [](int ticks) { return static_cast<float>(ticks) / 16; };
    for (std::uint32_t seed = 0; seed < 500; ++seed) {
        Dice dice(seed);
        const int length = 1 + dice.Below(12);
        std::vector<int> ticks = dice.Some(1, 6, [&] { return dice.Below(static_cast<std::size_t>(length) + 1); });
        std::ranges::sort(ticks);
        std::vector<ClipEvent> events;
        events.reserve(ticks.size());
        for (const int tick : ticks) events.push_back({{static_cast<char>('a' + events.size())}, toSeconds(tick)});
        auto animations =
            std::make_shared<AnimationSet>(ModelData{.Bones = {{"Root"}}, .Clips = {{"Clip", toSeconds(length)}}});
        animations->SetEvents(0, events);

        const int start = dice.Below(static_cast<std::size_t>(length));
        const int direction = dice.OneIn(2) ? 1 : -1;
        const bool loop = !dice.OneIn(4);
        const int total = 1 + dice.Below(60);
        const std::string expected = ListEventsByTicks(ticks, length, start, direction, loop, total);
        for (const std::size_t longest : {2U, 9U, 200U}) {
            animator_ = Animator(animations);
            animator_.Play(0,
                           {.Speed = static_cast<float>(2 * direction), .StartTime = toSeconds(start), .Loop = loop});
            std::string fired;
            for (int left = total, step = 0; left > 0; left -= step) {
                step = std::min(left, dice.Below(longest));
                fired += Step(toSeconds(step) / 2);
            }
            ASSERT_EQ(fired, expected) << "seed " << seed;
        }
    }
}

TEST_F(Events, AlternateWhateverTheStepsAndWeightsOfABlend) {
    auto animations = MakeSet();
    animations->SetEvents("Walk", {{"L", 0.5F}, {"R", 1.5F}});
    animator_ = Animator(animations);
    animator_.PlayBlend({{"Walk"}, {"Run"}});
    Dice dice(1);
    std::string fired;
    double laps = 0;
    for (int frame = 0; frame < 3000; ++frame) {
        animator_.SetBlendWeights({dice.Between(0.01F, 1), dice.Between(0, 1)});
        const float seconds = dice.Between(0, dice.OneIn(20) ? 5 : 0.1F);
        laps += static_cast<double>(seconds) / animator_.GetDuration();
        fired += Step(seconds);
    }
    EXPECT_EQ(fired.size(), static_cast<std::size_t>(std::lround(2 * laps)));
    EXPECT_EQ(std::ranges::adjacent_find(fired), fired.end());
}

}  // namespace
}  // namespace maquette::test
