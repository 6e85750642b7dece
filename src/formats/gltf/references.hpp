#pragma once

#include "formats/gltf/document.hpp"
#include "formats/load_context.hpp"

namespace maquette::formats::gltf {

/// Refuses a reference of a mesh, a node's instances, a skin or an animation that is out of range, whether or not the
/// chosen scene uses it, so that a file is sound or unsound as a whole.
void CheckReferences(const LoadContext& context, const Document& document);

}  // namespace maquette::formats::gltf
