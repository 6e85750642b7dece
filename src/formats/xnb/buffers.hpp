#pragma once

#include <cstdint>
#include <vector>

#include "formats/xnb/document.hpp"
#include "maquette/asset/geometry_data.hpp"

namespace maquette::formats::xnb {

/// By XNA 4's numbers.
inline constexpr VertexElementFormat ElementFormats[] = {
    VertexElementFormat::Single,           VertexElementFormat::Vector2,     VertexElementFormat::Vector3,
    VertexElementFormat::Vector4,          VertexElementFormat::Color,       VertexElementFormat::Byte4,
    VertexElementFormat::Short2,           VertexElementFormat::Short4,      VertexElementFormat::NormalizedShort2,
    VertexElementFormat::NormalizedShort4, VertexElementFormat::HalfVector2, VertexElementFormat::HalfVector4};

/// The encodings of XNA 3 that no VertexElementFormat describes.
enum class Packing : std::uint8_t { None, Bgra, UInt101010, Normalized101010 };

struct StoredElement {
    std::uint32_t Offset = 0;
    VertexElementFormat Format = VertexElementFormat::Vector3;
    xnb::Packing Packing = xnb::Packing::None;
    VertexElementUsage Usage = VertexElementUsage::Position;
    std::uint8_t UsageIndex = 0;
};

/// Each element lies within the stride.
struct StoredDeclaration {
    std::uint32_t Stride = 0;
    std::vector<StoredElement> Elements;
};

struct StoredVertices {
    StoredDeclaration Declaration;  ///< Empty in XNA 3, where each part names one.
    Bytes Data;
};

StoredDeclaration ReadDeclaration(Document& input);
StoredVertices ReadVertexBuffer(Document& input);
IndexData ReadIndexBuffer(Document& input);

/// The whole vertices in `data`, with attributes that are slices of it.
VertexData ViewVertices(LoadContext& context, const StoredDeclaration& declaration, const Bytes& data,
                        const Place& place);

}  // namespace maquette::formats::xnb
