#pragma once

#include <string_view>

#include "maquette/formats/save_model_data.hpp"

namespace maquette::formats::cnj {

/// Version 2 documents and their sidecars: one model for each skin, and one for the meshes that have none.
/// The model is valid, and `name` came through ResolveReference. Throws ContentLoadException.
EncodedModel WriteCnj(const ModelData& model, std::string_view name, const SaveOptions& options);

}  // namespace maquette::formats::cnj
