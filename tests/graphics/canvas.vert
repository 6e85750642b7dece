#version 450

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inColor;
layout(location = 2) in vec3 inCoordinate;
layout(location = 3) in vec3 inShift;

layout(location = 0) out vec4 color;
layout(location = 1) out vec3 coordinate;

void main() {
    gl_Position = vec4(inPosition + inShift, 1.0);
    gl_PointSize = 1.0;
    color = inColor;
    coordinate = inCoordinate;
}
