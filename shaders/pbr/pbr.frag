#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "pbr/constants.glsl"
#include "pbr/surface.glsl"

#include "pbr/brdf.glsl"
#include "pbr/studio.glsl"
#include "pbr/tone_mapping.glsl"

layout(location = 0) out vec4 target;

void main() {
    Surface surface = ReadSurface();
    if (AlphaMasked && surface.color.a < alphaCutoff) discard;

    // glTF draws points and lines without normals unlit.
    vec3 light = (HasNormal ? ShadeStudio(surface) : surface.color.rgb) + surface.emission;
    float alpha = AlphaBlended ? min(surface.color.a, 1.0) : 1.0;
    target = vec4(ToDisplay(light * exposure, ToneMapping) * alpha, alpha);
}
