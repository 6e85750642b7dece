#pragma once

#include <map>
#include <span>

#include "formats/load_context.hpp"
#include "maquette/asset/clip_data.hpp"

namespace maquette::formats::gltf {

/// Channels of one float a value, each by the index of the one morph weight that it animates.
using WeightTracks = std::map<int, ChannelData>;

/// One channel for all of a mesh's weights that follows each track exactly, whatever its times and interpolation.
/// A weight without a track stays at rest. The caller sets the target.
ChannelData MergeWeightTracks(LoadContext& context, const WeightTracks& tracks, std::span<const float> rest,
                              const Place& place);

}  // namespace maquette::formats::gltf
