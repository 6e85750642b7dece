#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "formats/cnj/description.hpp"

// Turns CNA's keys into channels. Times that are negative, out of order or not finite refuse the file.
namespace maquette::formats::cnj {

/// The seconds that XNA's TimeSpan holds: 2^63 ticks of 100 ns.
constexpr double LongestTime = 0x1p63 / 1e7;

/// As binary clips and CNB files store it.
struct TransformKey {
    double Time = 0;
    Vector3 Translation;
    Quaternion Rotation{0, 0, 0, 1};
    Vector3 Scale{1, 1, 1};
};
static_assert(sizeof(TransformKey) == 48);

struct TransformTrack {
    int Target = 0;
    SharedArray<TransformKey> Keys;
};

/// Without a name. Of two tracks with one target, the later counts.
ClipAsset BuildClip(LoadContext& context, double seconds, ClipSpace space, std::span<const TransformTrack> tracks,
                    const Place& place);

/// Without its target. Empty if there are no keys.
std::optional<ChannelData> BuildWeightChannel(LoadContext& context, const WeightTrack& track, std::size_t weightCount,
                                              const Place& place);

}  // namespace maquette::formats::cnj
