#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "stock/constants.glsl"
#include "stock/pixel.glsl"

layout(set = 1, binding = 1) uniform sampler2D secondTexture;

// The colour is doubled, so that mid grey in one texture leaves the other unchanged.
void main() { Write(AddFog(ReadTintedTexture() * texture(secondTexture, uvs.zw) * vec4(2.0, 2.0, 2.0, 1.0))); }
