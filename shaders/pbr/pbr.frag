#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "pbr/constants.glsl"

#define VARYING in
#include "pbr/varyings.glsl"

#define ENVIRONMENT_FIRST_SLOT 18
#include "common/shadows.glsl"
#include "environment/sampling.glsl"

// Each of these builds on those before it.
#include "pbr/numbers.glsl"
#include "pbr/maps.glsl"
#include "pbr/tangent_space.glsl"
#include "pbr/surface.glsl"
#include "pbr/brdf.glsl"
#include "pbr/iridescence.glsl"
#include "pbr/layers.glsl"
#include "pbr/ambient.glsl"
#include "pbr/transmission.glsl"
#include "pbr/punctual.glsl"
#include "pbr/tone_mapping.glsl"

layout(location = 0) out vec4 target;

// The light that leaves the surface, and in alpha the share of the target that the surface hides.
vec4 Shade(vec3 color) {
    if (IsUnlit) return vec4(color, 1.0);
    // glTF draws points and lines without normals unlit.
    if (!HasNormal) return vec4(color + ReadEmission(), 1.0);

    Surface surface = ReadSurface(color);
    Layers layers = GetLayers(surface);
    vec3 light = ReadEmission() * layers.belowClearcoat + ShadeEnvironment(surface, layers) * ReadOcclusion();
    if (HasLights) light += ShadeLights(surface, layers);
    vec4 through = HasTransmission ? Transmit(surface, layers) : vec4(0.0);
    return vec4(light + through.rgb, 1.0 - through.a);
}

// Premultiplied.
vec4 ToTarget(vec3 light, float cover) {
    if (!HasTransmission || ToneMapping == LinearToneMapping) return vec4(ToDisplay(light, ToneMapping), cover);
    // A display's colour cannot exceed its alpha, so a highlight on clear glass has to hide more of what is behind.
    float alpha = clamp(max(cover, Largest(light)), 1e-4, 1.0);
    return vec4(ToDisplay(light / alpha, ToneMapping) * alpha, alpha);
}

void main() {
    vec4 color = ReadBaseColor();
    vec4 shaded = Shade(color.rgb);
    // Only now, because the pixels beside this one need it for their derivatives.
    if (AlphaMasked && color.a < material.alphaCutoff) discard;

    shaded.rgb *= exposure;
    shaded = mix(shaded, vec4(0.0, 0.0, 0.0, 1.0), isnan(shaded));
    target = ToTarget(shaded.rgb, shaded.a) * (AlphaBlended ? min(color.a, 1.0) : 1.0);
}
