#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "asset/mesh_processing.hpp"

/// What the mesh processing algorithms share.
namespace maquette::mesh_tools {

/// Throws ArgumentException, which calls the attribute `name`, if there is none.
const VertexAttribute& Require(const VertexData& vertices, VertexElementUsage usage, int usageIndex, const char* name);

/// The vertex at each corner of each whole triangle.
std::vector<std::uint32_t> ListCorners(const Geometry& triangles);

/// In sixteen bits if they all fit.
IndexData PackIndices(std::vector<std::uint32_t> indices);

/// A set whose vertex i is `vertices`' vertex sources[i], with every attribute and morph target.
VertexData GatherVertices(const VertexData& vertices, std::span<const std::uint32_t> sources);

/// The same set without tangents, and without the binormals that go with them.
VertexData RemoveTangents(VertexData vertices);

inline Vector3 GetVector3(const VertexAttribute& attribute, std::uint32_t vertex) {
    const Vector4 value = attribute.Get(vertex);
    return {value.X, value.Y, value.Z};
}

/// At unit length, or `fallback` if it is zero or not finite.
inline Vector3 NormalizeOr(const Vector3& vector, const Vector3& fallback) {
    // In double precision, no float's square overflows or vanishes.
    const double x = vector.X;
    const double y = vector.Y;
    const double z = vector.Z;
    const double squared = x * x + y * y + z * z;
    if (!(squared > 0 && squared <= std::numeric_limits<double>::max())) return fallback;
    const double scale = 1 / std::sqrt(squared);
    return {static_cast<float>(x * scale), static_cast<float>(y * scale), static_cast<float>(z * scale)};
}

}  // namespace maquette::mesh_tools
