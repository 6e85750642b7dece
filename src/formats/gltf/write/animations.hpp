#pragma once

#include <span>

#include "formats/gltf/write/materials.hpp"
#include "formats/gltf/write/node_tree.hpp"

namespace maquette::formats::gltf::write {

/// The file's animations: one for each clip, of the same duration. `meshNodes` is what WriteMeshes returned.
JsonOutput WriteAnimations(Writing& writing, const NodeTree& nodes, const MaterialWriter& materials,
                           std::span<const int> meshNodes);

}  // namespace maquette::formats::gltf::write
