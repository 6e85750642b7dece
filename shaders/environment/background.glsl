// The background's constants. src/effects/environment/background.cpp is the other side.

layout(set = 0, binding = 0, std140) uniform Constants {
    mat4 screenToDirection;
    float brightness;
};
