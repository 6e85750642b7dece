// The environment's light, as a surface reflects it.

// The middle of a rough lobe leans from the mirror direction towards the normal.
vec3 GetReflectedLight(vec3 normal, vec3 view, float roughness) {
    vec3 direction = mix(reflect(-view, normal), normal, Square(roughness * roughness));
    return GetSpecularLight(NormalizeOr(direction, normal), roughness);
}

// One look at a filtered environment cannot stretch a highlight, but a normal bent along the grooves does.
vec3 GetBentNormal(Surface surface) {
    vec3 groove = cross(surface.normal, surface.roughWay);
    vec3 bent = NormalizeOr(surface.view - groove * dot(groove, surface.view), surface.normal);
    float kept = Square(Square(1.0 - surface.anisotropy * (1.0 - surface.roughness)));
    return NormalizeOr(mix(bent, surface.normal, kept), surface.normal);
}

// Fibres gather light from around the horizon, and mostly from the eye's side of it, where a mirror gathers none.
vec3 GetFibreLight(Surface surface) {
    return 0.5 * (GetSheenLight(surface.normal, surface.sheenRoughness) + GetDiffuseLight(surface.view));
}

vec3 ShadeEnvironment(Surface surface, Layers layers) {
    vec3 normal = HasAnisotropy ? GetBentNormal(surface) : surface.normal;
    vec3 light = layers.specular * GetReflectedLight(normal, surface.view, surface.roughness);
    light += (layers.diffuse + layers.scattered) * GetDiffuseLight(surface.normal);
    if (HasSheen) light += layers.sheen * GetFibreLight(surface);
    if (HasClearcoat) {
        vec3 mirrored = GetReflectedLight(surface.clearcoatNormal, surface.view, surface.clearcoatRoughness);
        light += layers.clearcoat * mirrored;
    }
    return light;
}
