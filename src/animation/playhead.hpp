#pragma once

#include "maquette/animation/animator.hpp"

namespace maquette::detail {

/// The way that a playhead went in one step.
struct Travel {
    double From = 0;
    double To = 0;
    double Wraps = 0;  ///< How often it left by one end and came in at the other.
    bool IsForward = true;
};

/// `position` is wrapped if the playhead loops, and clamped if not.
void PutAt(Playhead& head, double position);

/// The change of its position in a second.
inline double GetRate(const Playhead& head) {
    if (head.Duration == head.Length) return head.Duration > 0 ? head.Speed : 0;
    return head.Duration > 0 ? static_cast<double>(head.Speed) * head.Length / head.Duration : 0;
}

/// A playhead that loops wraps on arriving at an end, so it never stops at the one that it plays towards.
Travel Move(Playhead& head, double seconds);

inline bool IsAtEnd(const Playhead& head) { return !head.Loop && head.Position == (head.Speed < 0 ? 0 : head.Length); }

/// Seconds into one of its clips.
inline float ToClipTime(const Playhead& head, double position, const AnimationClip& clip) {
    if (clip.GetDuration() == head.Length) return static_cast<float>(position);
    return static_cast<float>(position / head.Length * clip.GetDuration());
}

}  // namespace maquette::detail
