// The light of an environment. Define ENVIRONMENT_FIRST_SLOT, and declare the uniform `EnvironmentBlock environment`.
// Directions are in the world, point away from the surface and need not be of unit length. Roughness is perceptual.

layout(set = 1, binding = ENVIRONMENT_FIRST_SLOT) uniform samplerCube diffuseCube;
layout(set = 1, binding = ENVIRONMENT_FIRST_SLOT + 1) uniform samplerCube specularCube;
layout(set = 1, binding = ENVIRONMENT_FIRST_SLOT + 2) uniform samplerCube sheenCube;
layout(set = 1, binding = ENVIRONMENT_FIRST_SLOT + 3) uniform sampler2D albedoTable;

// Irradiance / pi: what a white matte surface shows.
vec3 GetDiffuseLight(vec3 normal) { return textureLod(diffuseCube, normal, 0.0).rgb * environment.scale; }

// The mean light under the GGX lobe around the mirror direction.
vec3 GetSpecularLight(vec3 direction, float roughness) {
    float level = roughness * (2.0 - roughness) * environment.lastSpecularLevel;
    return textureLod(specularCube, direction, level).rgb * environment.scale;
}

// The mean light under the Charlie lobe.
vec3 GetSheenLight(vec3 direction, float roughness) {
    return textureLod(sheenCube, direction, roughness * environment.lastSheenLevel).rgb * environment.scale;
}

// GGX reflects F0 * x + F90 * y of a white surround, in one bounce, and a white sheen reflects z.
vec3 LookUpAlbedo(float nDotV, float roughness) {
    // The first and last texels hold the values at 0 and 1. The square root gives more of them to grazing views.
    const float Size = 64.0;
    vec2 place = vec2(sqrt(clamp(nDotV, 0.0, 1.0)), roughness);
    return textureLod(albedoTable, (place * (Size - 1.0) + 0.5) / Size, 0.0).rgb;
}
