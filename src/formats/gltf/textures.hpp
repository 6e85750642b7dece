#pragma once

#include <vector>

#include "formats/gltf/reading.hpp"
#include "formats/gltf/uri.hpp"

namespace maquette::formats::gltf {

/// Adds every image of the file, still encoded. One that cannot be read is left empty, with a warning.
void ReadImages(const Reading& reading, UriReader& uris);

/// Each texture as a map that lacks only its UV set and transform. Call it after ReadImages.
std::vector<MapData> ReadTextures(const Reading& reading);

}  // namespace maquette::formats::gltf
