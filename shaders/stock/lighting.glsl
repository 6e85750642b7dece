// Lambert's diffuse term and Blinn's highlight, for a vertex or a pixel.

struct Shade {
    vec3 diffuse;
    vec3 highlight;
};

vec3 NormalizeOrZero(vec3 vector) {
    float squared = dot(vector, vector);
    return squared > 1e-30 ? vector * inversesqrt(squared) : vec3(0.0);
}

// Both vectors are of unit length, in world space.
Shade ShadePoint(vec3 normal, vec3 view) {
    Shade shade = Shade(baseColor.rgb, vec3(0.0));
    for (uint index = 0u; index < LightCount; ++index) {
        Light light = lights[index];
        float facing = dot(normal, light.toLight);
        shade.diffuse += max(facing, 0.0) * light.diffuse;
        if (!Highlighted) continue;
        float aligned = dot(normal, NormalizeOrZero(view + light.toLight));
        if (facing >= 0.0 && aligned > 0.0) shade.highlight += pow(aligned, specularPower) * light.specular;
    }
    return shade;
}
