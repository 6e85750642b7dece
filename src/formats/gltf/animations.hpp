#pragma once

#include "formats/gltf/channel_targets.hpp"
#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Adds a clip for each animation, in the file's order. Channels of nodes that have no bone are left out.
void ReadAnimations(const Reading& reading, const Hierarchy& hierarchy, const Placements& placements);

}  // namespace maquette::formats::gltf
