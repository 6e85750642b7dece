#pragma once

#include "formats/cnj/write/mesh_entries.hpp"
#include "formats/json_output.hpp"
#include "maquette/asset/model_data.hpp"

namespace maquette::formats::cnj {

/// A document's `gltfImportReport`: its counts, the model's own report and then `saved`.
JsonOutput WriteImportReport(const ModelData& model, const MeshGroup& group, int lightCount, const Report& saved,
                             bool acceptsWarnings);

}  // namespace maquette::formats::cnj
