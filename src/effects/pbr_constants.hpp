#pragma once

// The other side of shaders/pbr/constants.glsl.

#include <array>
#include <cstdint>

#include "effects/draw_context.hpp"
#include "effects/environment_state.hpp"

namespace maquette::detail::pbr {

/// The texture slots that follow the maps'.
inline constexpr std::size_t FirstEnvironmentSlot = PbrMapCount;
inline constexpr std::size_t ShadowAtlasSlot = FirstEnvironmentSlot + EnvironmentSlotCount;
inline constexpr std::size_t BackdropSlot = ShadowAtlasSlot + 1;

/// Bits 0 to 17 say which maps there are.
enum Feature : std::uint64_t {
    MapsArePlaced = 1ULL << 18,
    AlphaMasked = 1ULL << 19,
    AlphaBlended = 1ULL << 20,
    HasLights = 1ULL << 21,
    HasShadows = 1ULL << 22,
    HasBackdrop = 1ULL << 23,

    IsUnlit = 1ULL << 32,
    IsSpecularGlossiness = 1ULL << 33,
    HasClearcoat = 1ULL << 34,
    HasSheen = 1ULL << 35,
    HasIridescence = 1ULL << 36,
    HasAnisotropy = 1ULL << 37,
    HasTransmission = 1ULL << 38,
    HasVolume = 1ULL << 39,
    HasDispersion = 1ULL << 40,
};
inline constexpr int ToneMappingShift = 24;

struct MaterialBlock {
    Vector4 BaseColor;
    Vector3 Emissive;
    float AlphaCutoff;
    Vector3 SpecularColor;
    float Specular;
    Vector3 SheenColor;
    float SheenRoughness;
    Vector3 Absorption;
    float Thickness;
    float Metallic;
    float Roughness;
    float NormalScale;
    float OcclusionStrength;
    float Ior;
    float IorSpread;
    float Transmission;
    float Clearcoat;
    float ClearcoatRoughness;
    float ClearcoatNormalScale;
    float Iridescence;
    float FilmIor;
    Vector2 FilmThickness;
    Vector2 AnisotropyDirection;
    float Anisotropy;
    float Padding[3];
};

struct MapPlacement {
    Vector3 FirstRow{1, 0, 0};
    std::uint32_t UvSet = 0;
    Vector3 SecondRow{0, 1, 0};
    float Padding = 0;
};

struct Constants {
    Matrix World;
    Matrix WorldViewProjection;
    Matrix ViewProjection;
    Vector4 Eye;
    float Exposure;
    std::uint32_t JointCount;
    float Padding[2];
    MaterialBlock Material;
    EnvironmentBlock Environment;
    std::array<MapPlacement, PbrMapCount> Placements;
    LightBlock Punctual;
};

MaterialBlock ToBlock(const PbrMaterial& material);

/// The features that a material's numbers ask for.
std::uint64_t GetFeatures(const PbrMaterial& material);

/// Whether a material with these features reads the map.
bool Reads(std::uint64_t features, PbrMap map);

}  // namespace maquette::detail::pbr
