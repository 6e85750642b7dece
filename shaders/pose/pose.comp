#version 450
#extension GL_GOOGLE_include_directive : require
// Morphs and skins vertices for a program that does neither. src/graphics/vulkan/poser.cpp is the other side.

#include "common/interface.glsl"

layout(local_size_x = 64) in;

layout(set = 0, binding = 0, std430) readonly buffer Source { uint sourceWords[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Result { float resultFloats[]; };

// An element is a VertexElementFormat in the low byte, or 0 if the vertices lack it, and above that its first word.
layout(push_constant) uniform Job {
    uint firstPaletteVector;
    uint firstMorphWeight;
    uint morphTargetCount;
    uint morphVertexCount;
    uint jointCount;
    uint firstVertex;
    uint vertexCount;
    uint firstSourceWord;
    uint sourceStride;
    uint firstResultFloat;
    uint resultStride;
    uint positionElement;
    uint normalElement;
    uint tangentElement;
    uint binormalElement;
    uint joints0Element;
    uint weights0Element;
    uint joints1Element;
    uint weights1Element;
};

#include "common/pose.glsl"

// ComponentType's values.
const uint Single = 0u, Half = 1u, Byte = 2u, SByte = 3u, UShort = 4u, Short = 5u;
const uint NormalizedByte = 6u, NormalizedSByte = 7u, NormalizedUShort = 8u;

vec4 UnpackBytes(uint type, uint word) {
    if (type == NormalizedByte) return unpackUnorm4x8(word);
    if (type == NormalizedSByte) return unpackSnorm4x8(word);
    if (type == Byte) return vec4(uvec4(word) << uvec4(24, 16, 8, 0) >> 24);
    return vec4(ivec4(word) << ivec4(24, 16, 8, 0) >> 24);
}

vec2 UnpackPair(uint type, uint word) {
    if (type == Half) return unpackHalf2x16(word);
    if (type == UShort) return vec2(word & 0xFFFFu, word >> 16);
    if (type == Short) return vec2(ivec2(word) << ivec2(16, 0) >> 16);
    return type == NormalizedUShort ? unpackUnorm2x16(word) : unpackSnorm2x16(word);
}

// `absent` has the components that the element lacks.
vec4 ReadElement(uint vertexWord, uint element, vec4 absent) {
    uint count = element & 0xFu;
    if (count == 0u) return absent;
    uint type = element >> 4 & 0xFu;
    uint word = vertexWord + (element >> 8);
    vec4 value;
    if (type == Single) {
        uvec4 words = word + min(uvec4(0, 1, 2, 3), count - 1u);
        value = uintBitsToFloat(
            uvec4(sourceWords[words.x], sourceWords[words.y], sourceWords[words.z], sourceWords[words.w]));
    } else if (type == Byte || type == SByte || type == NormalizedByte || type == NormalizedSByte) {
        value = UnpackBytes(type, sourceWords[word]);
    } else {
        value = vec4(UnpackPair(type, sourceWords[word]), UnpackPair(type, sourceWords[word + (count - 1u) / 2u]));
    }
    return mix(absent, value, lessThan(uvec4(0, 1, 2, 3), uvec4(count)));
}

mat3x4 ReadInfluences(uint word, uint joints, uint weights) {
    return BlendJoints(SkinOptions(false, 4u, jointCount), firstPaletteVector, ReadElement(word, joints, vec4(0.0)),
                       ReadElement(word, weights, vec4(0.0)));
}

void Write(uint first, vec3 value) {
    resultFloats[first] = value.x;
    resultFloats[first + 1u] = value.y;
    resultFloats[first + 2u] = value.z;
}

void PoseVertex(uint index) {
    uint word = firstSourceWord + index * sourceStride;
    vec4 absent = vec4(0.0, 0.0, 0.0, 1.0);
    Vertex vertex = Vertex(ReadElement(word, positionElement, absent).xyz, ReadElement(word, normalElement, absent).xyz,
                           ReadElement(word, tangentElement, absent));
    vec3 binormal = ReadElement(word, binormalElement, absent).xyz;
    if (Morphed) vertex = Morph(vertex, firstVertex + index, firstMorphWeight);
    if (Skinned) {
        mat3x4 skin = ReadInfluences(word, joints0Element, weights0Element);
        if (joints1Element != 0u && weights1Element != 0u)
            skin += ReadInfluences(word, joints1Element, weights1Element);
        vertex = Transform(vertex, skin);
        binormal = vec4(binormal, 0.0) * skin;
    }

    uint first = firstResultFloat + index * resultStride;
    Write(first, vertex.position);
    if (resultStride == 3u) return;
    vec3 normal = ToUnit(vertex.normal);
    Write(first + 3u, normal);
    if (resultStride == 6u) return;
    vec3 tangent = ToUnit(vertex.tangent.xyz);
    Write(first + 6u, tangent);
    resultFloats[first + 9u] = vertex.tangent.w;
    Write(first + 10u, ToUnit(binormalElement != 0u ? binormal : cross(normal, tangent) * vertex.tangent.w));
}

void main() {
    uint step = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint index = gl_GlobalInvocationID.x; index < vertexCount; index += step) PoseVertex(index);
}
