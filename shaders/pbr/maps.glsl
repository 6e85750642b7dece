// The material's maps. Each one's number is its maquette::PbrMap, its texture slot and its feature bit.

const uint BaseColorMap = 0u;
const uint MetallicRoughnessMap = 1u;
const uint NormalMap = 2u;
const uint OcclusionMap = 3u;
const uint EmissiveMap = 4u;
const uint SpecularMap = 5u;
const uint SpecularColorMap = 6u;
const uint ClearcoatMap = 7u;
const uint ClearcoatRoughnessMap = 8u;
const uint ClearcoatNormalMap = 9u;
const uint SheenColorMap = 10u;
const uint SheenRoughnessMap = 11u;
const uint IridescenceMap = 12u;
const uint IridescenceThicknessMap = 13u;
const uint AnisotropyMap = 14u;
const uint TransmissionMap = 15u;
const uint ThicknessMap = 16u;
const uint SpecularGlossinessMap = 17u;

layout(set = 1, binding = BaseColorMap) uniform sampler2D baseColorTexture;
layout(set = 1, binding = MetallicRoughnessMap) uniform sampler2D metallicRoughnessTexture;
layout(set = 1, binding = NormalMap) uniform sampler2D normalTexture;
layout(set = 1, binding = OcclusionMap) uniform sampler2D occlusionTexture;
layout(set = 1, binding = EmissiveMap) uniform sampler2D emissiveTexture;
layout(set = 1, binding = SpecularMap) uniform sampler2D specularTexture;
layout(set = 1, binding = SpecularColorMap) uniform sampler2D specularColorTexture;
layout(set = 1, binding = ClearcoatMap) uniform sampler2D clearcoatTexture;
layout(set = 1, binding = ClearcoatRoughnessMap) uniform sampler2D clearcoatRoughnessTexture;
layout(set = 1, binding = ClearcoatNormalMap) uniform sampler2D clearcoatNormalTexture;
layout(set = 1, binding = SheenColorMap) uniform sampler2D sheenColorTexture;
layout(set = 1, binding = SheenRoughnessMap) uniform sampler2D sheenRoughnessTexture;
layout(set = 1, binding = IridescenceMap) uniform sampler2D iridescenceTexture;
layout(set = 1, binding = IridescenceThicknessMap) uniform sampler2D iridescenceThicknessTexture;
layout(set = 1, binding = AnisotropyMap) uniform sampler2D anisotropyTexture;
layout(set = 1, binding = TransmissionMap) uniform sampler2D transmissionTexture;
layout(set = 1, binding = ThicknessMap) uniform sampler2D thicknessTexture;
layout(set = 1, binding = SpecularGlossinessMap) uniform sampler2D specularGlossinessTexture;

bool HasMap(uint map) { return IsCore && map > EmissiveMap ? false : (Features >> map & 1u) != 0u; }

vec2 GetUvSet(uint map) { return MapsArePlaced && placements[map].uvSet != 0u ? uvs.zw : uvs.xy; }

vec2 GetUv(uint map) {
    vec3 uv = vec3(GetUvSet(map), 1.0);
    return MapsArePlaced ? vec2(dot(placements[map].firstRow, uv), dot(placements[map].secondRow, uv)) : uv.xy;
}

// `neutral` stands in for a map that is absent, and for a texel that is not finite.
vec4 ReadMapOr(uint map, sampler2D image, vec4 neutral) {
    if (!HasMap(map)) return neutral;
    return FiniteOr(texture(image, GetUv(map)), neutral);
}

vec4 ReadMap(uint map, sampler2D image) { return ReadMapOr(map, image, vec4(1.0)); }
