#pragma once

#include <vector>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// Makes each primitive that has KHR_draco_mesh_compression an ordinary triangle list, whose accessors lie in new
/// buffers. `buffers` is what ReadBuffers gave. The meshes are decoded in parallel, and each once.
void DecodeDracoMeshes(LoadContext& context, Document& document, std::vector<Bytes>& buffers);

}  // namespace maquette::formats::gltf
