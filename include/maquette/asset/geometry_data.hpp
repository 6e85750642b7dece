#pragma once

#include <cstdint>
#include <vector>

#include "maquette/asset/tag_value.hpp"
#include "maquette/asset/vertex_format.hpp"
#include "maquette/core/shared_array.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

/// XNA's four topologies, and points. Readers turn fans into lists and loops into strips.
enum class PrimitiveType : std::uint8_t { TriangleList, TriangleStrip, LineList, LineStrip, PointList };

/// The order of a triangle's corners, seen from its front.
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };

enum class IndexElementSize : std::uint8_t { SixteenBits, ThirtyTwoBits };

/// How many indices, or vertices without indices, make `primitiveCount` primitives.
constexpr std::uint64_t GetElementCount(PrimitiveType type, std::uint64_t primitiveCount) {
    if (primitiveCount == 0) return 0;
    switch (type) {
        case PrimitiveType::TriangleList: return primitiveCount * 3;
        case PrimitiveType::TriangleStrip: return primitiveCount + 2;
        case PrimitiveType::LineList: return primitiveCount * 2;
        case PrimitiveType::LineStrip: return primitiveCount + 1;
        case PrimitiveType::PointList: break;
    }
    return primitiveCount;
}

constexpr bool IsTriangles(PrimitiveType type) {
    return type == PrimitiveType::TriangleList || type == PrimitiveType::TriangleStrip;
}

/// In bytes.
constexpr int GetSize(IndexElementSize size) { return size == IndexElementSize::SixteenBits ? 2 : 4; }

/// One value for each vertex, in the form that the file stores it. The data need not be aligned.
struct VertexAttribute {
    VertexElementUsage Usage = VertexElementUsage::Position;
    std::uint8_t UsageIndex = 0;
    VertexElementFormat Format = VertexElementFormat::Vector3;
    std::uint32_t Stride = 0;  ///< Bytes from one vertex's value to the next.
    Bytes Data;                ///< From the first value to the end of the last.

    /// Decodes one value, unchecked. Absent components are those of (0, 0, 0, 1).
    Vector4 Get(std::uint32_t vertex) const;
};

/// What a weight of 1 adds to each vertex. An array is empty, or has a value for each vertex.
struct MorphTargetData {
    SharedArray<Vector3> Positions;
    SharedArray<Vector3> Normals;
    SharedArray<Vector3> Tangents;
};

/// A set of vertices in mesh space, which parts may share.
///
/// It has a Position. A Tangent's W is the sign of the bitangent. Skinned vertices have BlendIndices and BlendWeight
/// with usage index 0, and with 1 for influences five to eight; a vertex's weights sum to 1, and each of its indices,
/// weighted or not, names a joint of every skin that it is drawn with.
struct VertexData {
    std::uint32_t Count = 0;
    std::vector<VertexAttribute> Attributes;
    std::vector<MorphTargetData> MorphTargets;
    /// Holds every position, before morphing and skinning.
    BoundingBox Bounds;

    /// One of Attributes, or null if there is none.
    const VertexAttribute* Find(VertexElementUsage usage, int usageIndex = 0) const;
};

/// Indices, tightly packed, which parts may share. The data need not be aligned.
struct IndexData {
    IndexElementSize ElementSize = IndexElementSize::SixteenBits;
    Bytes Data;

    std::uint32_t GetCount() const;
    /// Unchecked.
    std::uint32_t Get(std::uint32_t position) const;
};

/// A coarser stand-in for a part of triangles: a triangle list over the part's own window of vertices.
struct LevelData {
    int Indices = 0;  ///< An index into ModelData::IndexSets.
    std::uint32_t StartIndex = 0;
    std::uint32_t PrimitiveCount = 0;
    float Error = 0;  ///< About how far it strays from the part, as a length in mesh space. Finite and not negative.

    bool operator==(const LevelData&) const = default;
};

/// One draw: a window on a vertex set and an index set, with a material.
struct PartData {
    int Vertices = 0;  ///< An index into ModelData::VertexSets.
    int Indices = -1;  ///< An index into ModelData::IndexSets, or -1 to take the vertices in order.
    int Material = 0;  ///< An index into ModelData::Materials.
    maquette::PrimitiveType PrimitiveType = maquette::PrimitiveType::TriangleList;
    Winding FrontFace = Winding::CounterClockwise;
    std::uint32_t VertexOffset = 0;  ///< Added to each index.
    std::uint32_t NumVertices = 0;   ///< Each index is below this.
    std::uint32_t StartIndex = 0;    ///< In indices, not bytes.
    std::uint32_t PrimitiveCount = 0;
    TagValue Tags;
    std::vector<LevelData> Levels;  ///< Its levels of detail, finest first: their errors never fall.
};

}  // namespace maquette
