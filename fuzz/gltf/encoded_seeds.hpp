#pragma once

#include <string>
#include <vector>

#include "formats/gltf/gltf_file.hpp"

namespace maquette::fuzz {

/// The .gltf, with its buffer beside it.
std::string PackGltf(const test::GltfFile& file);

/// Those that need an encoder: meshopt, Draco, and each kind of image.
std::vector<std::string> MakeEncodedSeeds();

}  // namespace maquette::fuzz
