#pragma once

#include <optional>
#include <vector>

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Without its name and bone. Empty, and reported, if its numbers make no projection.
std::optional<CameraData> ConvertCamera(LoadContext& context, const Camera& source, const Place& place);

/// Adds a camera for each node of the scene that has one, in the order of the file's cameras. Returns the range of the
/// model's that each of the file's became.
std::vector<Range> ReadCameras(const Reading& reading, const Hierarchy& hierarchy);

}  // namespace maquette::formats::gltf
