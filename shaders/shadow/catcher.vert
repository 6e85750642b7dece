#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"
#include "common/lights.glsl"
#include "shadow/catcher_constants.glsl"

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;

void main() {
    Vertex local = ReadDeformedVertex(SkinOptions(false, 4u, 0u));
    Vertex placed = ToWorld(local, world);
    gl_Position = worldViewProjection * vec4(local.position, 1.0);
    gl_PointSize = 1.0;
    worldPosition = placed.position;
    worldNormal = ToUnit(placed.normal);
}
