#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"
#include "pbr/constants.glsl"

#define VARYING out
#include "pbr/varyings.glsl"

// The length in the world of one unit of the mesh along its normal, which is how thickness is measured.
float GetThicknessScale() {
    vec3 normal = ToUnit(inNormal);
    if (!Instanced) return length(mat3(world) * normal);
    uint first = firstInstanceVector + 4u * uint(gl_InstanceIndex);
    return length(normal * mat3(uintBitsToFloat(instanceVectors[first].xyz),
                                uintBitsToFloat(instanceVectors[first + 1u].xyz),
                                uintBitsToFloat(instanceVectors[first + 2u].xyz)));
}

// White stays exactly 1.
vec3 DecodeTint(vec3 tint) {
    vec3 light = mix(tint / 12.92, pow((tint + 0.055) / 1.055, vec3(2.4)), greaterThan(tint, vec3(0.04045)));
    return mix(light, tint, equal(tint, vec3(1.0)));
}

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
    vec4 tint = ReadTint();
    instanceTint = Instanced ? vec4(DecodeTint(tint.rgb), AlphaBlended ? tint.a : 1.0) : tint;
    worldPosition = placed.position;
    thicknessScale = HasVolume ? GetThicknessScale() : 0.0;
}
