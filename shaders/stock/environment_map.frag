#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "stock/constants.glsl"
#include "stock/pixel.glsl"

layout(set = 1, binding = 1) uniform samplerCube environmentMap;

void main() {
    vec4 color = ReadTintedTexture();
    vec4 reflected = texture(environmentMap, direction.xyz) * color.a;
    color.rgb = mix(color.rgb, reflected.rgb, direction.w) + environmentSpecular * reflected.a;
    Write(AddFog(color));
}
