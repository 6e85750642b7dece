// The stock effects' constants and feature bits. src/effects/stock_shading.cpp is the other side.

struct Light {
    vec3 toLight;
    vec3 diffuse;   // Times the material's diffuse colour and alpha.
    vec3 specular;  // Times its specular colour.
};

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 world;
    mat4 worldViewProjection;
    vec4 fogPlane;
    vec4 baseColor;  // The colour that no directional light reaches, premultiplied.
    vec3 eye;
    uint jointCount;
    vec3 fogColor;
    float referenceAlpha;  // From 0 to 255.
    vec3 environmentSpecular;
    float environmentAmount;
    float fresnelFactor;
    float specularPower;
    Light lights[3];
};

const bool Textured = (Features & 0x1u) != 0u;
const bool VertexColored = (Features & 0x2u) != 0u;
const bool Fogged = (Features & 0x4u) != 0u;
const bool Lit = (Features & 0x8u) != 0u;
const bool LitPerPixel = (Features & 0x10u) != 0u;
const bool Highlighted = (Features & 0x20u) != 0u;
const bool Reflective = (Features & 0x40u) != 0u;
const bool AlwaysSkinned = (Features & 0x80u) != 0u;
const uint LightCount = (Features >> 8u) & 3u;
const uint Influences = (Features >> 10u) & 7u;
const uint AlphaFunction = (Features >> 13u) & 7u;  // A maquette::CompareFunction.
const bool InBackdrop = (Features & 0x10000u) != 0u;
const bool SharedUvs = (Features & 0x20000u) != 0u;
const bool StraightTexture = (Features & 0x40000u) != 0u;  // Its colours are not yet multiplied by its alpha.
const bool DropsClear = (Features & 0x80000u) != 0u;
const bool SolidTexture = (Features & 0x100000u) != 0u;  // What is kept of it is opaque.
const bool Fades = (Features & 0x200000u) != 0u;         // By the alpha of its instance's tint.
