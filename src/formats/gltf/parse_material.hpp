#pragma once

#include "formats/gltf/document.hpp"
#include "formats/json/json_value.hpp"

namespace maquette::formats::gltf {

/// Reads one of `materials` with its extensions. Its maps are appended to Document::TextureInfos.
void ParseMaterial(json::JsonValue& json, Material& material, Document& document);

}  // namespace maquette::formats::gltf
