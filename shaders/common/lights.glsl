// Punctual lights, as KHR_lights_punctual defines them. src/effects/draw_context.hpp is the other side.

struct Light {
    vec3 position;
    float inverseRange;
    vec3 direction;
    float coneScale;
    vec3 intensity;
    float coneOffset;
    int isDirectional;
    int shadow;
};

struct ShadowMap {
    mat4 fromWorld;
    vec4 tile;
    float texelSize;
    float depthScale;
};

// Put one in an effect's constants.
struct LightBlock {
    uint count;
    Light lights[32];
    ShadowMap shadows[9];
};

// The irradiance that reaches `position` on a surface facing the light, shadows aside, and the way to the light.
vec3 GetIncoming(Light light, vec3 position, out vec3 toLight) {
    toLight = -light.direction;
    if (light.isDirectional != 0) return light.intensity;
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-12);
    toLight = offset * inversesqrt(squared);
    float reach = squared * light.inverseRange * light.inverseRange;
    float cone = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0.0, 1.0);
    return light.intensity * (clamp(1.0 - reach * reach, 0.0, 1.0) * cone * cone / squared);
}
