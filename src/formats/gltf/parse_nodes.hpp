#pragma once

#include "formats/gltf/document.hpp"
#include "formats/gltf/json_value.hpp"

namespace maquette::formats::gltf {

void ParseNode(JsonValue& json, Node& node, Document& document);
void ParseScene(JsonValue& json, Scene& scene, Document& document);
void ParseSkin(JsonValue& json, Skin& skin, Document& document);
void ParseAnimation(JsonValue& json, Animation& animation, Document& document);

}  // namespace maquette::formats::gltf
