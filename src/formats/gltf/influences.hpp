#pragma once

#include "formats/gltf/reading.hpp"
#include "formats/gltf/vertices.hpp"

namespace maquette::formats::gltf {

/// Whether the primitive has JOINTS_0 and WEIGHTS_0.
bool HasInfluences(const Document& document, const Primitive& primitive);

/// Adds the joints and weights of a primitive that has them. They are borrowed if they already keep VertexData's
/// promises; else they are repaired into 16-bit joints and float weights.
void ReadInfluences(const Reading& reading, const VertexRequest& request, VertexData& vertices);

/// The same for one set of four, given as it is stored.
void AddInfluences(LoadContext& context, const Elements& joints, const Elements& weights, std::uint32_t jointCount,
                   const Place& place, VertexData& vertices);

}  // namespace maquette::formats::gltf
