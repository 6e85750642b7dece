#version 450
#extension GL_GOOGLE_include_directive : require

#include "environment/background.glsl"

layout(location = 0) out vec3 direction;

// One triangle that covers the screen, on the far plane.
void main() {
    vec2 corner = vec2(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
    direction = mat3(screenToDirection) * vec3(corner, 1.0);
}
