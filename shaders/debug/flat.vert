#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"

// src/scene/flat_color.cpp is the other side.
layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 viewProjection;
    vec4 color;
    uint jointCount;
};

const uint Influences = Features & 7u;
const bool VertexColored = (Features & 8u) != 0u;

layout(location = 0) flat out vec4 premultiplied;

void main() {
    gl_Position = viewProjection * vec4(ReadDeformedVertex(SkinOptions(false, Influences, jointCount)).position, 1.0);
    gl_PointSize = 1.0;
    vec4 straight = VertexColored ? inColor : color;
    premultiplied = vec4(straight.rgb * straight.a, straight.a);
}
