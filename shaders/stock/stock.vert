#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"
#include "stock/constants.glsl"
#include "stock/lighting.glsl"

// pixel.glsl says what these are.
layout(location = 0) out vec4 tint;
layout(location = 1) out vec4 highlightAndFog;
layout(location = 2) out vec4 uvs;
layout(location = 3) out vec4 direction;
layout(location = 4) out vec3 toEye;

float GetReflectedShare(vec3 normal, vec3 view) {
    if (fresnelFactor == 0.0) return environmentAmount;
    return environmentAmount * pow(max(1.0 - abs(dot(normal, view)), 1e-30), fresnelFactor);
}

void main() {
    Vertex local = ReadDeformedVertex(SkinOptions(AlwaysSkinned, Influences, jointCount));
    gl_Position = worldViewProjection * vec4(local.position, 1.0);
    gl_PointSize = 1.0;
    uvs = vec4(inUv0, SharedUvs ? inUv0 : inUv1);
    direction = vec4(0.0);
    toEye = vec3(0.0);

    Shade shade = Shade(LitPerPixel ? vec3(1.0) : baseColor.rgb, vec3(0.0));
    if (Lit) {
        Vertex placed = ToWorld(local, world);
        vec3 normal = ToUnit(placed.normal);
        vec3 view = ToUnit(eye - placed.position);
        if (LitPerPixel) {
            direction.xyz = normal;
            toEye = eye - placed.position;
        } else {
            shade = ShadePoint(normal, view);
        }
        if (Reflective) direction = vec4(reflect(-view, normal), clamp(GetReflectedShare(normal, view), 0.0, 1.0));
    }

    // XNA's shader model saturates the colours that a vertex hands on, so too much light cannot brighten a texture.
    tint = clamp(vec4(shade.diffuse, baseColor.a) * (VertexColored ? inColor : vec4(1.0)), 0.0, 1.0);
    vec4 own = ReadTint();
    tint *= vec4(own.rgb, 1.0) * (Fades ? own.a : 1.0);
    highlightAndFog = clamp(vec4(shade.highlight, Fogged ? dot(fogPlane, vec4(local.position, 1.0)) : 0.0), 0.0, 1.0);
}
