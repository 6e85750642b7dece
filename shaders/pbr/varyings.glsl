// What the vertex shader hands to the fragment shader. Define VARYING as `out` or `in`.

layout(location = 0) VARYING vec3 toEye;
layout(location = 1) VARYING vec3 worldNormal;
layout(location = 2) VARYING vec4 worldTangent;
layout(location = 3) VARYING vec4 uvs;
layout(location = 4) VARYING vec4 vertexColor;
layout(location = 5) VARYING vec3 worldPosition;
#ifdef CORE
float thicknessScale;  // Only volumes read it.
#else
layout(location = 6) VARYING float thicknessScale;
#endif
layout(location = 7) flat VARYING vec4 instanceTint;  // Linear. Its alpha is 1 unless the material blends.
