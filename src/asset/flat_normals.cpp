#include <algorithm>
#include <utility>

#include "asset/mesh_processing.hpp"
#include "asset/mesh_tools.hpp"

namespace maquette {
namespace {

using mesh_tools::GetVector3;

Vector3 GetFaceNormal(const Vector3& a, const Vector3& b, const Vector3& c, const Vector3& fallback) {
    return mesh_tools::NormalizeOr(Vector3::Cross(b - a, c - a), fallback);
}

/// What takes each normal to that of its fully moved triangle. A triangle that collapses keeps its normal.
std::vector<Vector3> GetNormalChanges(const VertexAttribute& positions, const std::vector<Vector3>& normals,
                                      const SharedArray<Vector3>& moves) {
    std::vector<Vector3> changes(normals.size());
    const auto moved = [&](std::uint32_t vertex) { return GetVector3(positions, vertex) + moves[vertex]; };
    for (std::uint32_t first = 0; first < normals.size(); first += 3) {
        const Vector3 normal = GetFaceNormal(moved(first), moved(first + 1), moved(first + 2), normals[first]);
        std::fill_n(&changes[first], 3, normal - normals[first]);
    }
    return changes;
}

}  // namespace

Geometry GenerateFlatNormals(const Geometry& triangles) {
    VertexData vertices = mesh_tools::RemoveTangents(triangles.Vertices);
    std::erase_if(vertices.Attributes, [](const VertexAttribute& attribute) {
        return attribute.Usage == VertexElementUsage::Normal && attribute.UsageIndex == 0;
    });
    for (MorphTargetData& target : vertices.MorphTargets) target.Normals = {};
    if (triangles.Indices || vertices.Count % 3 != 0) {
        vertices = mesh_tools::GatherVertices(vertices, mesh_tools::ListCorners(triangles));
    }

    const VertexAttribute& positions = mesh_tools::Require(vertices, VertexElementUsage::Position, 0, "positions");
    std::vector<Vector3> normals(vertices.Count);
    for (std::uint32_t first = 0; first < vertices.Count; first += 3) {
        std::fill_n(&normals[first], 3,
                    GetFaceNormal(GetVector3(positions, first), GetVector3(positions, first + 1),
                                  GetVector3(positions, first + 2), {0, 0, 1}));
    }
    for (MorphTargetData& target : vertices.MorphTargets) {
        if (!target.Positions.empty()) target.Normals = GetNormalChanges(positions, normals, target.Positions);
    }
    vertices.Attributes.push_back(
        {VertexElementUsage::Normal, 0, VertexElementFormat::Vector3, sizeof(Vector3), ToBytes(std::move(normals))});
    return {std::move(vertices), std::nullopt};
}

}  // namespace maquette
