#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace maquette::test {

/// What a .gltf or .glb file spends on each of its animations: the uncompressed data of the accessors that it uses, and
/// the JSON, without white space, of the animation, those accessors and their buffer views.
std::vector<std::size_t> CountStoredClipBytes(std::string_view file);

}  // namespace maquette::test
