#pragma once

#include "maquette/asset/clip_data.hpp"

namespace maquette {

/// Whether AnimatedProperties has it: it is neither a bone's transform nor a mesh's weights.
constexpr bool IsPropertyChannel(ChannelKind kind) { return kind >= ChannelKind::Visibility; }

}  // namespace maquette
