// The vertex inputs of the built-in effects, and what happens to them first: morphing, skinning and instancing.

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inTangent;
layout(location = 3) in vec2 inUv0;
layout(location = 4) in vec2 inUv1;
layout(location = 5) in vec4 inColor;
layout(location = 6) in vec4 inJoints0;
layout(location = 7) in vec4 inWeights0;
layout(location = 8) in vec4 inJoints1;
layout(location = 9) in vec4 inWeights1;

// A second pass over the same vertices has another pipeline, and its depths must still equal the first's.
invariant gl_Position;

// Four vectors an instance: an affine matrix, then where its joints and morph weights start, and its tint.
layout(set = 0, binding = 1, std430) readonly buffer Instances { uvec4 instanceVectors[]; };

layout(push_constant) uniform Offsets {
    uint firstInstanceVector;
    uint firstPaletteVector;
    uint firstMorphWeight;
    uint morphTargetCount;
    uint morphVertexCount;
};

#include "common/pose.glsl"

// The vertex in the space that the effect's World starts from.
Vertex ReadDeformedVertex(SkinOptions options) {
    Vertex vertex = Vertex(inPosition, inNormal, inTangent);
    uint instance = firstInstanceVector + 4u * uint(gl_InstanceIndex);
    uvec2 pose = Instanced && (Skinned || Morphed) ? instanceVectors[instance + 3u].xy : uvec2(0u);
    if (Morphed) vertex = Morph(vertex, uint(gl_VertexIndex), firstMorphWeight + pose.y);
    if (Skinned || options.always) {
        uint firstVector = firstPaletteVector + 3u * pose.x;
        mat3x4 skin = BlendJoints(options, firstVector, inJoints0, inWeights0);
        if (HasEightInfluences && options.influences == 4u) {
            skin += BlendJoints(options, firstVector, inJoints1, inWeights1);
        }
        vertex = Transform(vertex, skin);
    }
    if (Instanced) {
        vertex = Transform(
            vertex, mat3x4(uintBitsToFloat(instanceVectors[instance]), uintBitsToFloat(instanceVectors[instance + 1u]),
                           uintBitsToFloat(instanceVectors[instance + 2u])));
    }
    return vertex;
}

// The instance's, in sRGB with straight alpha. src/effects/tint.hpp is the other side.
vec4 ReadTint() {
    if (!Instanced) return vec4(1.0);
    uvec2 halves = instanceVectors[firstInstanceVector + 4u * uint(gl_InstanceIndex) + 3u].zw;
    return min(vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)), vec4(65504.0, 65504.0, 65504.0, 1.0));
}

// In world space. An instance has its own transform, and its effect's World is the identity.
Vertex ToWorld(Vertex vertex, mat4 world) { return Instanced ? vertex : Transform(vertex, mat3x4(transpose(world))); }
