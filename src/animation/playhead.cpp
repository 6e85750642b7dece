#include "animation/playhead.hpp"

#include <algorithm>
#include <cmath>

namespace maquette::detail {

void PutAt(Playhead& head, double position) {
    // Backwards, a lap starts at the length.
    const bool isPastEnd = head.Speed < 0 ? position > head.Length : position >= head.Length;
    if (head.Loop && head.Length > 0 && (position < 0 || isPastEnd)) {
        position = std::fmod(position, head.Length);
        if (position < 0) position += head.Length;
    }
    head.Position = std::clamp<double>(position, 0, head.Length);
}

Travel Move(Playhead& head, double seconds) {
    const double distance = GetRate(head) * seconds;
    const double length = head.Length;
    Travel travel{.From = head.Position, .To = head.Position + distance, .IsForward = head.Speed >= 0};
    if (distance == 0) return travel;
    if (!head.Loop) {
        // Steps that add up to the clip's length must end it, although each is rounded.
        const double end = travel.IsForward ? length : 0;
        const bool arrives = std::abs(travel.To - end) < std::min(length * 1e-6, std::abs(distance));
        travel.To = arrives ? end : std::clamp(travel.To, 0.0, length);
    } else if (travel.IsForward ? travel.To >= length : travel.To <= 0) {
        const double remainder = std::fmod(travel.To, length);
        travel.Wraps = std::round(std::abs(travel.To - remainder) / length) + (travel.IsForward ? 0 : 1);
        travel.To = travel.IsForward ? remainder : length + remainder;
    }
    head.Position = travel.To;
    return travel;
}

}  // namespace maquette::detail
