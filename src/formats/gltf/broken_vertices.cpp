#include "formats/gltf/broken_vertices.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "asset/array_scans.hpp"
#include "asset/mesh_tools.hpp"
#include "formats/gltf/indices.hpp"

namespace maquette::formats::gltf {
namespace {

bool IsSound(const Vector3& vector) {
    return std::isfinite(vector.X) && std::isfinite(vector.Y) && std::isfinite(vector.Z);
}

void ReplaceBroken(std::vector<Vector3>& vectors, Vector3 replacement, std::vector<bool>& isBroken) {
    isBroken.resize(vectors.size());
    for (std::size_t vertex = 0; vertex < vectors.size(); ++vertex) {
        if (IsSound(vectors[vertex])) continue;
        vectors[vertex] = replacement;
        isBroken[vertex] = true;
    }
}

}  // namespace

std::vector<bool> RepairBrokenVertices(LoadContext& context, VertexData& vertices, const Place& place) {
    std::vector<bool> isBroken;
    if (!IsSound(vertices.Bounds.Min) || !IsSound(vertices.Bounds.Max)) {
        VertexAttribute& attribute =
            *std::find_if(vertices.Attributes.begin(), vertices.Attributes.end(),
                          [](const VertexAttribute& each) { return each.Usage == VertexElementUsage::Position; });
        context.Spend(vertices.Count, sizeof(Vector3), place);
        std::vector<Vector3> positions(vertices.Count);
        for (std::uint32_t i = 0; i < vertices.Count; ++i) positions[i] = mesh_tools::GetVector3(attribute, i);
        const auto sound = std::find_if(positions.begin(), positions.end(), IsSound);
        ReplaceBroken(positions, sound == positions.end() ? Vector3() : *sound, isBroken);
        attribute = {attribute.Usage, 0, VertexElementFormat::Vector3, sizeof(Vector3), ToBytes(std::move(positions))};
        vertices.Bounds = ComputeBounds(attribute, vertices.Count);
    }
    for (MorphTargetData& target : vertices.MorphTargets) {
        if (scans::AreFinite(std::as_bytes(std::span(target.Positions.data(), target.Positions.size())))) continue;
        context.Spend(vertices.Count, sizeof(Vector3), place);
        std::vector<Vector3> deltas(target.Positions.begin(), target.Positions.end());
        ReplaceBroken(deltas, {}, isBroken);
        target.Positions = std::move(deltas);
    }
    if (!isBroken.empty()) {
        context.Warn("vertices-repaired", place,
                     "{} vertices that it does not draw have a position that is not finite; it was replaced",
                     std::count(isBroken.begin(), isBroken.end(), true));
    }
    return isBroken;
}

void RefuseBrokenVertices(const Reading& reading, const Primitive& primitive, const std::vector<bool>& isBroken,
                          const Place& place) {
    if (isBroken.empty()) return;
    const auto vertexCount = static_cast<std::uint32_t>(isBroken.size());
    const std::uint32_t elements =
        primitive.Indices == None ? vertexCount : reading.Accessors.Describe(primitive.Indices, place).Count;
    const std::uint64_t drawn =
        GetElementCount(GetPrimitiveType(primitive.Mode), CountPrimitives(primitive.Mode, elements));
    const std::optional<IndexData> indices = ReadIndices(reading, primitive, vertexCount, place);
    reading.Context.Borrow(drawn, sizeof(std::uint32_t), place);
    for (std::uint32_t element = 0; element < drawn; ++element) {
        const std::uint32_t vertex = indices ? indices->Get(element) : element;
        if (vertex >= vertexCount || !isBroken[vertex]) continue;
        reading.Context.Fail("not-finite", place,
                             "the position of vertex {}, or a morph of it, is infinite or not a number", vertex);
    }
}

}  // namespace maquette::formats::gltf
