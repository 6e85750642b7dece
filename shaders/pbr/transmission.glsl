// Light that comes through a surface: KHR_materials_transmission, KHR_materials_volume and KHR_materials_dispersion.

layout(set = 1, binding = 23) uniform sampler2D backdrop;

// Facets bend light only as far as the index differs from the air's. From glass's up, they blur as they reflect.
float GetTransmittedRoughness(Surface surface) { return surface.roughness * Saturate(2.0 * material.ior - 2.0); }

// Beer's law.
vec3 GetTransmittance(Surface surface) {
    return HasVolume ? exp2(-material.absorption * surface.thickness) : vec3(1.0);
}

vec3 GetRefracted(Surface surface, float ior) {
    return HasVolume ? refract(-surface.view, surface.normal, 1.0 / ior) : -surface.view;
}

// What is behind the place where the refracted ray leaves the volume.
vec4 ReadBackdrop(Surface surface, float ior) {
    vec4 exit = viewProjection * vec4(worldPosition + GetRefracted(surface, ior) * surface.thickness, 1.0);
    vec2 uv = FiniteOr(exit / exit.w, vec4(0.0)).xy * vec2(0.5, -0.5) + 0.5;

    // The blur is a share of the picture, so that it does not depend on the number of pixels.
    const float WidestBlur = 0.125;
    vec2 size = vec2(textureSize(backdrop, 0));
    float blur = WidestBlur * size.y * Square(GetTransmittedRoughness(surface));
    // Four reads half a texel apart hide the grid of a small level.
    float level = log2(max(blur, 1.0));
    vec2 reach = 0.5 * blur / size;
    vec4 sum = textureLod(backdrop, uv - reach, level) + textureLod(backdrop, uv + reach, level) +
               textureLod(backdrop, uv + vec2(reach.x, -reach.y), level) +
               textureLod(backdrop, uv + vec2(-reach.x, reach.y), level);
    return max(FiniteOr(sum / 4.0, vec4(0.0, 0.0, 0.0, 1.0)), 0.0);
}

// The light that comes through, and in alpha the share of the target that should still show.
vec4 Transmit(Surface surface, Layers layers) {
    vec3 tint = layers.transmitted * GetTransmittance(surface);
    vec4 behind = vec4(0.0);
    if (HasBackdrop) behind = ReadBackdrop(surface, material.ior);
    if (HasBackdrop && HasDispersion) {
        behind.r = ReadBackdrop(surface, max(material.ior - material.iorSpread, 1.0)).r;
        behind.b = ReadBackdrop(surface, material.ior + material.iorSpread).b;
    }
    // One alpha lets all channels through alike. The environment stands in for what the others let through besides.
    float open = Saturate(1.0 - behind.a);
    float passed = Mean(tint);
    vec3 beyond = GetSpecularLight(GetRefracted(surface, material.ior), max(GetTransmittedRoughness(surface), 0.5));
    return vec4(tint * behind.rgb + open * max(tint - passed, 0.0) * beyond, open * passed);
}
