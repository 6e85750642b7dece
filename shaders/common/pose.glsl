// Morphing and skinning, for the vertex stage and the compute pass. Each first declares morphTargetCount and
// morphVertexCount.

const bool Instanced = (Deform & 1u) != 0u;
const bool Skinned = (Deform & 2u) != 0u;
const bool Morphed = (Deform & 4u) != 0u;
const bool MorphedNormals = (Deform & 8u) != 0u;
const bool MorphedTangents = (Deform & 16u) != 0u;

layout(set = 0, binding = 2, std430) readonly buffer Palettes { vec4 paletteVectors[]; };
layout(set = 0, binding = 3, std430) readonly buffer MorphWeights { float morphWeights[]; };
layout(set = 0, binding = 4, std430) readonly buffer MorphDeltas { float morphDeltas[]; };

struct Vertex {
    vec3 position;
    vec3 normal;   // Not of unit length.
    vec4 tangent;  // Likewise. W is the sign of the bitangent.
};

// A mat3x4 holds an AffineMatrix: each of its columns makes one coordinate of the result.
Vertex Transform(Vertex vertex, mat3x4 matrix) {
    vec3 x = matrix[0].xyz;
    vec3 y = matrix[1].xyz;
    vec3 z = matrix[2].xyz;
    // The cofactors are the inverse transpose but for a factor, and unlike it they exist at zero scale.
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    float mirror = dot(x, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    return Vertex(vec4(vertex.position, 1.0) * matrix, vertex.normal * cofactors * mirror,
                  vec4(vertex.tangent.xyz * mat3(x, y, z), vertex.tangent.w * mirror));
}

// Of unit length, or zero if it has no direction. It copes with the lengths that extreme scales give.
vec3 ToUnit(vec3 vector) {
    float largest = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
    return largest > 0.0 ? normalize(vector / largest) : vec3(0.0);
}

vec3 ReadDelta(uint index, uint array) {
    uint first = (array * morphVertexCount + index) * 3u;
    return vec3(morphDeltas[first], morphDeltas[first + 1u], morphDeltas[first + 2u]);
}

Vertex Morph(Vertex vertex, uint index, uint firstWeight) {
    uint arraysPerTarget = 1u + uint(MorphedNormals) + uint(MorphedTangents);
    for (uint target = 0u; target < morphTargetCount; ++target) {
        float weight = morphWeights[firstWeight + target];
        if (weight == 0.0) continue;
        uint array = target * arraysPerTarget;
        vertex.position += weight * ReadDelta(index, array);
        if (MorphedNormals) vertex.normal += weight * ReadDelta(index, array + 1u);
        if (MorphedTangents) vertex.tangent.xyz += weight * ReadDelta(index, array + arraysPerTarget - 1u);
    }
    return vertex;
}

struct SkinOptions {
    bool always;      // Whether the weights apply without a palette too.
    uint influences;  // 1, 2 or 4. With 4, a second set counts as well.
    uint jointCount;  // The size of the effect's palette. 0 for an instance's own, which fits its vertices.
};

mat3x4 ReadJoint(SkinOptions options, uint firstVector, float joint) {
    if (!Skinned || (options.jointCount != 0u && uint(joint) >= options.jointCount)) return mat3x4(1.0);
    uint first = firstVector + 3u * uint(joint);
    return mat3x4(paletteVectors[first], paletteVectors[first + 1u], paletteVectors[first + 2u]);
}

mat3x4 BlendJoints(SkinOptions options, uint firstVector, vec4 joints, vec4 weights) {
    mat3x4 sum = ReadJoint(options, firstVector, joints.x) * weights.x;
    if (options.influences >= 2u) sum += ReadJoint(options, firstVector, joints.y) * weights.y;
    if (options.influences == 4u) {
        sum += ReadJoint(options, firstVector, joints.z) * weights.z;
        sum += ReadJoint(options, firstVector, joints.w) * weights.w;
    }
    return sum;
}
