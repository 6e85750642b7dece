#pragma once

#include <cstdint>
#include <optional>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// What a mode is drawn as: a fan as a list, and a loop as a strip.
PrimitiveType GetPrimitiveType(Mode mode);

/// How many whole primitives so many indices, or vertices without indices, make.
std::uint32_t CountPrimitives(Mode mode, std::uint32_t elementCount);

/// A primitive's indices for the type that it is drawn as, or none if that takes the vertices in order. They are not
/// yet known to be in range.
std::optional<IndexData> ReadIndices(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                     const Place& place);

/// The same as a triangle list, known to be in range, for a primitive of triangles.
std::optional<IndexData> ReadTriangleList(const Reading& reading, const Primitive& primitive, std::uint32_t vertexCount,
                                          const Place& place);

}  // namespace maquette::formats::gltf
