#include "formats/xnb/buffers.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "asset/array_scans.hpp"
#include "asset/mesh_processing.hpp"

namespace maquette::formats::xnb {
namespace {

using Format = VertexElementFormat;
using Usage = VertexElementUsage;

// Direct3D 9 allows 64.
constexpr std::uint32_t MostElements = 256;

// By D3DDECLTYPE. The packed ones are listed as a format of their size.
constexpr std::pair<Format, Packing> LegacyElementFormats[] = {
    {Format::Single, Packing::None},
    {Format::Vector2, Packing::None},
    {Format::Vector3, Packing::None},
    {Format::Vector4, Packing::None},
    {Format::Color, Packing::Bgra},
    {Format::Byte4, Packing::None},
    {Format::Short2, Packing::None},
    {Format::Short4, Packing::None},
    {Format::Color, Packing::None},
    {Format::NormalizedShort2, Packing::None},
    {Format::NormalizedShort4, Packing::None},
    {MakeVertexElementFormat(ComponentType::NormalizedUShort, 2), Packing::None},
    {MakeVertexElementFormat(ComponentType::NormalizedUShort, 4), Packing::None},
    {Format::Byte4, Packing::UInt101010},
    {Format::Byte4, Packing::Normalized101010},
    {Format::HalfVector2, Packing::None},
    {Format::HalfVector4, Packing::None},
};

// By D3DDECLUSAGE.
constexpr Usage LegacyUsages[] = {Usage::Position, Usage::BlendWeight, Usage::BlendIndices,
                                  Usage::Normal,   Usage::PointSize,   Usage::TextureCoordinate,
                                  Usage::Tangent,  Usage::Binormal,    Usage::TessellateFactor,
                                  Usage::Position, Usage::Color,       Usage::Fog,
                                  Usage::Depth,    Usage::Sample};

std::uint64_t GetElementEnd(const StoredElement& element) {
    return std::uint64_t{element.Offset} + static_cast<unsigned>(GetSize(element.Format));
}

StoredElement ReadElement(Document& input) {
    const auto [offset, format, usage, index] = input.Read<std::array<std::uint32_t, 4>>();
    if (format >= std::size(ElementFormats) || usage > static_cast<unsigned>(Usage::TessellateFactor) || index > 0xFF) {
        input.Fail("xnb-invalid", "a vertex element has the unknown format {}, usage {} or usage index {}", format,
                   usage, index);
    }
    return {offset, ElementFormats[format], Packing::None, static_cast<Usage>(usage), static_cast<std::uint8_t>(index)};
}

StoredElement ReadLegacyElement(Document& input) {
    const auto [stream, offset] = input.Read<std::array<std::uint16_t, 2>>();
    const auto [format, method, usage, index] = input.Read<std::array<std::uint8_t, 4>>();
    if (format >= std::size(LegacyElementFormats) || usage >= std::size(LegacyUsages) || stream != 0) {
        input.Fail("xnb-invalid", "a vertex element has the unknown format {}, usage {} or stream {}", format, usage,
                   stream);
    }
    return {offset, LegacyElementFormats[format].first, LegacyElementFormats[format].second, LegacyUsages[usage],
            index};
}

Vector3 UnpackTens(std::uint32_t bits, bool isSigned) {
    const auto component = [&](unsigned shift) {
        const auto value = static_cast<float>(bits >> shift & 0x3FF);
        return isSigned ? std::max((value < 512 ? value : value - 1024) / 511, -1.0F) : value;
    };
    return {component(0), component(10), component(20)};
}

template <class Unpack>
void UnpackAttribute(VertexAttribute& attribute, std::uint32_t count, Format format, Unpack unpack) {
    std::vector<decltype(unpack(0U))> values(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        values[vertex] = unpack(scans::LoadUnaligned<std::uint32_t>(&attribute.Data[vertex * attribute.Stride]));
    }
    attribute.Format = format;
    attribute.Stride = static_cast<std::uint32_t>(GetSize(format));
    attribute.Data = ToBytes(std::move(values));
}

VertexAttribute ViewAttribute(LoadContext& context, const StoredElement& element, std::uint32_t stride,
                              const Bytes& data, const Place& place) {
    VertexAttribute attribute{element.Usage, element.UsageIndex, element.Format, stride};
    const auto count = static_cast<std::uint32_t>(data.size() / stride);
    if (count == 0) return attribute;
    attribute.Data =
        data.Slice(element.Offset, std::size_t{count - 1} * stride + static_cast<std::size_t>(GetSize(element.Format)));
    if (element.Usage == Usage::BlendIndices && element.Format == Format::Color) {
        // For GPUs without Byte4. The shader scaled them back.
        attribute.Format = Format::Byte4;
    } else if (element.Packing == Packing::Bgra) {
        context.Spend(count, sizeof(std::uint32_t), place);
        UnpackAttribute(attribute, count, Format::Color, SwapRedAndBlue);
    } else if (element.Packing != Packing::None) {
        context.Spend(count, sizeof(Vector3), place);
        const bool isSigned = element.Packing == Packing::Normalized101010;
        UnpackAttribute(attribute, count, Format::Vector3,
                        [=](std::uint32_t bits) { return UnpackTens(bits, isSigned); });
    }
    return attribute;
}

}  // namespace

StoredDeclaration ReadDeclaration(Document& input) {
    StoredDeclaration declaration;
    if (!input.IsLegacy()) declaration.Stride = input.Read<std::uint32_t>();
    const auto count = input.Read<std::uint32_t>();
    if (count == 0 || count > MostElements) input.Fail("xnb-invalid", "a vertex declaration has {} elements", count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const StoredElement element = input.IsLegacy() ? ReadLegacyElement(input) : ReadElement(input);
        const std::uint64_t end = GetElementEnd(element);
        if (input.IsLegacy()) declaration.Stride = std::max(declaration.Stride, static_cast<std::uint32_t>(end));
        if (end > declaration.Stride) {
            input.Fail("xnb-invalid", "a vertex element ends at byte {} of a vertex of {}", end, declaration.Stride);
        }
        declaration.Elements.push_back(element);
    }
    return declaration;
}

StoredVertices ReadVertexBuffer(Document& input) {
    if (input.IsLegacy()) return {{}, input.ReadBytes(input.Read<std::uint32_t>())};
    StoredVertices vertices{ReadDeclaration(input)};
    vertices.Data = input.ReadBytes(std::uint64_t{input.Read<std::uint32_t>()} * vertices.Declaration.Stride);
    return vertices;
}

IndexData ReadIndexBuffer(Document& input) {
    const IndexElementSize size = input.ReadBool() ? IndexElementSize::SixteenBits : IndexElementSize::ThirtyTwoBits;
    return {size, input.ReadBytes(input.Read<std::uint32_t>())};
}

VertexData ViewVertices(LoadContext& context, const StoredDeclaration& declaration, const Bytes& data,
                        const Place& place) {
    VertexData vertices{.Count = static_cast<std::uint32_t>(data.size() / declaration.Stride)};
    context.Spend(declaration.Elements.size(), sizeof(VertexAttribute), place);
    for (const StoredElement& element : declaration.Elements) {
        if (vertices.Find(element.Usage, element.UsageIndex) != nullptr) {
            context.Inform("attribute-ignored", place,
                           "a vertex element repeats an earlier one's usage; it is left out");
            continue;
        }
        vertices.Attributes.push_back(ViewAttribute(context, element, declaration.Stride, data, place));
    }
    const VertexAttribute* positions = vertices.Find(Usage::Position);
    if (positions == nullptr) context.Fail("xnb-invalid", place, "its vertices have no positions");
    vertices.Bounds = ComputeBounds(*positions, vertices.Count);
    return vertices;
}

}  // namespace maquette::formats::xnb
