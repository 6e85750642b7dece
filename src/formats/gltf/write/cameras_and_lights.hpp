#pragma once

#include "formats/gltf/write/node_tree.hpp"

namespace maquette::formats::gltf::write {

// Each puts them on nodes, and returns the file's array, which is in the model's order.

JsonOutput WriteCameras(Writing& writing, NodeTree& nodes);
JsonOutput WriteLights(Writing& writing, NodeTree& nodes);

}  // namespace maquette::formats::gltf::write
