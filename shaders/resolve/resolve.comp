#version 450

// Averages the four samples of each pixel into packed RGBA bytes. One group takes one row.

layout(local_size_x = 8) in;

layout(set = 0, binding = 0) uniform sampler2DMS samples;
layout(set = 0, binding = 1, std430) writeonly buffer Pixels { uint pixels[]; };
layout(push_constant) uniform Size { uint width; };

void main() {
    uint y = gl_WorkGroupID.x;
    for (uint x = gl_LocalInvocationID.x; x < width; x += gl_WorkGroupSize.x) {
        ivec2 at = ivec2(x, y);
        vec4 sum = texelFetch(samples, at, 0) + texelFetch(samples, at, 1);
        sum += texelFetch(samples, at, 2) + texelFetch(samples, at, 3);
        pixels[y * width + x] = packUnorm4x8(sum * 0.25);
    }
}
