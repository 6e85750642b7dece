#version 450

layout(constant_id = 0) const uint Source = 0;

layout(set = 0, binding = 0) uniform Constants { vec4 tint; };
layout(set = 1, binding = 0) uniform sampler2D flatTexture;
layout(set = 1, binding = 1) uniform sampler3D volumeTexture;
layout(set = 1, binding = 2) uniform samplerCube cubeTexture;

layout(location = 0) in vec4 color;
layout(location = 1) in vec3 coordinate;

layout(location = 0) out vec4 result;

void main() {
    result = color * tint;
    if (Source == 1u) result *= texture(flatTexture, coordinate.xy);
    if (Source == 2u) result *= texture(volumeTexture, coordinate);
    if (Source == 3u) result *= texture(cubeTexture, coordinate);
}
