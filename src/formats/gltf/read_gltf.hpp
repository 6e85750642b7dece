#pragma once

#include "formats/load_context.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::gltf {

/// Reads a .gltf or .glb. The report stays in `context`, and the caller validates the result.
ModelData ReadGltf(LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::gltf
