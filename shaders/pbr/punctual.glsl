// Directional, point and spot lights, as a surface reflects and transmits them.

layout(set = 1, binding = 22) uniform sampler2D shadowAtlas;

float GetSpecularLobe(Surface surface, vec3 toLight) {
    float alpha = GetAlpha(surface.roughness);
    if (!HasAnisotropy) return GetGgx(surface.normal, surface.view, toLight, alpha);
    mat3 frame = mat3(surface.roughWay, cross(surface.normal, surface.roughWay), surface.normal);
    vec2 alphas = vec2(mix(alpha, 1.0, Square(surface.anisotropy)), alpha);
    return GetAnisotropicGgx(surface.view * frame, toLight * frame, alphas);
}

// The light sent to the eye by unit irradiance from `toLight`.
vec3 ShadeLight(Surface surface, Layers layers, vec3 toLight) {
    float nDotL = dot(surface.normal, toLight);
    float edge = SchlickWeight(0.5 * length(toLight + surface.view));
    vec3 light = (layers.diffuse + layers.scattered) / Pi;
    light += mix(layers.headOn, layers.grazing, edge) * (layers.belowSheen * GetSpecularLobe(surface, toLight));
    if (HasSheen) {
        float lobe = GetCharlie(surface.normal, surface.view, toLight, surface.sheenRoughness);
        light += surface.sheenColor * (layers.belowClearcoat * lobe);
    }
    light *= max(nDotL, 0.0);

    if (HasTransmission && nDotL < 0.0) {
        float alpha = GetAlpha(GetTransmittedRoughness(surface));
        float lobe = GetGgx(surface.normal, surface.view, reflect(toLight, surface.normal), alpha);
        light = layers.transmitted * GetTransmittance(surface) * (lobe * -nDotL);
    }
    if (HasClearcoat) {
        float lobe = GetGgx(surface.clearcoatNormal, surface.view, toLight, GetAlpha(surface.clearcoatRoughness));
        float facing = Saturate(dot(surface.clearcoatNormal, toLight));
        light += surface.clearcoat * mix(ClearcoatHeadOn, 1.0, edge) * lobe * facing;
    }
    return light;
}

vec3 ShadeLights(Surface surface, Layers layers) {
    vec3 sum = vec3(0.0);
    for (uint index = 0u; index < punctual.count; ++index) {
        Light light = punctual.lights[index];
        vec3 toLight;
        vec3 incoming = GetIncoming(light, worldPosition, toLight);
        if (incoming == vec3(0.0)) continue;
        if (HasShadows && light.shadow >= 0) {
            incoming *= GetVisibility(shadowAtlas, punctual.shadows[light.shadow], worldPosition,
                                      GetVertexNormal(surface.view), toLight);
        }
        sum += incoming * ShadeLight(surface, layers, toLight);
    }
    return sum;
}
