#pragma once

#include <cstdint>

namespace maquette {

/// What a vertex element is for. XNA's list.
enum class VertexElementUsage : std::uint8_t {
    Position,
    Color,
    TextureCoordinate,
    Normal,
    Binormal,
    Tangent,
    BlendIndices,
    BlendWeight,
    Depth,
    Fog,
    PointSize,
    Sample,
    TessellateFactor,
};

/// How one component of a vertex element is stored. Normalised integers read as 0 to 1, or -1 to 1 if signed; the
/// others read as their value.
enum class ComponentType : std::uint8_t {
    Single,
    Half,
    Byte,
    SByte,
    UShort,
    Short,
    NormalizedByte,
    NormalizedSByte,
    NormalizedUShort,
    NormalizedShort,
};

/// A component type and one to four components. XNA's formats have names; MakeVertexElementFormat gives the others.
enum class VertexElementFormat : std::uint8_t {
    Single = 0x01,
    Vector2 = 0x02,
    Vector3 = 0x03,
    Vector4 = 0x04,
    HalfVector2 = 0x12,
    HalfVector4 = 0x14,
    Byte4 = 0x24,
    Short2 = 0x52,
    Short4 = 0x54,
    Color = 0x64,
    NormalizedShort2 = 0x92,
    NormalizedShort4 = 0x94,
};

/// Unchecked: see IsValid.
constexpr VertexElementFormat MakeVertexElementFormat(ComponentType type, int componentCount) {
    return static_cast<VertexElementFormat>(static_cast<int>(type) << 4 | componentCount);
}

constexpr ComponentType GetComponentType(VertexElementFormat format) {
    return static_cast<ComponentType>(static_cast<int>(format) >> 4);
}

constexpr int GetComponentCount(VertexElementFormat format) { return static_cast<int>(format) & 0xF; }

/// Whether the value is a known component type with one to four components.
constexpr bool IsValid(VertexElementFormat format) {
    return GetComponentType(format) <= ComponentType::NormalizedShort && GetComponentCount(format) >= 1 &&
           GetComponentCount(format) <= 4;
}

/// In bytes.
constexpr int GetSize(ComponentType type) {
    switch (type) {
        case ComponentType::Single: return 4;
        case ComponentType::Byte:
        case ComponentType::SByte:
        case ComponentType::NormalizedByte:
        case ComponentType::NormalizedSByte: return 1;
        default: return 2;
    }
}

/// In bytes.
constexpr int GetSize(VertexElementFormat format) {
    return GetSize(GetComponentType(format)) * GetComponentCount(format);
}

}  // namespace maquette
