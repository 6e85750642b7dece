#include "formats/xnb/influences.hpp"

#include <cstdint>
#include <utility>
#include <vector>

#include "formats/gltf/influences.hpp"

namespace maquette::formats::xnb {
namespace {

bool IsInfluence(const VertexAttribute& attribute) {
    return attribute.Usage == VertexElementUsage::BlendIndices || attribute.Usage == VertexElementUsage::BlendWeight;
}

/// Four values a vertex. A format that glTF lacks becomes floats, in which absent components are 0.
gltf::Elements ToFours(LoadContext& context, const VertexAttribute& attribute, std::uint32_t count,
                       const Place& place) {
    using gltf::Component;
    const VertexElementFormat format = attribute.Format;
    gltf::Elements fours{attribute.Data, count, attribute.Stride, Component::Float, gltf::Shape::Vec4};
    if (format == VertexElementFormat::Byte4 || format == VertexElementFormat::Color) {
        fours.Component = Component::Byte;
        fours.Normalized = format == VertexElementFormat::Color;
    } else if (format != VertexElementFormat::Vector4) {
        context.Spend(count, sizeof(Vector4), place);
        std::vector<Vector4> values(count);
        for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
            values[vertex] = attribute.Get(vertex);
            if (GetComponentCount(format) < 4) values[vertex].W = 0;
        }
        fours.Data = ToBytes(std::move(values));
        fours.Stride = sizeof(Vector4);
    }
    return fours;
}

}  // namespace

bool HasInfluences(const VertexData& vertices) {
    return vertices.Find(VertexElementUsage::BlendIndices) != nullptr &&
           vertices.Find(VertexElementUsage::BlendWeight) != nullptr;
}

void RepairInfluences(LoadContext& context, VertexData& vertices, std::size_t jointCount, const Place& place) {
    if (vertices.Count == 0) return;
    const gltf::Elements joints =
        ToFours(context, *vertices.Find(VertexElementUsage::BlendIndices), vertices.Count, place);
    const gltf::Elements weights =
        ToFours(context, *vertices.Find(VertexElementUsage::BlendWeight), vertices.Count, place);
    if (std::erase_if(vertices.Attributes, IsInfluence) > 2) {
        context.Warn("influences-dropped", place, "only the first four joints of each vertex are used, as in XNA");
    }
    gltf::AddInfluences(context, joints, weights, static_cast<std::uint32_t>(jointCount), place, vertices);
}

}  // namespace maquette::formats::xnb
