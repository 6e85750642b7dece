#pragma once

#include <string_view>

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// Reads the JSON in one pass, whatever the order of its keys, and applies CheckHeader. The result views `json`.
Document ParseDocument(LoadContext& context, std::string_view json);

}  // namespace maquette::formats::gltf
