#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

enum class TextureAddressMode : std::uint8_t { Wrap, Clamp, Mirror };

enum class TextureFilter : std::uint8_t {
    Linear,
    Point,
    Anisotropic,
    LinearMipPoint,
    PointMipLinear,
    MinLinearMagPointMipLinear,
    MinLinearMagPointMipPoint,
    MinPointMagLinearMipLinear,
    MinPointMagLinearMipPoint,
};

/// How a material reads one of its images.
struct MapData {
    int Image = -1;             ///< An index into ModelData::Images, or -1 for no map.
    int TextureCoordinate = 0;  ///< The UV set: 0 or 1.
    TextureFilter Filter = TextureFilter::Linear;
    TextureAddressMode AddressU = TextureAddressMode::Wrap;
    TextureAddressMode AddressV = TextureAddressMode::Wrap;
    bool UseMipMaps = true;
};

/// The maps of a physically based material, with glTF's meaning of each channel.
enum class PbrMap : std::uint8_t {
    BaseColor,          ///< sRGB colour, and linear alpha.
    MetallicRoughness,  ///< Roughness in green, metalness in blue.
    Normal,             ///< In tangent space.
    Occlusion,          ///< In red.
    Emissive,           ///< sRGB colour.
};
inline constexpr std::size_t PbrMapCount = 5;

/// Whether a map holds sRGB colours, and not data.
constexpr bool IsColor(PbrMap map) { return map == PbrMap::BaseColor || map == PbrMap::Emissive; }

enum class AlphaMode : std::uint8_t {
    Opaque,  ///< Alpha is ignored.
    Mask,    ///< What is below the cutoff is not drawn, and the rest is opaque.
    Blend,
};

/// The numbers of a metallic-roughness material, with glTF's defaults. Colours are linear, and each factor multiplies
/// its map.
struct PbrMaterial {
    Vector4 BaseColor{1, 1, 1, 1};
    float Metallic = 1;
    float Roughness = 1;
    float NormalScale = 1;
    float OcclusionStrength = 1;
    Vector3 Emissive;
    maquette::AlphaMode AlphaMode = maquette::AlphaMode::Opaque;
    float AlphaCutoff = 0.5F;
    bool DoubleSided = false;
};

struct MaterialData {
    std::string Name;
    PbrMaterial Pbr;
    std::array<MapData, PbrMapCount> Maps;

    MapData& GetMap(PbrMap map) { return Maps[static_cast<std::size_t>(map)]; }
    const MapData& GetMap(PbrMap map) const { return Maps[static_cast<std::size_t>(map)]; }
};

}  // namespace maquette
