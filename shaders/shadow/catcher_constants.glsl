// src/effects/shadow_catcher_effect.cpp is the other side.

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 world;
    mat4 worldViewProjection;
    float opacity;
    LightBlock lighting;
};
