#include "asset/mesh_processing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "asset/array_scans.hpp"
#include "asset/mesh_tools.hpp"

namespace maquette {
namespace {

template <std::size_t Size>
void GatherValues(const VertexAttribute& attribute, std::span<const std::uint32_t> sources, std::byte* output) {
    const std::byte* input = attribute.Data.data();
    const std::size_t stride = attribute.Stride;
    for (const std::uint32_t source : sources) {
        std::memcpy(output, input + source * stride, Size);
        output += Size;
    }
}

VertexAttribute Gather(const VertexAttribute& attribute, std::span<const std::uint32_t> sources) {
    const auto size = static_cast<std::uint32_t>(GetSize(attribute.Format));
    std::vector<std::byte> data(sources.size() * size);
    switch (size) {
        case 4: GatherValues<4>(attribute, sources, data.data()); break;
        case 8: GatherValues<8>(attribute, sources, data.data()); break;
        case 12: GatherValues<12>(attribute, sources, data.data()); break;
        case 16: GatherValues<16>(attribute, sources, data.data()); break;
        default:
            for (std::size_t index = 0; index < sources.size(); ++index) {
                std::memcpy(&data[index * size], &attribute.Data[std::size_t{sources[index]} * attribute.Stride], size);
            }
    }
    return {attribute.Usage, attribute.UsageIndex, attribute.Format, size, std::move(data)};
}

SharedArray<Vector3> Gather(const SharedArray<Vector3>& values, std::span<const std::uint32_t> sources) {
    if (values.empty()) return {};
    std::vector<Vector3> gathered(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) gathered[index] = values[sources[index]];
    return gathered;
}

}  // namespace

namespace mesh_tools {

const VertexAttribute& Require(const VertexData& vertices, VertexElementUsage usage, int usageIndex, const char* name) {
    const VertexAttribute* attribute = vertices.Find(usage, usageIndex);
    if (attribute == nullptr) {
        throw ArgumentException(fmt::format("The vertices have no {} with usage index {}.", name, usageIndex));
    }
    return *attribute;
}

std::vector<std::uint32_t> ListCorners(const Geometry& triangles) {
    const std::uint32_t count = triangles.Indices ? triangles.Indices->GetCount() : triangles.Vertices.Count;
    std::vector<std::uint32_t> corners(count - count % 3);
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        corners[corner] = triangles.Indices ? triangles.Indices->Get(corner) : corner;
    }
    return corners;
}

IndexData PackIndices(std::vector<std::uint32_t> indices) {
    // glTF forbids a sixteen-bit 0xFFFF, which restarts a strip on some devices.
    if (scans::FindMaximum(std::as_bytes(std::span(indices)), sizeof(std::uint32_t)) >= 0xFFFF) {
        return {IndexElementSize::ThirtyTwoBits, ToBytes(std::move(indices))};
    }
    return {IndexElementSize::SixteenBits, ToBytes(std::vector<std::uint16_t>(indices.begin(), indices.end()))};
}

VertexData GatherVertices(const VertexData& vertices, std::span<const std::uint32_t> sources) {
    VertexData result{.Count = static_cast<std::uint32_t>(sources.size()), .Bounds = vertices.Bounds};
    for (const VertexAttribute& attribute : vertices.Attributes)
        result.Attributes.push_back(Gather(attribute, sources));
    for (const MorphTargetData& target : vertices.MorphTargets) {
        result.MorphTargets.push_back(
            {Gather(target.Positions, sources), Gather(target.Normals, sources), Gather(target.Tangents, sources)});
    }
    return result;
}

VertexData RemoveTangents(VertexData vertices) {
    std::erase_if(vertices.Attributes, [](const VertexAttribute& attribute) {
        return attribute.Usage == VertexElementUsage::Tangent || attribute.Usage == VertexElementUsage::Binormal;
    });
    for (MorphTargetData& target : vertices.MorphTargets) target.Tangents = {};
    return vertices;
}

}  // namespace mesh_tools

BoundingBox ComputeBounds(const VertexAttribute& positions, std::uint32_t count) {
    if (count == 0) return {};
    scans::Extent extent{};
    if (positions.Format == VertexElementFormat::Vector3 || positions.Format == VertexElementFormat::Vector4) {
        extent = scans::FindExtent(positions.Data.data(), positions.Stride, count);
    } else {
        std::vector<Vector3> decoded(count);
        for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
            decoded[vertex] = mesh_tools::GetVector3(positions, vertex);
        }
        extent = scans::FindExtent(std::as_bytes(std::span(decoded)).data(), sizeof(Vector3), count);
    }
    return {Vector3{extent.Min[0], extent.Min[1], extent.Min[2]}, Vector3{extent.Max[0], extent.Max[1], extent.Max[2]}};
}

IndexData ToTriangleList(const IndexData* indices, std::uint32_t count, bool isFan) {
    if (indices != nullptr && count > indices->GetCount()) {
        throw ArgumentOutOfRangeException(fmt::format("There are {} indices, not {}.", indices->GetCount(), count));
    }
    const std::uint32_t triangles = std::max(count, 2U) - 2;
    if (triangles > std::numeric_limits<std::uint32_t>::max() / 3) {
        throw ArgumentOutOfRangeException(fmt::format("{} triangles are too many for one list.", triangles));
    }
    std::vector<std::uint32_t> list;
    list.reserve(std::size_t{triangles} * 3);
    for (std::uint32_t first = 0; first < triangles; ++first) {
        const std::uint32_t odd = first % 2;
        const std::array<std::uint32_t, 3> elements =
            isFan ? std::array{first + 1, first + 2, 0U} : std::array{first, first + 1 + odd, first + 2 - odd};
        for (const std::uint32_t element : elements)
            list.push_back(indices != nullptr ? indices->Get(element) : element);
    }
    return mesh_tools::PackIndices(std::move(list));
}

}  // namespace maquette
