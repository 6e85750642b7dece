#pragma once

#include <array>
#include <vector>

#include "formats/gltf/write/attributes.hpp"

namespace maquette::formats::gltf::write {

/// Writes the joints and weights of skinned vertices as glTF demands them: a vertex names each joint once, and its
/// weights are not negative and sum to 1. Only the first `most` influences count. Returns the accessors of JOINTS_n
/// and WEIGHTS_n for each n.
std::vector<std::array<int, 2>> WriteInfluences(Writing& writing, const VertexWindow& window, int most);

}  // namespace maquette::formats::gltf::write
