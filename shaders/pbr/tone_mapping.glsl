// From linear light to what a display shows.

// Khronos PBR Neutral: colours pass almost unchanged, until their brightest channel nears 1.
vec3 MapNeutral(vec3 color) {
    const float Glare = 0.04;
    const float Knee = 0.8 - Glare;
    const float Desaturation = 0.15;
    float darkest = min(color.r, min(color.g, color.b));
    color -= darkest < 2.0 * Glare ? darkest - darkest * darkest / (4.0 * Glare) : Glare;

    float peak = max(color.r, max(color.g, color.b));
    if (peak <= Knee) return color;
    float compressed = 1.0 - (1.0 - Knee) * (1.0 - Knee) / (peak + 1.0 - 2.0 * Knee);
    float kept = 1.0 / (Desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), kept);
}

// Stephen Hill's fit of the ACES output transform, brightened by 1 / 0.6 as glTF viewers do.
vec3 MapAces(vec3 color) {
    const mat3 ToAces = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 FromAces = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = ToAces * (color / 0.6);
    return FromAces * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

vec3 EncodeSrgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

const uint LinearToneMapping = 3u;

// `mode` is a maquette::ToneMapping.
vec3 ToDisplay(vec3 light, uint mode) {
    light = clamp(light, 0.0, 65504.0);
    if (mode == LinearToneMapping) return light;
    if (mode == 0u) light = MapNeutral(light);
    if (mode == 1u) light = MapAces(light);
    return EncodeSrgb(light);
}
