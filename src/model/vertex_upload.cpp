#include "model/vertex_upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "graphics/device_state.hpp"

namespace maquette::detail {
namespace {

/// Few GPUs read three 8-bit or 16-bit components, so those get a fourth.
VertexElementFormat Widen(VertexElementFormat format) {
    const ComponentType type = GetComponentType(format);
    return GetComponentCount(format) == 3 && type != ComponentType::Single ? MakeVertexElementFormat(type, 4) : format;
}

/// The stored value, little-endian, that reads as 1.
std::uint16_t GetOne(ComponentType type) {
    switch (type) {
        case ComponentType::Half: return 0x3C00;
        case ComponentType::NormalizedByte: return 0xFF;
        case ComponentType::NormalizedSByte: return 0x7F;
        case ComponentType::NormalizedUShort: return 0xFFFF;
        case ComponentType::NormalizedShort: return 0x7FFF;
        default: return 1;
    }
}

/// With a constant size, each copy is a move or two and not a call.
template <std::size_t Size>
void CopyStrided(const VertexAttribute& from, std::uint32_t count, std::byte* to, std::size_t stride) {
    const std::byte* source = from.Data.data();
    const std::size_t sourceStride = from.Stride;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        std::memcpy(to + vertex * stride, source + vertex * sourceStride, Size);
    }
}

void CopyAttribute(const VertexAttribute& from, std::uint32_t count, std::byte* to, std::size_t stride) {
    const auto size = static_cast<std::size_t>(GetSize(from.Format));
    switch (size) {
        case 1: CopyStrided<1>(from, count, to, stride); break;
        case 2: CopyStrided<2>(from, count, to, stride); break;
        case 3: CopyStrided<3>(from, count, to, stride); break;
        case 4: CopyStrided<4>(from, count, to, stride); break;
        case 6: CopyStrided<6>(from, count, to, stride); break;
        case 8: CopyStrided<8>(from, count, to, stride); break;
        case 12: CopyStrided<12>(from, count, to, stride); break;
        default: CopyStrided<16>(from, count, to, stride); break;
    }
    if (Widen(from.Format) == from.Format) return;
    const std::uint16_t one = GetOne(GetComponentType(from.Format));
    for (std::size_t vertex = 0; vertex < count; ++vertex) std::memcpy(to + vertex * stride + size, &one, size / 3);
}

/// Null unless the attributes lie side by side in one array, in forms that a GPU reads, and fill each vertex. Nothing
/// is known of the bytes in a gap, not even that they exist.
VertexBuffer UploadAsStored(const GraphicsDevice& device, const VertexData& vertices) {
    const auto getStart = [](const VertexAttribute* each) {
        return reinterpret_cast<std::uintptr_t>(each->Data.data());
    };
    std::vector<const VertexAttribute*> inOrder;
    inOrder.reserve(vertices.Attributes.size());
    for (const VertexAttribute& attribute : vertices.Attributes) inOrder.push_back(&attribute);
    std::ranges::sort(inOrder, {}, getStart);

    const VertexAttribute* first = inOrder.front();
    std::vector<VertexElement> elements;
    std::uint32_t offset = 0;
    for (const VertexAttribute* attribute : inOrder) {
        const auto size = static_cast<std::uint32_t>(GetSize(attribute->Format));
        if (getStart(attribute) - getStart(first) != offset || attribute->Stride != first->Stride || size % 4 != 0)
            return {};
        elements.push_back({static_cast<int>(offset), attribute->Format, attribute->Usage, attribute->UsageIndex});
        offset += size;
    }
    if (offset != first->Stride) return {};
    return {device, VertexDeclaration(elements), std::span(first->Data.data(), std::size_t{offset} * vertices.Count)};
}

/// With floats for the formats that the GPU lacks. Vulkan promises none that turns whole numbers, such as a joint's
/// index, into floats.
VertexData ToFetchable(const backend::Backend& owner, const VertexData& vertices) {
    VertexData result{.Count = vertices.Count, .Attributes = vertices.Attributes};
    for (VertexAttribute& attribute : result.Attributes) {
        if (owner.CanFetch(Widen(attribute.Format))) continue;
        std::vector<Vector4> values(vertices.Count);
        for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) values[vertex] = attribute.Get(vertex);
        attribute = {attribute.Usage, attribute.UsageIndex, VertexElementFormat::Vector4, sizeof(Vector4),
                     ToBytes(std::move(values))};
    }
    return result;
}

}  // namespace

VertexBuffer UploadVertices(const GraphicsDevice& device, const VertexData& source) {
    const VertexData vertices = ToFetchable(*Access::Get(device).Backend, source);
    if (VertexBuffer stored = UploadAsStored(device, vertices)) return stored;

    std::vector<VertexElement> elements;
    int offset = 0;
    for (const VertexAttribute& attribute : vertices.Attributes) {
        elements.push_back({offset, Widen(attribute.Format), attribute.Usage, attribute.UsageIndex});
        offset += (GetSize(elements.back().Format) + 3) / 4 * 4;
    }
    const auto stride = static_cast<std::size_t>(offset);
    std::vector<std::byte> interleaved(stride * vertices.Count);
    for (std::size_t index = 0; index < elements.size(); ++index) {
        CopyAttribute(vertices.Attributes[index], vertices.Count, interleaved.data() + elements[index].Offset, stride);
    }
    return {device, VertexDeclaration(offset, elements), interleaved};
}

std::shared_ptr<const MorphBuffer> UploadMorphTargets(const VertexBuffer& base, const VertexData& vertices) {
    const std::vector<MorphTargetData>& targets = vertices.MorphTargets;
    if (targets.empty()) return nullptr;
    const auto anyHas = [&targets](SharedArray<Vector3> MorphTargetData::*kind) {
        return std::any_of(targets.begin(), targets.end(), [kind](const auto& each) { return !(each.*kind).empty(); });
    };
    backend::MorphStream stream{.TargetCount = static_cast<std::uint32_t>(targets.size()),
                                .VertexCount = vertices.Count,
                                .HasNormals = anyHas(&MorphTargetData::Normals),
                                .HasTangents = anyHas(&MorphTargetData::Tangents)};
    std::vector kinds = {&MorphTargetData::Positions};
    if (stream.HasNormals) kinds.push_back(&MorphTargetData::Normals);
    if (stream.HasTangents) kinds.push_back(&MorphTargetData::Tangents);

    backend::Backend& owner = *Access::Get(base).Backend;
    const std::size_t count = targets.size() * kinds.size() * vertices.Count;
    if (count > owner.GetStorageLimit() / sizeof(Vector3)) {
        throw GraphicsException(fmt::format("The morph targets of one primitive take {} MiB, and {} can bind {} MiB.",
                                            count * sizeof(Vector3) >> 20, owner.GetAdapterName(),
                                            owner.GetStorageLimit() >> 20));
    }
    std::vector<Vector3> deltas(count);
    auto next = deltas.begin();
    for (const MorphTargetData& target : targets) {
        for (const auto kind : kinds) {
            std::copy((target.*kind).begin(), (target.*kind).end(), next);
            next += vertices.Count;
        }
    }
    auto buffer = owner.CreateBuffer(count * sizeof(Vector3));
    owner.WriteBuffer(buffer, 0, BytesOf(deltas), backend::WriteOrder::Independent, {});
    stream.Source = buffer.get();
    return std::make_shared<const MorphBuffer>(MorphBuffer{base, std::move(buffer), stream});
}

}  // namespace maquette::detail
