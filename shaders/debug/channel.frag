#version 450
#extension GL_GOOGLE_include_directive : require

// Shows one input of a material. It follows pbr.vert, and src/scene/channel_painter.cpp is the other side.

#include "common/interface.glsl"

#include "pbr/constants.glsl"

#define VARYING in
#include "pbr/varyings.glsl"

// Each of these builds on those before it.
#include "pbr/numbers.glsl"
#include "pbr/maps.glsl"
#include "pbr/tangent_space.glsl"
#include "pbr/surface.glsl"
#include "pbr/tone_mapping.glsl"

// maquette::DebugChannel.
const uint Normals = 1u;
const uint BaseColor = 2u;
const uint Roughness = 3u;
const uint Metallic = 4u;
const uint Occlusion = 5u;
const uint Emissive = 6u;

const uint Channel = (HighFeatures >> 16u) & 7u;
// A stock effect's colours are sRGB, and are multiplied as they are. Its alpha is tested in steps of 1 / 255.
const bool IsStock = (HighFeatures & 0x80000u) != 0u;
const bool IgnoresVertexColor = (HighFeatures & 0x100000u) != 0u;
const bool IsPremultiplied = (HighFeatures & 0x200000u) != 0u;
// By how its alpha compares with the cutoff.
const bool DropsLess = (HighFeatures & 0x400000u) != 0u;
const bool DropsEqual = (HighFeatures & 0x800000u) != 0u;
const bool DropsGreater = (HighFeatures & 0x1000000u) != 0u;

layout(location = 0) out vec4 target;

// In sRGB, with the alpha that is tested.
vec4 ReadShownColor() {
    if (!IsStock) {
        vec4 color = ReadBaseColor();
        return vec4(EncodeSrgb(color.rgb), color.a);
    }
    vec4 texel = ReadMap(BaseColorMap, baseColorTexture);
    if (IsPremultiplied) texel.rgb /= max(texel.a, 1e-3);
    vec4 color = material.baseColor * vec4(EncodeSrgb(instanceTint.rgb), instanceTint.a) * texel;
    if (HasColor && !IgnoresVertexColor) color *= vertexColor;
    return vec4(color.rgb, round(color.a * 255.0));
}

vec3 ReadChannel(vec3 color) {
    if (Channel == BaseColor) return color;
    if (Channel == Normals) return HasNormal ? ReadSurface(color).normal * 0.5 + 0.5 : vec3(0.5);
    if (Channel == Roughness) return vec3(ReadSurface(color).roughness);
    if (Channel == Metallic) return vec3(ReadSurface(color).metallic);
    if (Channel == Occlusion) return vec3(ReadOcclusion());
    if (Channel == Emissive) return IsStock ? ReadEmission() : EncodeSrgb(ReadEmission());
    // A coordinate of exactly 1 is the end of the first repeat, not the start of the second.
    return vec3(mix(fract(uvs.xy), vec2(1.0), equal(uvs.xy, vec2(1.0))), 0.0);
}

void main() {
    vec4 color = ReadShownColor();
    vec3 shown = ReadChannel(color.rgb);
    // Only now, because the pixels beside this one need it for their derivatives.
    float cutoff = material.alphaCutoff;
    if ((DropsLess && color.a < cutoff) || (DropsEqual && color.a == cutoff) || (DropsGreater && color.a > cutoff)) {
        discard;
    }
    target = vec4(clamp(shown, 0.0, 1.0), 1.0);
}
