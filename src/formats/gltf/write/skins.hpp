#pragma once

#include <vector>

#include "formats/gltf/write/node_tree.hpp"

namespace maquette::formats::gltf::write {

/// Adds the skins. Returns the file's index for each of the model's: None for one without joints, which draws nothing.
std::vector<int> WriteSkins(Writing& writing, NodeTree& nodes, JsonOutput& document);

}  // namespace maquette::formats::gltf::write
