// src/effects/shadow_caster.cpp is the other side.

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 viewProjection;
    vec4 depthPlane;
    vec3 uRow;
    float alpha;
    vec3 vRow;
    float cutoff;
    uint jointCount;
};

const bool Masked = (Features & 1u) != 0u;
const bool Mapped = (Features & 2u) != 0u;
const bool SecondUv = (Features & 4u) != 0u;
const bool Fades = (Features & 8u) != 0u;
