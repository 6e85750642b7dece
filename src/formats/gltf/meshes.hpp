#pragma once

#include <vector>

#include "formats/gltf/materials.hpp"
#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Adds a mesh for each placement in the scene, with its parts. Returns each node's range of ModelData::Meshes: none,
/// one, or two if the node has a skin that only some of its primitives can use.
std::vector<Range> ReadMeshes(const Reading& reading, const Hierarchy& hierarchy,
                              const std::vector<UvSources>& uvSources);

}  // namespace maquette::formats::gltf
