// The metallic-roughness model of the glTF 2.0 specification, appendix B.

const float Pi = 3.14159265;

vec3 GetReflectance(Surface surface) { return mix(vec3(0.04), surface.color.rgb, surface.metallic); }

vec3 GetAlbedo(Surface surface) { return surface.color.rgb * (1.0 - surface.metallic); }

float SchlickWeight(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    return x * x * x * x * x;
}

// The light sent to the eye by unit irradiance from `light`. A source's `size`, in radians, widens its highlight.
vec3 ShadeLight(Surface surface, vec3 light, float size) {
    vec3 halfway = NormalizeOr(light + surface.view, surface.normal);
    float nDotL = max(dot(surface.normal, light), 0.0);
    float nDotV = max(dot(surface.normal, surface.view), 1e-3);
    float nDotH = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float alpha2 = min(alpha * alpha + size * size * 0.25, 1.0);

    float spread = nDotH * nDotH * (alpha2 - 1.0) + 1.0;
    float distribution = alpha2 / (Pi * spread * spread);
    float visibility = 0.5 / (nDotL * sqrt(nDotV * nDotV * (1.0 - alpha2) + alpha2) +
                              nDotV * sqrt(nDotL * nDotL * (1.0 - alpha2) + alpha2));
    float grazing = SchlickWeight(dot(surface.view, halfway));
    vec3 specular = mix(GetReflectance(surface), vec3(1.0), grazing) * distribution * visibility;
    vec3 diffuse = GetAlbedo(surface) * (0.96 * (1.0 - grazing)) / Pi;
    return (diffuse + specular) * nDotL;
}
