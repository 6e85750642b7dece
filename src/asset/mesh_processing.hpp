#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "maquette/asset/geometry_data.hpp"
#include "maquette/math/bounding_box.hpp"

namespace maquette {

/// A triangle list with counter-clockwise fronts. Each index is in range, and each attribute has a value for each
/// vertex. Without indices the vertices are taken in order. One or two elements left over at the end are ignored.
struct Geometry {
    VertexData Vertices;
    std::optional<IndexData> Indices;
};

/// The box around the first `count` positions, which must exist. If any of them is not finite, neither is the box.
/// With none, it is the point at the origin.
BoundingBox ComputeBounds(const VertexAttribute& positions, std::uint32_t count);

/// The same triangles without indices, each corner a vertex with its triangle's normal: +Z if it has no area.
/// Replaces the normals and drops the tangents, in morph targets too; a target that moves positions gets the change
/// of normal that it causes. Throws ArgumentException if there are no positions.
Geometry GenerateFlatNormals(const Geometry& triangles);

/// The same triangles with MikkTSpace tangents in place of any that they or their morph targets had. A vertex whose
/// corners get different tangents is copied to the end of the set; the others keep their places.
///
/// As in glTF, a tangent points towards greater U, and cross(normal, tangent) * W towards lesser V: up the image.
/// Throws ArgumentException if there are no positions, no normals or no such texture coordinates.
/// If any vertex must be repeated, all are copied: `beforeCopy` is told how many there will be, and may throw.
Geometry GenerateTangents(const Geometry& triangles, int textureCoordinateSet,
                          const std::function<void(std::size_t)>& beforeCopy = {});

/// A strip or a fan of `count` elements as a list whose triangles face the same way. With null `indices` the elements
/// are the vertices in order. Throws ArgumentOutOfRangeException if there are fewer indices than `count`, or if the
/// list would have 2^32 or more.
IndexData ToTriangleList(const IndexData* indices, std::uint32_t count, bool isFan);

}  // namespace maquette
