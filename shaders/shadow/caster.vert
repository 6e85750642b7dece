#version 450
#extension GL_GOOGLE_include_directive : require

#include "common/interface.glsl"

#include "common/deform.glsl"
#include "shadow/caster_constants.glsl"

layout(location = 0) out vec4 uvAlphaDepth;

// Only scenes cast shadows, so every draw is instanced and its vertices come out in the world.
void main() {
    vec4 position = vec4(ReadDeformedVertex(SkinOptions(false, 4u, jointCount)).position, 1.0);
    gl_Position = viewProjection * position;
    if (Fades && ReadTint().a < 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // Out of view.
    gl_PointSize = 1.0;
    vec3 uv = vec3(SecondUv ? inUv1 : inUv0, 1.0);
    uvAlphaDepth = vec4(dot(uRow, uv), dot(vRow, uv), HasColor ? alpha * inColor.a : alpha, dot(depthPlane, position));
}
