// PbrEffect's constants and feature bits. src/effects/pbr_constants.hpp is the other side.
// A Matrix's rows are read as columns here, so `matrix * vector` is XNA's `vector * matrix`.

#include "common/lights.glsl"
#include "environment/block.glsl"

// A PbrMaterial, as the shading wants it.
struct Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    vec3 specularColor;
    float specular;
    vec3 sheenColor;
    float sheenRoughness;
    vec3 absorption;  // Halvings of the light in one unit of the world.
    float thickness;
    float metallic;
    float roughness;
    float normalScale;
    float occlusionStrength;
    float ior;
    float iorSpread;  // From green's to red's or blue's.
    float transmission;
    float clearcoat;
    float clearcoatRoughness;
    float clearcoatNormalScale;
    float iridescence;
    float filmIor;
    vec2 filmThickness;  // The least and the most.
    vec2 anisotropyDirection;
    float anisotropy;
};

// Where a map is read: each row makes one coordinate from (u, v, 1).
struct MapPlacement {
    vec3 firstRow;
    uint uvSet;
    vec3 secondRow;
};

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 world;
    mat4 worldViewProjection;
    mat4 viewProjection;
    vec4 eye;  // A position, or with W = 0 the direction to an orthographic camera.
    float exposure;
    uint jointCount;
    Material material;
    EnvironmentBlock environment;
    MapPlacement placements[18];
    LightBlock punctual;
};

// The core build has only the CoreFeatures of src/effects/pbr_state.cpp, and the code for the rest is left out of it.
#ifdef CORE
const bool IsCore = true;
const uint HighBits = 0u;
#else
const bool IsCore = false;
const uint HighBits = HighFeatures;
#endif

// Bits 0 to 17 say which maps there are.
const bool MapsArePlaced = (Features & 0x40000u) != 0u;  // Else all read the first UV set as it is.
const bool AlphaMasked = (Features & 0x80000u) != 0u;
const bool AlphaBlended = (Features & 0x100000u) != 0u;
const bool HasLights = (Features & 0x200000u) != 0u;
#ifdef CORE
const bool HasShadows = false;
const bool HasBackdrop = false;
#else
const bool HasShadows = (Features & 0x400000u) != 0u;
const bool HasBackdrop = (Features & 0x800000u) != 0u;
#endif
const uint ToneMapping = (Features >> 24u) & 3u;

const bool IsUnlit = (HighBits & 0x1u) != 0u;
const bool IsSpecularGlossiness = (HighBits & 0x2u) != 0u;
const bool HasClearcoat = (HighBits & 0x4u) != 0u;
const bool HasSheen = (HighBits & 0x8u) != 0u;
const bool HasIridescence = (HighBits & 0x10u) != 0u;
const bool HasAnisotropy = (HighBits & 0x20u) != 0u;
const bool HasTransmission = (HighBits & 0x40u) != 0u;
const bool HasVolume = (HighBits & 0x80u) != 0u;
const bool HasDispersion = (HighBits & 0x100u) != 0u;
