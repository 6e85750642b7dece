#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "maquette/animation/animation_event.hpp"
#include "maquette/animation/pose.hpp"
#include "maquette/animation/skeleton.hpp"

namespace maquette {

struct ClipData;

namespace detail {
struct LazyClipFacts;
struct PackedClip;
}  // namespace detail

/// An animation, bound to a skeleton and laid out for sampling. It is immutable, so any thread may use it. Copies share
/// its keys, and it needs neither the ClipData nor the Skeleton to live on.
class AnimationClip {
public:
    /// Throws ArgumentException if a channel's target is not in the skeleton, or its times and values do not fit.
    AnimationClip(const ClipData& clip, const Skeleton& skeleton);

    const std::string& GetName() const { return name_; }
    /// Seconds. It may be 0.
    float GetDuration() const { return duration_; }
    /// In the order of their times. AnimationSet::SetEvents gives them.
    std::span<const ClipEvent> GetEvents() const { return events_ ? *events_ : std::span<const ClipEvent>(); }
    /// The bytes that its keys and their tables take.
    std::size_t GetSizeInBytes() const;

    /// Replaces `pose` with the clip at a time, which is clamped to the clip. What the clip does not animate is at
    /// rest. Times may come in any order at the same cost. It allocates only if `pose` has never been this large.
    /// Throws ArgumentOutOfRangeException for NaN.
    void Sample(float seconds, Pose& pose) const;

private:
    friend class AnimationSet;
    friend struct detail::AnimationAccess;

    std::string name_;
    float duration_;
    std::shared_ptr<const Pose> restPose_;
    std::shared_ptr<const detail::PackedClip> packed_;
    std::shared_ptr<detail::LazyClipFacts> facts_;
    std::shared_ptr<const std::vector<ClipEvent>> events_;  // Null if there are none.
};

}  // namespace maquette
