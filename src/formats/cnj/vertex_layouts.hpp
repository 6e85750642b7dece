#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "maquette/asset/vertex_format.hpp"

// CNJ, CNB Model schema 1 and skinned models store only a vertex's stride, which stands for its layout.
namespace maquette::formats::cnj {

struct LayoutElement {
    VertexElementUsage Usage;
    std::uint8_t UsageIndex;
    VertexElementFormat Format;
};

/// All that a vertex may hold.
inline constexpr std::array<LayoutElement, 8> LayoutElements{{
    {VertexElementUsage::Position, 0, VertexElementFormat::Vector3},
    {VertexElementUsage::Normal, 0, VertexElementFormat::Vector3},
    {VertexElementUsage::Tangent, 0, VertexElementFormat::Vector4},
    {VertexElementUsage::TextureCoordinate, 0, VertexElementFormat::Vector2},
    {VertexElementUsage::BlendWeight, 0, VertexElementFormat::Vector4},
    {VertexElementUsage::BlendIndices, 0, VertexElementFormat::Byte4},
    {VertexElementUsage::TextureCoordinate, 1, VertexElementFormat::Vector2},
    {VertexElementUsage::Color, 0, VertexElementFormat::Color},
}};

struct VertexLayout {
    std::uint32_t Stride;
    /// The byte offset of each of LayoutElements, or -1 if the layout lacks it.
    std::array<int, LayoutElements.size()> Offsets;
};

/// In the order of their strides.
inline constexpr std::array<VertexLayout, 12> VertexLayouts{{
    {16, {0, -1, -1, -1, -1, -1, -1, 12}},
    {20, {0, -1, -1, 12, -1, -1, -1, -1}},
    {24, {0, -1, -1, 16, -1, -1, -1, 12}},
    {28, {0, -1, -1, 12, -1, -1, 20, -1}},
    {32, {0, 12, -1, 24, -1, -1, -1, -1}},
    {48, {0, 12, 24, 40, -1, -1, -1, -1}},
    {52, {0, 12, -1, 24, 32, 48, -1, -1}},
    {56, {0, 12, -1, 24, 32, 48, -1, 52}},
    {60, {0, 12, 24, 40, -1, -1, 48, 56}},
    {68, {0, 12, 24, 40, 48, 64, -1, -1}},
    {76, {0, 12, 24, 40, 48, 64, 68, -1}},
    {80, {0, 12, 24, 40, 48, 64, 68, 76}},
}};

constexpr bool Has(const VertexLayout& layout, VertexElementUsage usage) {
    for (std::size_t element = 0; element < LayoutElements.size(); ++element) {
        if (LayoutElements[element].Usage == usage && layout.Offsets[element] >= 0) return true;
    }
    return false;
}

/// Null if no layout has this stride.
constexpr const VertexLayout* FindVertexLayout(std::uint32_t stride) {
    for (const VertexLayout& layout : VertexLayouts) {
        if (layout.Stride == stride) return &layout;
    }
    return nullptr;
}

}  // namespace maquette::formats::cnj
