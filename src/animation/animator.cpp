#include "maquette/animation/animator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "maquette/core/exception.hpp"

namespace maquette {
namespace {

/// Bounds the cost of an evaluation when fades keep interrupting each other.
constexpr std::size_t MaxTracks = 8;

void CheckFinite(std::string_view name, float value) {
    if (!std::isfinite(value)) throw ArgumentOutOfRangeException(fmt::format("{} is {}, not finite.", name, value));
}

void CheckDuration(std::string_view name, float seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw ArgumentOutOfRangeException(fmt::format("{} is {}, not a finite time of 0 or more.", name, seconds));
    }
}

}  // namespace

void Animator::Track::Seek(double time) {
    if (Loop && Duration > 0 && (time < 0 || time >= Duration)) {
        time = std::fmod(time, Duration);
        if (time < 0) time += Duration;
    }
    Time = static_cast<float>(std::clamp<double>(time, 0, Duration));
}

void Animator::Track::Advance(float seconds) {
    Seek(Time + static_cast<double>(Speed) * seconds);
    if (Weight < 1) {
        Weight += seconds / FadeIn;
        // Steps that add up to the fade's length must end it, although their sum is rounded.
        if (Weight > 1 - 1e-5F) Weight = 1;
    }
}

Animator::Animator(std::shared_ptr<const AnimationSet> animations) : animations_(std::move(animations)) {
    if (!animations_) throw ArgumentNullException("An Animator needs an AnimationSet.");
}

void Animator::Play(int clip, const PlayOptions& options) {
    const std::span<const AnimationClip> clips = animations_->GetClips();
    if (clip < 0 || std::cmp_greater_equal(clip, clips.size())) {
        throw ArgumentOutOfRangeException(fmt::format("There is no clip {} in a model of {}.", clip, clips.size()));
    }
    CheckDuration("FadeIn", options.FadeIn);
    CheckFinite("Speed", options.Speed);
    CheckFinite("StartTime", options.StartTime);
    Track track{.Clip = clip,
                .Duration = clips[static_cast<std::size_t>(clip)].GetDuration(),
                .Speed = options.Speed,
                .FadeIn = options.FadeIn,
                .Loop = options.Loop};
    track.Seek(options.StartTime);
    Start(track);
}

void Animator::Stop(float fadeOut) {
    CheckDuration("The time to fade out", fadeOut);
    const bool isAtRest = current_.Clip < 0 && earlier_.empty();
    Start({.FadeIn = isAtRest ? 0 : fadeOut});
}

void Animator::Start(Track track) {
    if (track.FadeIn == 0) {
        earlier_.clear();
    } else {
        track.Weight = 0;
        if (current_.Weight > 0) earlier_.push_back(current_);
        if (earlier_.size() == MaxTracks) DropFaintest();
    }
    current_ = track;
}

void Animator::DropFaintest() {
    auto faintest = earlier_.end();
    float leastShare = 2;
    float uncovered = 1;
    for (auto track = earlier_.end(); track != earlier_.begin();) {
        --track;
        const float share = uncovered * track->Weight;
        uncovered -= share;
        if (share < leastShare) {
            leastShare = share;
            faintest = track;
        }
    }
    earlier_.erase(faintest);
    earlier_.front().Weight = 1;
}

void Animator::Advance(float seconds) {
    CheckDuration("The time to advance by", seconds);
    current_.Advance(seconds);
    if (current_.Weight == 1) {
        earlier_.clear();
        return;
    }
    auto lastOpaque = earlier_.begin();
    for (auto track = earlier_.begin(); track != earlier_.end(); ++track) {
        track->Advance(seconds);
        if (track->Weight == 1) lastOpaque = track;
    }
    earlier_.erase(earlier_.begin(), lastOpaque);
}

bool Animator::IsChanging() const {
    if (!earlier_.empty()) return true;
    if (current_.Duration == 0 || current_.Speed == 0) return false;
    return current_.Loop || current_.Time != (current_.Speed > 0 ? current_.Duration : 0);
}

void Animator::Sample(const Track& track, Pose& pose) const {
    if (track.Clip < 0) {
        pose = animations_->GetSkeleton().GetRestPose();
    } else {
        animations_->GetClips()[static_cast<std::size_t>(track.Clip)].Sample(track.Time, pose);
    }
}

void Animator::Evaluate(PoseScratch& scratch, std::span<AffineMatrix> absolute, std::span<float> morphWeights,
                        std::span<float> propertyValues) const {
    const Skeleton& skeleton = animations_->GetSkeleton();
    if (std::cmp_less(morphWeights.size(), skeleton.GetMorphWeightCount())) {
        throw ArgumentException(fmt::format("The model has {} morph weights, but there is room for {}.",
                                            skeleton.GetMorphWeightCount(), morphWeights.size()));
    }
    if (!propertyValues.empty() && propertyValues.size() < skeleton.GetProperties().GetValueCount()) {
        throw ArgumentException(fmt::format("The model has {} property values, but there is room for {}.",
                                            skeleton.GetProperties().GetValueCount(), propertyValues.size()));
    }
    Pose& pose = scratch.blended_;
    Sample(earlier_.empty() ? current_ : earlier_.front(), pose);
    for (std::size_t index = 1; index <= earlier_.size(); ++index) {
        const Track& track = index < earlier_.size() ? earlier_[index] : current_;
        Sample(track, scratch.sampled_);
        pose.Blend(scratch.sampled_, track.Weight);
    }
    skeleton.Compose(pose, absolute);
    std::copy(pose.GetMorphWeights().begin(), pose.GetMorphWeights().end(), morphWeights.begin());
    if (!propertyValues.empty()) std::ranges::copy(pose.GetPropertyValues(), propertyValues.begin());
}

}  // namespace maquette
