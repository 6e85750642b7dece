#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/lights.glsl"

#include "common/shadows.glsl"
#include "shadow/catcher_constants.glsl"

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 0) out vec4 target;
layout(set = 1, binding = 0) uniform sampler2D shadowAtlas;

void main() {
    vec3 normal = worldNormal * inversesqrt(max(dot(worldNormal, worldNormal), 1e-30));
    float arriving = 0.0;
    float blocked = 0.0;
    for (uint index = 0u; index < lighting.count; ++index) {
        Light light = lighting.lights[index];
        if (light.shadow < 0) continue;
        vec3 toLight;
        float share = dot(GetIncoming(light, worldPosition, toLight), vec3(1.0 / 3.0));
        share *= max(dot(normal, toLight), 0.0);
        arriving += share;
        blocked +=
            share * (1.0 - GetVisibility(shadowAtlas, lighting.shadows[light.shadow], worldPosition, normal, toLight));
    }
    // Where the lights are faint, so are their shadows, and a spot light's has no hard rim.
    target = vec4(0.0, 0.0, 0.0, opacity * blocked / max(arriving, 0.5));
}
