// An Animator's clocks, and the events and root motion that come of them.

#include <algorithm>
#include <cmath>

#include "animation/animator_state.hpp"
#include "animation/arguments.hpp"

namespace maquette {
namespace detail {
namespace {

constexpr double MaxEventLaps = 1000;

/// Fires the events of a layer's heaviest clip that one step reaches.
class EventFinder {
public:
    EventFinder(const AnimationClip& clip, const Playhead& head, int layer, float seconds,
                std::vector<AnimationEvent>& fired)
        : clip_(clip), head_(head), layer_(layer), seconds_(seconds), fired_(fired) {}

    void Follow(const Travel& travel) {
        const double length = head_.Length;
        if (travel.Wraps == 0) {
            FireBetween(travel.From, travel.To, head_.IsFresh, 0);
            return;
        }
        const double entry = travel.IsForward ? 0 : length;
        const double exit = length - entry;
        FireBetween(travel.From, exit, head_.IsFresh, 0);
        const double first = std::abs(exit - travel.From);
        const int laps = static_cast<int>(std::min(travel.Wraps - 1, MaxEventLaps));
        for (int lap = laps; lap > 0; --lap) FireBetween(entry, exit, true, first + (travel.Wraps - 1 - lap) * length);
        FireBetween(entry, travel.To, true, first + (travel.Wraps - 1) * length);
    }

private:
    double GetPosition(const ClipEvent& event) const {
        if (clip_.GetDuration() == head_.Length || event.Time == 0) return event.Time;
        return static_cast<double>(event.Time) / clip_.GetDuration() * head_.Length;
    }

    /// `covered` is how far the playhead had gone when it was at `from`.
    void FireBetween(double from, double to, bool includesFrom, double covered) {
        const std::span<const ClipEvent> events = clip_.GetEvents();
        const auto getPosition = [this](const ClipEvent& event) { return GetPosition(event); };
        const auto first = std::ranges::lower_bound(events, std::min(from, to), {}, getPosition);
        const std::span reached(first, std::ranges::upper_bound(events, std::max(from, to), {}, getPosition));
        for (std::size_t index = 0; index < reached.size(); ++index) {
            const ClipEvent& event = reached[head_.Speed < 0 ? reached.size() - 1 - index : index];
            const double position = GetPosition(event);
            if (position != from || includesFrom) Fire(event, covered + std::abs(position - from));
        }
    }

    void Fire(const ClipEvent& source, double distance) {
        AnimationEvent event;
        event.Name = source.Name;
        event.Clip = head_.Clip;
        event.Time = source.Time;
        event.Layer = layer_;
        event.Age =
            static_cast<float>(std::max(seconds_ - (distance > 0 ? distance / std::abs(GetRate(head_)) : 0), 0.0));
        AnimationAccess::KeepName(event, clip_);
        const auto place = std::ranges::upper_bound(fired_, event.Age, std::greater(), &AnimationEvent::Age);
        fired_.insert(place, std::move(event));
    }

    const AnimationClip& clip_;
    const Playhead& head_;
    int layer_;
    double seconds_;
    std::vector<AnimationEvent>& fired_;
};

void AdvanceLayer(const AnimationSet& animations, AnimatorState& state, std::size_t number, float seconds) {
    AnimatorLayer& layer = state.Layers[number];
    layer.Weight.Advance(seconds);
    std::size_t lastOpaque = 0;
    Travel travel;
    for (std::size_t index = 0; index < layer.Tracks.size(); ++index) {
        LayerTrack& track = layer.Tracks[index];
        travel = Move(track.Head, seconds);
        track.Weight.Advance(seconds);
        if (track.Weight.Value == 1) lastOpaque = index;
    }
    layer.EraseTracks(0, lastOpaque);

    Playhead& head = layer.Tracks.back().Head;
    if (head.Speed == 0) return;
    const AnimationClip& clip = GetClipAt(animations, head.Clip);
    if (layer.Weight.Goal > 0 && !clip.GetEvents().empty()) {
        EventFinder(clip, head, static_cast<int>(number), seconds, state.Events).Follow(travel);
    }
    head.IsFresh = false;
}

bool IsRunning(const Playhead& head) {
    return head.Speed != 0 && (head.IsFresh || (head.Duration > 0 && !IsAtEnd(head)));
}

}  // namespace
}  // namespace detail

void Animator::Advance(float seconds) {
    detail::RequireNotNegative("The time to advance by", seconds);
    if (isPaused_) seconds = 0;
    if (!state_) {
        detail::Move(only_, seconds);
        return;
    }
    detail::AnimatorState& state = *state_;
    state.Events.clear();
    state.Events.reserve(state.EventRoom);
    state.RootMotion = state.Root ? detail::FindRootMotion(*animations_, state, seconds) : detail::RootStep();
    if (seconds == 0) return;
    for (std::size_t layer = 0; layer < state.Layers.size(); ++layer) {
        detail::AdvanceLayer(*animations_, state, layer, seconds);
    }
}

std::span<const AnimationEvent> Animator::GetEvents() const {
    return state_ ? state_->Events : std::span<const AnimationEvent>();
}

bool Animator::IsChanging() const {
    if (isPaused_) return false;
    if (!state_) return detail::IsRunning(only_);
    return std::ranges::any_of(state_->Layers, [](const detail::AnimatorLayer& layer) {
        return layer.Tracks.size() > 1 || layer.Weight.SecondsLeft > 0 || detail::IsRunning(layer.Tracks[0].Head);
    });
}

void Animator::EnableRootMotion(NameOrIndex bone, const RootMotionOptions& options) {
    const Skeleton& skeleton = animations_->GetSkeleton();
    const detail::MotionRoot root(skeleton, detail::ResolveBone(skeleton, bone), options);
    NeedState().Root = root;
}

void Animator::DisableRootMotion() {
    if (!state_) return;
    state_->Root.reset();
    state_->RootMotion = {};
}

bool Animator::HasRootMotion() const { return state_ && state_->Root; }

Matrix Animator::GetRootMotion() const { return HasRootMotion() ? state_->RootMotion.ToMatrix() : Matrix::Identity; }

}  // namespace maquette
