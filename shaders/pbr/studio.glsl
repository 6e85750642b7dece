// The built-in light: a room that is bright above and dim below, with a warm key, a cool fill and a rim light.
// It is fixed in the world, and set for a camera on the +Z side.

const vec3 Ceiling = vec3(0.60, 0.63, 0.70);
const vec3 Floor = vec3(0.20, 0.185, 0.17);

// The room's radiance, averaged over a cone about `direction`: a mirror's at blur 0, a matte surface's at 1.
vec3 GetRoom(vec3 direction, float blur) {
    float horizon = mix(0.12, 1.3, blur);
    return mix(Floor, Ceiling, smoothstep(-horizon, horizon, direction.y));
}

vec3 ShadeStudio(Surface surface) {
    float facing = dot(surface.normal, surface.view);
    float blur = surface.roughness * surface.roughness;
    vec3 reflectance = GetReflectance(surface);
    // A rough surface has few facets at a grazing angle, so its edges brighten less.
    vec3 mirrored = mix(reflectance, max(reflectance, 1.0 - surface.roughness), SchlickWeight(abs(facing)));
    vec3 reflection = mix(reflect(-surface.view, surface.normal), surface.normal, blur);
    vec3 room =
        mirrored * GetRoom(reflection, blur) + (1.0 - mirrored) * GetAlbedo(surface) * GetRoom(surface.normal, 1.0);

    vec3 key = vec3(2.05, 1.95, 1.80) * ShadeLight(surface, normalize(vec3(-0.42, 0.66, 0.62)), 0.16);
    vec3 fill = vec3(0.52, 0.56, 0.64) * ShadeLight(surface, normalize(vec3(0.85, 0.15, 0.50)), 0.30);
    vec3 rim = vec3(1.00, 1.02, 1.10) * ShadeLight(surface, normalize(vec3(0.35, 0.50, -0.80)), 0.22);
    return room * surface.occlusion + key + fill + rim;
}
