#pragma once

#include <span>
#include <vector>

#include "formats/gltf/write/materials.hpp"
#include "formats/gltf/write/node_tree.hpp"

namespace maquette::formats::gltf::write {

/// Adds the meshes and puts them on nodes. `skins` is what WriteSkins returned. Returns the node of each of the model's
/// meshes: None for one without primitives.
std::vector<int> WriteMeshes(Writing& writing, NodeTree& nodes, MaterialWriter& materials, std::span<const int> skins,
                             JsonOutput& document);

}  // namespace maquette::formats::gltf::write
