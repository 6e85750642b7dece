#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "maquette/asset/compare_function.hpp"
#include "maquette/asset/tag_value.hpp"
#include "maquette/asset/texture_filter.hpp"
#include "maquette/math/vector2.hpp"
#include "maquette/math/vector3.hpp"
#include "maquette/math/vector4.hpp"

namespace maquette {

/// Scales, then turns, then moves a map's texture coordinates, as KHR_texture_transform does.
struct TextureTransform {
    Vector2 Offset;
    float Rotation = 0;  ///< In radians, counter-clockwise about the origin, at the image's top left.
    Vector2 Scale{1, 1};

    bool operator==(const TextureTransform&) const = default;

    /// The new U is Dot(first, (u, v, 1)), and the new V is Dot(second, (u, v, 1)).
    std::array<Vector3, 2> GetRows() const;
};

/// How a material reads one of its images.
struct MapData {
    int Image = -1;             ///< An index into ModelData::Images, or -1 for no map.
    int TextureCoordinate = 0;  ///< The UV set: 0 or 1.
    TextureFilter Filter = TextureFilter::Linear;
    TextureAddressMode AddressU = TextureAddressMode::Wrap;
    TextureAddressMode AddressV = TextureAddressMode::Wrap;
    bool UseMipMaps = true;
    TextureTransform Transform;

    bool operator==(const MapData&) const = default;
};

/// The maps of a physically based material, with glTF's meaning of each channel.
enum class PbrMap : std::uint8_t {
    BaseColor,             ///< sRGB colour, and linear alpha.
    MetallicRoughness,     ///< Roughness in green, metalness in blue.
    Normal,                ///< In tangent space.
    Occlusion,             ///< In red.
    Emissive,              ///< sRGB colour.
    Specular,              ///< In alpha.
    SpecularColor,         ///< sRGB colour.
    Clearcoat,             ///< In red.
    ClearcoatRoughness,    ///< In green.
    ClearcoatNormal,       ///< In tangent space.
    SheenColor,            ///< sRGB colour.
    SheenRoughness,        ///< In alpha.
    Iridescence,           ///< In red.
    IridescenceThickness,  ///< In green, from the least thickness to the most.
    Anisotropy,            ///< A direction in red and green, and a strength in blue.
    Transmission,          ///< In red.
    Thickness,             ///< In green.
    SpecularGlossiness,    ///< sRGB specular colour, and linear glossiness in alpha.
};
/// It grows with PbrMap.
inline constexpr std::size_t PbrMapCount = 18;

/// Whether a map holds sRGB colours, and not data.
constexpr bool IsColor(PbrMap map) {
    return map == PbrMap::BaseColor || map == PbrMap::Emissive || map == PbrMap::SpecularColor ||
           map == PbrMap::SheenColor || map == PbrMap::SpecularGlossiness;
}

enum class ShadingModel : std::uint8_t {
    MetallicRoughness,
    SpecularGlossiness,  ///< BaseColor is the diffuse colour, and SpecularColor the reflectance head on.
    Unlit,               ///< Shows the base colour as it is.
};

enum class AlphaMode : std::uint8_t {
    Opaque,  ///< Alpha is ignored.
    Mask,    ///< What is below the cutoff is not drawn, and the rest is opaque.
    Blend,
};

/// The numbers of a glTF material and its extensions, with their defaults. Colours are linear, and each factor
/// multiplies its map.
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
    ShadingModel Shading = ShadingModel::MetallicRoughness;

    float EmissiveStrength = 1;
    float Ior = 1.5F;  ///< The index of refraction: 1 or more, or 0 for a surface that reflects everything.
    float Specular = 1;
    Vector3 SpecularColor{1, 1, 1};
    float Glossiness = 1;  ///< For ShadingModel::SpecularGlossiness.

    float Clearcoat = 0;
    float ClearcoatRoughness = 0;
    float ClearcoatNormalScale = 1;

    Vector3 SheenColor;
    float SheenRoughness = 0;

    float Iridescence = 0;
    float IridescenceIor = 1.3F;
    float IridescenceThicknessMinimum = 100;  ///< In nanometres.
    float IridescenceThicknessMaximum = 400;

    float AnisotropyStrength = 0;
    float AnisotropyRotation = 0;  ///< In radians, from the tangent towards the bitangent.

    float Transmission = 0;
    float Thickness = 0;  ///< In mesh space. 0 is a thin wall, and more is the boundary of a volume.
    /// What white light becomes after AttenuationDistance, in the world, through the volume.
    Vector3 AttenuationColor{1, 1, 1};
    float AttenuationDistance = std::numeric_limits<float>::infinity();
    float Dispersion = 0;  ///< 20 over the Abbe number.

    bool operator==(const PbrMaterial&) const = default;
};

enum class StockEffectKind : std::uint8_t { Basic, Skinned, DualTexture, AlphaTest, EnvironmentMap };

enum class StockLighting : std::uint8_t {
    Unstated,  ///< The file has no say, so LoadOptions::DefaultLighting decides.
    Default,   ///< XNA's three-light rig.
    Stored,    ///< StockMaterial::Lights.
    Unlit,
};

struct StockLight {
    Vector3 Direction;  ///< That the light travels in, in the world.
    Vector3 DiffuseColor;

    bool operator==(const StockLight&) const = default;
};

/// The values of one of XNA's stock effects, which takes those that it has a property for. Colours are not linearised.
struct StockMaterial {
    StockEffectKind Kind = StockEffectKind::Basic;
    Vector3 DiffuseColor{1, 1, 1};
    Vector3 EmissiveColor;
    Vector3 SpecularColor{1, 1, 1};
    float SpecularPower = 16;
    float Alpha = 1;
    bool VertexColorEnabled = false;
    int WeightsPerVertex = 4;  ///< 1, 2 or 4.
    CompareFunction AlphaFunction = CompareFunction::Greater;
    int ReferenceAlpha = 0;  ///< On the scale of 0 to 255.
    float EnvironmentMapAmount = 1;
    Vector3 EnvironmentMapSpecular;
    float FresnelFactor = 1;
    MapData SecondMap;  ///< DualTextureEffect's second texture, or EnvironmentMapEffect's cube.
    /// Whether the maps' filters and address modes apply. If not, the device's samplers do.
    bool HasSamplers = false;
    StockLighting Lighting = StockLighting::Unstated;
    std::vector<StockLight> Lights;  ///< At most three.

    bool operator==(const StockMaterial&) const = default;
};

/// What parts are drawn with: a PbrEffect, one of the stock effects, or the game's own.
struct MaterialData {
    std::string Name;
    PbrMaterial Pbr;
    std::array<MapData, PbrMapCount> Maps;
    /// With this, it is a stock effect whose texture is the base colour map. Of Pbr, only DoubleSided then counts.
    std::optional<StockMaterial> Stock;
    /// The asset name, from the content root, of the game's own effect, or empty. Its parameters are then in Tags, and
    /// the rest of the material stands in for it wherever its source is not found.
    std::string CustomEffect;
    TagValue Tags;

    bool operator==(const MaterialData&) const = default;

    MapData& GetMap(PbrMap map) { return Maps[static_cast<std::size_t>(map)]; }
    const MapData& GetMap(PbrMap map) const { return Maps[static_cast<std::size_t>(map)]; }
};

}  // namespace maquette
