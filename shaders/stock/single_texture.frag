#version 450
#extension GL_GOOGLE_include_directive : require

// BasicEffect, SkinnedEffect and AlphaTestEffect.

#include "common/interface.glsl"

#include "stock/constants.glsl"
#include "stock/lighting.glsl"
#include "stock/pixel.glsl"

// Alpha is compared as the nearest of 256 steps.
bool PassesAlphaTest(float alpha) {
    float difference = floor(alpha * 255.0 + 0.5) - referenceAlpha;
    switch (AlphaFunction) {
        case 1u: return false;
        case 2u: return difference < 0.0;
        case 3u: return difference <= 0.0;
        case 4u: return difference == 0.0;
        case 5u: return difference >= 0.0;
        case 6u: return difference > 0.0;
        case 7u: return difference != 0.0;
    }
    return true;
}

void main() {
    vec4 color = ReadTintedTexture();
    if (AlphaFunction != 0u && !PassesAlphaTest(color.a)) discard;

    Shade shade = Shade(vec3(1.0), highlightAndFog.rgb);
    if (LitPerPixel) shade = ShadePoint(NormalizeOrZero(direction.xyz), NormalizeOrZero(toEye));
    color.rgb *= shade.diffuse;
    if (Highlighted) color.rgb += shade.highlight * color.a;
    Write(AddFog(color));
}
