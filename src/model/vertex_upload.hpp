#pragma once

#include <memory>

#include "maquette/asset/geometry_data.hpp"
#include "model/part_geometry.hpp"

namespace maquette::detail {

/// Interleaves a vertex set that is not empty, unless it is stored so. Each attribute keeps its component type, so
/// packed data stays small, unless the GPU cannot read it.
VertexBuffer UploadVertices(const GraphicsDevice& device, const VertexData& source);

/// Null if the set has no targets. Throws GraphicsException if they are more than the GPU can bind.
std::shared_ptr<const MorphBuffer> UploadMorphTargets(const VertexBuffer& base, const VertexData& vertices);

}  // namespace maquette::detail
