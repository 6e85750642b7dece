#version 450

layout(location = 0) in vec4 color;
layout(location = 1) in vec3 coordinate;

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;
layout(location = 3) out vec4 fourth;

void main() {
    first = color;
    second = color.gbar;
    third = color.barg;
    fourth = color.argb;
}
