#pragma once

#include <cstdint>
#include <vector>

#include "maquette/asset/model_data.hpp"

namespace maquette::formats::gltf::write {

/// Whether its triangles must be turned over to have glTF's counter-clockwise fronts.
inline bool IsReversed(const PartData& part) {
    return IsTriangles(part.PrimitiveType) && part.FrontFace == Winding::Clockwise;
}

/// A part's vertices in the order drawn, counted from its VertexOffset. It must have primitives. With `asTriangleList`,
/// which is for triangles only, they are a list with counter-clockwise fronts.
std::vector<std::uint32_t> ListElements(const ModelData& model, const PartData& part, bool asTriangleList);

}  // namespace maquette::formats::gltf::write
