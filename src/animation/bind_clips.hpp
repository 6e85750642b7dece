#pragma once

#include <vector>

#include "maquette/animation/animation_set.hpp"
#include "maquette/asset/clip_data.hpp"

namespace maquette::detail {

/// The clips of `source`, with the targets that have the same names in `animations`. Each thing that does not match is
/// reported once. Throws ArgumentException for a channel that does not fit `source` itself.
std::vector<ClipData> BindClips(const ModelData& source, const AnimationSet& animations, Report& report);

}  // namespace maquette::detail
