// What the stock effects' fragment shaders share. Colours are premultiplied by their alpha throughout.

layout(location = 0) in vec4 tint;  // Everything that multiplies the texture, except light worked out per pixel.
layout(location = 1) in vec4 highlightAndFog;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 direction;  // The normal if LitPerPixel; the reflection and its share if Reflective.
layout(location = 4) in vec3 toEye;      // If LitPerPixel.

layout(set = 1, binding = 0) uniform sampler2D firstTexture;

layout(location = 0) out vec4 target;

// The pixel is dropped only when it is written, since a second texture needs its neighbours until then.
bool isClear = false;

vec4 ReadTintedTexture() {
    if (!Textured) return tint;
    vec4 texel = texture(firstTexture, uvs.xy);
    if (DropsClear) isClear = texel.a < (SolidTexture ? 0.5 : 0.02);
    if (StraightTexture) texel.rgb *= texel.a;
    if (SolidTexture) texel = vec4(DropsClear ? texel.rgb / max(texel.a, 0.5) : texel.rgb, 1.0);
    return tint * texel;
}

vec4 AddFog(vec4 color) {
    return Fogged ? vec4(mix(color.rgb, fogColor * color.a, highlightAndFog.w), color.a) : color;
}

// A scene's backdrop holds light, so there a colour is taken as sRGB and decoded.
void Write(vec4 color) {
    if (DropsClear && isClear) discard;
    vec3 encoded = clamp(color.rgb, 0.0, 1.0);
    vec3 light = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), greaterThan(encoded, vec3(0.04045)));
    target = InBackdrop ? vec4(light, color.a) : color;
}
