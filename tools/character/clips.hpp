#pragma once

#include <string_view>
#include <vector>

#include "rig.hpp"

namespace maquette::modeling::character {

/// A loop: evenly spaced frames, of which the last repeats the first.
struct Clip {
    std::string_view Name;
    float Duration = 0;  ///< Seconds.
    std::vector<Pose> Frames;
};

/// Idle, Run and Wave. The run stays on the spot.
std::vector<Clip> MakeClips();

}  // namespace maquette::modeling::character
