#pragma once

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Adds a light for each node of the scene that has one, in the order of the file's lights.
void ReadLights(const Reading& reading, const Hierarchy& hierarchy);

}  // namespace maquette::formats::gltf
