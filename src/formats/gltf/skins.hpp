#pragma once

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Adds every skin of the file. A joint outside the scene gets a bone if the scene uses the skin; else it is the root.
void ReadSkins(const Reading& reading, Hierarchy& hierarchy);

}  // namespace maquette::formats::gltf
