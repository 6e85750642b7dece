#pragma once

#include <cstddef>

#include "formats/load_context.hpp"
#include "maquette/asset/geometry_data.hpp"

namespace maquette::formats::xnb {

/// Whether the vertices have joints and weights.
bool HasInfluences(const VertexData& vertices);

/// Makes such vertices keep VertexData's promises for a skin of `jointCount` joints. Sound ones are not copied.
void RepairInfluences(LoadContext& context, VertexData& vertices, std::size_t jointCount, const Place& place);

}  // namespace maquette::formats::xnb
