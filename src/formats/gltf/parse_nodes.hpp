#pragma once

#include "formats/gltf/document.hpp"
#include "formats/json/json_value.hpp"

namespace maquette::formats::gltf {

void ParseNode(json::JsonValue& json, Node& node, Document& document);
void ParseScene(json::JsonValue& json, Scene& scene, Document& document);
void ParseSkin(json::JsonValue& json, Skin& skin, Document& document);
void ParseAnimation(json::JsonValue& json, Animation& animation, Document& document);

}  // namespace maquette::formats::gltf
