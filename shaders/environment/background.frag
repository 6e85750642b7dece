#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "environment/background.glsl"
#include "pbr/tone_mapping.glsl"

layout(set = 1, binding = 0) uniform sampler2D panorama;

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 color;

// The features are a maquette::ToneMapping.
void main() {
    const float HalfTurn = 3.14159265;
    float level = length(direction.xz);
    vec2 place = vec2(0.5 + atan(direction.z, direction.x) / (2.0 * HalfTurn), atan(level, direction.y) / HalfTurn);
    // Straight up and down have no longitude, and a camera that cannot be inverted has no direction.
    if (!(level > 0.0) || any(isnan(place))) place = vec2(0.5, direction.y < 0.0 ? 1.0 : 0.0);
    vec3 light = textureLod(panorama, place, 0.0).rgb * brightness;
    color = vec4(ToDisplay(light, Features), 1.0);
}
