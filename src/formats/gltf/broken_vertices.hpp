#pragma once

#include <vector>

#include "formats/gltf/reading.hpp"

// Exporters leave infinities and NaNs in vertices that nothing draws.
namespace maquette::formats::gltf {

/// Moves each vertex whose position is not finite onto a sound one, and zeroes morph deltas that are not finite.
/// Returns a flag for each vertex that says whether it was changed, or none if all are sound.
std::vector<bool> RepairBrokenVertices(LoadContext& context, VertexData& vertices, const Place& place);

/// Refuses a primitive that draws one of the flagged vertices.
void RefuseBrokenVertices(const Reading& reading, const Primitive& primitive, const std::vector<bool>& isBroken,
                          const Place& place);

}  // namespace maquette::formats::gltf
