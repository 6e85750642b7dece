// PbrEffect's constants and feature bits. src/effects/pbr_effect.cpp is the other side.
// A Matrix's rows are read as columns here, so `matrix * vector` is XNA's `vector * matrix`.

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 world;
    mat4 worldViewProjection;
    vec4 eye;  // A position, or with W = 0 the direction to an orthographic camera.
    vec4 baseColorFactor;
    vec3 emissiveFactor;
    float exposure;
    float metallicFactor;
    float roughnessFactor;
    float normalScale;
    float occlusionStrength;
    float alphaCutoff;
    uint jointCount;
};

const uint BaseColorMap = 0u;
const uint MetallicRoughnessMap = 1u;
const uint NormalMap = 2u;
const uint OcclusionMap = 3u;
const uint EmissiveMap = 4u;

const bool AlphaMasked = (Features & 0x1u) != 0u;
const bool AlphaBlended = (Features & 0x2u) != 0u;
const uint ToneMapping = (Features >> 2u) & 3u;

// Each map then has two bits: whether it is there, and whether it reads the second UV set.
bool HasMap(uint map) { return (Features >> (4u + 2u * map) & 1u) != 0u; }
bool UsesSecondUv(uint map) { return (Features >> (5u + 2u * map) & 1u) != 0u; }
