#pragma once

#include <cstdint>
#include <span>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// A primitive with positions, and all else that decides what its vertices become.
struct VertexRequest {
    const gltf::Primitive* Primitive = nullptr;
    formats::Place Place;
    std::span<const int> UvSets = DefaultUvSources;  ///< The n of the TEXCOORD_n for each usage index.
    std::uint32_t JointCount = 0;   ///< Of the smallest skin that it is drawn with. With 0, joints are left out.
    std::uint32_t TargetCount = 0;  ///< Of its mesh.
};

/// The vertices as the file has them, borrowed where they need no repair. Normals and tangents may be absent, and
/// positions need not be finite.
VertexData ReadVertices(const Reading& reading, const VertexRequest& request);

// These pay for what they compute, and report it.

void AddFlatNormals(LoadContext& context, Geometry& triangles, const Place& place);
void AddTangents(LoadContext& context, Geometry& triangles, int uvSet, const Place& place);

/// Indices, or vertices without indices.
std::uint32_t CountElements(const Geometry& geometry);

/// What one vertex may occupy once it has a normal and a tangent, and its morph targets have theirs.
std::uint64_t GetGeneratedVertexSize(const VertexData& vertices);

/// The first `count` elements of an attribute's accessor. Refuses one that has fewer.
Elements ReadVertexElements(const Reading& reading, const Attribute& attribute, std::uint32_t count,
                            const Place& place);

/// The first `componentCount` components of elements that are not 32-bit integers.
VertexAttribute ToAttribute(Elements elements, VertexElementUsage usage, int usageIndex, std::uint32_t componentCount);

}  // namespace maquette::formats::gltf
