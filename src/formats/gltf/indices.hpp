#pragma once

#include <cstdint>
#include <optional>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// Refuses an index that names no vertex. There must be indices.
void CheckRange(const LoadContext& context, const IndexData& indices, std::uint32_t vertexCount, const Place& place);

/// What a mode is drawn as: a fan as a list, and a loop as a strip.
PrimitiveType GetPrimitiveType(Mode mode);

/// How many whole primitives so many indices, or vertices without indices, make.
std::uint32_t CountPrimitives(Mode mode, std::uint32_t elementCount);

/// The same, and reports elements that are left over, or that there is nothing to draw.
std::uint32_t CountDrawnPrimitives(LoadContext& context, Mode mode, std::uint32_t elementCount, const Place& place);

/// Indices of a mode, or none for the vertices in order, as those of the type that it is drawn as.
std::optional<IndexData> ConvertIndices(LoadContext& context, Mode mode, std::optional<IndexData> indices,
                                        std::uint32_t vertexCount, const Place& place);

/// The same as a triangle list, known to be in range, for a mode of triangles.
std::optional<IndexData> ConvertToTriangleList(LoadContext& context, Mode mode, std::optional<IndexData> indices,
                                               std::uint32_t vertexCount, const Place& place);

/// A primitive's indices for the type that it is drawn as, or none if that takes the vertices in order. They are not
/// yet known to be in range.
std::optional<IndexData> ReadIndices(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                     const Place& place);

/// The same as a triangle list, known to be in range, for a primitive of triangles.
std::optional<IndexData> ReadTriangleList(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                          const Place& place);

}  // namespace maquette::formats::gltf
