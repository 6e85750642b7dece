// The material at a pixel: its factors, maps and vertex colour combined.

layout(location = 0) in vec3 toEye;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 worldTangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 vertexColor;

layout(set = 1, binding = 0) uniform sampler2D baseColorTexture;
layout(set = 1, binding = 1) uniform sampler2D metallicRoughnessTexture;
layout(set = 1, binding = 2) uniform sampler2D normalTexture;
layout(set = 1, binding = 3) uniform sampler2D occlusionTexture;
layout(set = 1, binding = 4) uniform sampler2D emissiveTexture;

struct Surface {
    vec4 color;
    vec3 emission;
    vec3 normal;
    vec3 view;  // Towards the eye.
    float metallic;
    float roughness;
    float occlusion;
};

vec3 NormalizeOr(vec3 vector, vec3 fallback) {
    float squared = dot(vector, vector);
    return squared > 1e-30 ? vector * inversesqrt(squared) : fallback;
}

vec2 GetUv(uint map) { return UsesSecondUv(map) ? uvs.zw : uvs.xy; }

vec3 ReadNormal(vec3 view) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = NormalizeOr(worldNormal, view * side);
    if (HasMap(NormalMap) && HasTangent) {
        vec3 tangent = NormalizeOr(worldTangent.xyz - normal * dot(normal, worldTangent.xyz), vec3(0.0));
        vec3 bitangent = cross(normal, tangent) * (worldTangent.w < 0.0 ? -1.0 : 1.0);
        vec3 texel = texture(normalTexture, GetUv(NormalMap)).xyz * 2.0 - 1.0;
        normal = NormalizeOr((tangent * texel.x + bitangent * texel.y) * normalScale + normal * texel.z, normal);
    }
    return normal * side;
}

Surface ReadSurface() {
    vec3 view = NormalizeOr(toEye, vec3(0.0, 0.0, 1.0));
    Surface surface =
        Surface(baseColorFactor, emissiveFactor, ReadNormal(view), view, metallicFactor, roughnessFactor, 1.0);
    if (HasColor) surface.color *= vertexColor;
    if (HasMap(BaseColorMap)) surface.color *= texture(baseColorTexture, GetUv(BaseColorMap));
    if (HasMap(EmissiveMap)) surface.emission *= texture(emissiveTexture, GetUv(EmissiveMap)).rgb;
    if (HasMap(MetallicRoughnessMap)) {
        vec4 texel = texture(metallicRoughnessTexture, GetUv(MetallicRoughnessMap));
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if (HasMap(OcclusionMap)) {
        surface.occlusion = mix(1.0, texture(occlusionTexture, GetUv(OcclusionMap)).r, occlusionStrength);
    }
    // At an edge, a multisampled pixel's centre can lie outside the triangle, where values overshoot.
    surface.color = max(surface.color, 0.0);
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    surface.roughness = clamp(surface.roughness, 0.0, 1.0);
    return surface;
}
