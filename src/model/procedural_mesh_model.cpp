#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "graphics/device_state.hpp"
#include "maquette/model/mesh_model.hpp"
#include "model/mesh_extent.hpp"

namespace maquette {
namespace {

BoundingBox MeasureTriangles(const ProceduralMeshModel::Triangles& triangles) {
    const auto& [vertices, indices] = triangles;
    if (indices.size() % 3 != 0 || std::max(vertices.size(), indices.size()) > INT_MAX) {
        throw ArgumentException(
            fmt::format("A ProceduralMeshModel cannot make triangles of {} indices and {} vertices.", indices.size(),
                        vertices.size()));
    }
    if (indices.empty()) return {};
    std::uint32_t largest = 0;
    for (const std::uint32_t index : indices) largest = std::max(largest, index);
    if (largest >= vertices.size()) {
        throw ArgumentOutOfRangeException(
            fmt::format("A ProceduralMeshModel has the index {}, but {} vertices.", largest, vertices.size()));
    }
    BoundingBox bounds = detail::EmptyBox;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        const Vector3& position = vertices[vertex].Position;
        if (!(std::abs(position.X) + std::abs(position.Y) + std::abs(position.Z) <= detail::Unbounded)) {
            throw ArgumentException(
                fmt::format("Vertex {} of a ProceduralMeshModel cannot be at {}.", vertex, position.ToString()));
        }
        bounds = detail::Merge(bounds, {position, position});
    }
    return bounds;
}

/// A buffer at least doubles, so that a mesh which grows a little each frame seldom needs a new one.
int ChooseCapacity(int needed, int present) {
    return needed <= present ? present : std::max(needed, std::min(present, INT_MAX / 2) * 2);
}

}  // namespace

ProceduralMeshModel::ProceduralMeshModel(const GraphicsDevice& device, const Triangles& triangles)
    : device_(detail::DeviceState::Borrow(device)) {
    Upload(triangles);
}

ProceduralMeshModel::ProceduralMeshModel(const GraphicsDevice& device, Generator generator)
    : device_(detail::DeviceState::Borrow(device)), generator_(std::move(generator)) {
    if (!generator_) throw ArgumentNullException("The generator of a ProceduralMeshModel is null.");
    generator_(0, triangles_);
    Upload(triangles_);
}

void ProceduralMeshModel::OnUpdate(double time) {
    if (!generator_) return;
    generator_(time, triangles_);
    Upload(triangles_);
}

void ProceduralMeshModel::Upload(const Triangles& triangles) {
    const BoundingBox bounds = MeasureTriangles(triangles);
    const auto vertexCount = static_cast<int>(triangles.Vertices.size());
    const auto indexCount = static_cast<int>(triangles.Indices.size());
    MeshPartGeometry next = level_.Geometry;
    if (indexCount > 0) {
        const int vertexRoom = next.VertexBuffer ? next.VertexBuffer.GetVertexCount() : 0;
        const int indexRoom = next.IndexBuffer ? next.IndexBuffer.GetIndexCount() : 0;
        // Both are replaced together: a scene may draw the old pair once more, and those indices must fit those
        // vertices.
        if (vertexCount > vertexRoom || indexCount > indexRoom) {
            next.VertexBuffer = VertexBuffer(device_, VertexPositionNormalTangentTexture::GetVertexDeclaration(),
                                             ChooseCapacity(vertexCount, vertexRoom));
            next.IndexBuffer =
                IndexBuffer(device_, IndexElementSize::ThirtyTwoBits, ChooseCapacity(indexCount, indexRoom));
        }
        next.VertexBuffer.SetData(triangles.Vertices);
        next.IndexBuffer.SetData(triangles.Indices);
    }
    next.NumVertices = indexCount > 0 ? vertexCount : 0;
    next.PrimitiveCount = indexCount / 3;
    level_.Geometry = std::move(next);
    bounds_ = bounds;
}

}  // namespace maquette
