#pragma once

#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// Gives an object the tags as its `extras`, unless they are null.
void SetExtras(Writing& writing, JsonOutput& object, const TagValue& tags, const Place& place);

}  // namespace maquette::formats::gltf::write
