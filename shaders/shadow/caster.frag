#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "shadow/caster_constants.glsl"

layout(location = 0) in vec4 uvAlphaDepth;
layout(location = 0) out vec4 target;
layout(set = 1, binding = 0) uniform sampler2D map;

void main() {
    if (Masked && uvAlphaDepth.z * (Mapped ? texture(map, uvAlphaDepth.xy).a : 1.0) < cutoff) discard;
    target = vec4(uvAlphaDepth.w);
}
