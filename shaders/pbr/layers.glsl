// How a surface shares out the light that it sends to the eye. From the top, its layers are the clearcoat, the sheen,
// the specular reflection and the body, and each gets only what those above have left, so none can add energy.

// Each colour is what the layer shows in a white surround, and together they are at most white.
struct Layers {
    float clearcoat;
    vec3 sheen;
    vec3 specular;   // After one bounce among the facets,
    vec3 scattered;  // and after more.
    vec3 diffuse;
    vec3 transmitted;

    vec3 headOn;  // The Fresnel term of the specular lobe, for Schlick's curve.
    vec3 grazing;
    float belowClearcoat;
    float belowSheen;
};

struct Reflection {
    vec3 headOn;
    vec3 grazing;
    vec3 single;
    vec3 multiple;
};

// Multiple scattering follows Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-Based
// Lighting", 2019. `albedo` is from LookUpAlbedo.
Reflection Reflect(Surface surface, vec3 headOn, vec3 grazing, vec2 albedo) {
    if (HasIridescence) {
        vec3 film = GetFilmReflectance(headOn, surface.filmThickness, surface.nDotV);
        headOn = mix(headOn, film, surface.iridescence);
        grazing = mix(grazing, film, surface.iridescence);
    }
    vec3 single = headOn * albedo.x + grazing * albedo.y;
    vec3 again = mix(headOn, grazing, 1.0 / 21.0) * Saturate(1.0 - albedo.x - albedo.y);
    return Reflection(headOn, grazing, single, single * again / (1.0 - again));
}

const float ClearcoatHeadOn = 0.04;

Layers GetLayers(Surface surface) {
    Layers layers;
    layers.clearcoat = 0.0;
    if (HasClearcoat) {
        vec3 albedo = LookUpAlbedo(GetFacing(surface.clearcoatNormal, surface.view), surface.clearcoatRoughness);
        layers.clearcoat = surface.clearcoat * Saturate(ClearcoatHeadOn * albedo.x + albedo.y);
    }
    layers.belowClearcoat = 1.0 - layers.clearcoat;

    vec3 sheen = vec3(0.0);
    if (HasSheen) sheen = surface.sheenColor * Saturate(LookUpAlbedo(surface.nDotV, surface.sheenRoughness).z);
    layers.sheen = sheen * layers.belowClearcoat;
    layers.belowSheen = (1.0 - Largest(sheen)) * layers.belowClearcoat;

    vec2 albedo = LookUpAlbedo(surface.nDotV, surface.roughness).xy;
    Reflection dielectric = Reflect(surface, surface.headOn, vec3(surface.grazing), albedo);
    Reflection metal = Reflect(surface, surface.color, vec3(1.0), albedo);
    layers.headOn = mix(dielectric.headOn, metal.headOn, surface.metallic);
    layers.grazing = mix(dielectric.grazing, metal.grazing, surface.metallic);
    layers.specular = mix(dielectric.single, metal.single, surface.metallic) * layers.belowSheen;
    layers.scattered = mix(dielectric.multiple, metal.multiple, surface.metallic) * layers.belowSheen;

    float entering = Saturate(1.0 - Largest(dielectric.single + dielectric.multiple)) * (1.0 - surface.metallic);
    vec3 body = surface.color * (entering * layers.belowSheen);
    layers.diffuse = body * (1.0 - surface.transmission);
    layers.transmitted = body * surface.transmission;
    return layers;
}
