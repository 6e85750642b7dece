#pragma once

#include <vector>

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Adds a light for each node of the scene that has one, in the order of the file's lights. Returns the range of the
/// model's that each of the file's became.
std::vector<Range> ReadLights(const Reading& reading, const Hierarchy& hierarchy);

}  // namespace maquette::formats::gltf
