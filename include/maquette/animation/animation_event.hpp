#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace maquette {

namespace detail {
struct AnimationAccess;
}

/// A named moment of a clip, such as a footstep.
struct ClipEvent {
    std::string Name;
    float Time = 0;  ///< Seconds into the clip, from 0 to its duration.

    bool operator==(const ClipEvent&) const = default;
};

/// A ClipEvent that an Animator has reached. It keeps its name alive, and copying it does not allocate.
class AnimationEvent {
public:
    std::string_view Name;  ///< Lasts as long as this event or a copy of it.
    int Clip = -1;          ///< An index into AnimationSet::GetClips.
    float Time = 0;         ///< Seconds into the clip.
    int Layer = 0;
    float Age = 0;  ///< How many seconds before the end of the step it happened.

private:
    friend struct detail::AnimationAccess;

    std::shared_ptr<const void> name_;
};

}  // namespace maquette
