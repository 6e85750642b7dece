#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"
#include "pbr/constants.glsl"

layout(location = 0) out vec3 toEye;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec4 worldTangent;
layout(location = 3) out vec4 uvs;
layout(location = 4) out vec4 vertexColor;

void main() {
    Vertex local = ReadDeformedVertex(SkinOptions(false, 4u, jointCount));
    Vertex placed = ToWorld(local, world);
    gl_Position = worldViewProjection * vec4(local.position, 1.0);
    gl_PointSize = 1.0;
    toEye = eye.xyz - placed.position * eye.w;
    worldNormal = ToUnit(placed.normal);
    worldTangent = vec4(ToUnit(placed.tangent.xyz), placed.tangent.w);
    uvs = vec4(inUv0, inUv1);
    vertexColor = inColor;
}
