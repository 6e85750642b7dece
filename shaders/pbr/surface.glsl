// The material at a pixel: its factors, maps and vertex colour combined.
// Values are clamped because a multisampled pixel's centre can lie outside the triangle, where they overshoot.

struct Surface {
    vec3 color;
    vec3 view;  // Towards the eye.
    vec3 normal;
    float nDotV;
    float metallic;
    float roughness;
    vec3 headOn;    // The reflectance of the part that is no metal, head on
    float grazing;  // and at a grazing angle.

    float clearcoat;
    float clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor;
    float sheenRoughness;
    float iridescence;
    float filmThickness;
    float anisotropy;
    vec3 roughWay;  // The tangent along which highlights stretch.
    float transmission;
    float thickness;  // In the world.
};

float GetFacing(vec3 normal, vec3 view) { return clamp(dot(normal, view), 1e-3, 1.0); }

vec4 ReadBaseColor() {
    vec4 color = material.baseColor * instanceTint * ReadMap(BaseColorMap, baseColorTexture);
    if (HasColor) color *= FiniteOr(vertexColor, vec4(1.0));
    return max(color, 0.0);
}

vec3 ReadEmission() { return material.emissive * ReadMap(EmissiveMap, emissiveTexture).rgb; }

float ReadOcclusion() {
    return Saturate(mix(1.0, ReadMap(OcclusionMap, occlusionTexture).r, material.occlusionStrength));
}

void ReadMetallicRoughness(inout Surface surface) {
    vec4 texel = ReadMap(MetallicRoughnessMap, metallicRoughnessTexture);
    surface.metallic = Saturate(material.metallic * texel.b);
    surface.roughness = Saturate(material.roughness * texel.g);
    vec3 tint = material.specularColor * ReadMap(SpecularColorMap, specularColorTexture).rgb;
    surface.grazing = Saturate(material.specular * ReadMap(SpecularMap, specularTexture).a);
    surface.headOn = clamp(Square((material.ior - 1.0) / (material.ior + 1.0)) * tint, 0.0, 1.0) * surface.grazing;
}

void ReadSpecularGlossiness(inout Surface surface) {
    vec4 texel = ReadMap(SpecularGlossinessMap, specularGlossinessTexture);
    surface.metallic = 0.0;
    surface.roughness = Saturate(1.0 - (1.0 - material.roughness) * texel.a);
    surface.grazing = 1.0;
    surface.headOn = clamp(material.specularColor * texel.rgb, 0.0, 1.0);
}

void ReadClearcoat(inout Surface surface) {
    surface.clearcoat = Saturate(material.clearcoat * ReadMap(ClearcoatMap, clearcoatTexture).r);
    surface.clearcoatRoughness =
        Saturate(material.clearcoatRoughness * ReadMap(ClearcoatRoughnessMap, clearcoatRoughnessTexture).g);
    surface.clearcoatNormal =
        ReadNormal(surface.view, ClearcoatNormalMap, clearcoatNormalTexture, material.clearcoatNormalScale);
}

void ReadSheen(inout Surface surface) {
    surface.sheenColor = clamp(material.sheenColor * ReadMap(SheenColorMap, sheenColorTexture).rgb, 0.0, 1.0);
    surface.sheenRoughness = Saturate(material.sheenRoughness * ReadMap(SheenRoughnessMap, sheenRoughnessTexture).a);
}

void ReadIridescence(inout Surface surface) {
    surface.filmThickness = mix(material.filmThickness.x, material.filmThickness.y,
                                ReadMap(IridescenceThicknessMap, iridescenceThicknessTexture).g);
    float strength = Saturate(material.iridescence * ReadMap(IridescenceMap, iridescenceTexture).r);
    surface.iridescence = surface.filmThickness > 0.0 ? strength : 0.0;
}

void ReadAnisotropy(inout Surface surface) {
    vec3 texel = ReadMapOr(AnisotropyMap, anisotropyTexture, vec4(1.0, 0.5, 1.0, 1.0)).rgb;
    vec2 turn = material.anisotropyDirection;
    vec2 direction = mat2(turn.x, turn.y, -turn.y, turn.x) * (texel.xy * 2.0 - 1.0);
    vec3 way = GetFrame(surface.view, AnisotropyMap) * vec3(direction, 0.0);
    way = NormalizeOr(way - surface.normal * dot(surface.normal, way), vec3(0.0));
    // Without a direction it is isotropic, for which any tangent will do.
    bool directed = way != vec3(0.0);
    vec3 other = abs(surface.normal.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
    surface.roughWay = directed ? way : normalize(cross(surface.normal, other));
    surface.anisotropy = directed ? Saturate(material.anisotropy * texel.b) : 0.0;
}

void ReadTransmission(inout Surface surface) {
    surface.transmission = Saturate(material.transmission * ReadMap(TransmissionMap, transmissionTexture).r);
    if (!HasVolume) return;
    float thickness = material.thickness * ReadMap(ThicknessMap, thicknessTexture).g * thicknessScale;
    surface.thickness = thickness > 0.0 ? thickness : 0.0;
}

Surface ReadSurface(vec3 color) {
    const vec3 Zero = vec3(0.0);
    vec3 view = NormalizeOr(toEye, vec3(0.0, 0.0, 1.0));
    vec3 normal = ReadNormal(view, NormalMap, normalTexture, material.normalScale);
    Surface surface = Surface(min(color, 1.0), view, normal, GetFacing(normal, view), 0.0, 0.0, Zero, 0.0, 0.0, 0.0,
                              normal, Zero, 0.0, 0.0, 0.0, 0.0, Zero, 0.0, 0.0);
    if (IsSpecularGlossiness) {
        ReadSpecularGlossiness(surface);
    } else {
        ReadMetallicRoughness(surface);
    }
    if (HasClearcoat) ReadClearcoat(surface);
    if (HasSheen) ReadSheen(surface);
    if (HasIridescence) ReadIridescence(surface);
    if (HasAnisotropy) ReadAnisotropy(surface);
    if (HasTransmission) ReadTransmission(surface);
    return surface;
}
