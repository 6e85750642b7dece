#pragma once

// XNA's five stock effects. They read texels and write colour unchanged, with Alpha multiplied in, and draw with the
// device's states: its sampler 0, and sampler 1 for a second texture.
//
// DiffuseColor and SpecularColor start white, EmissiveColor black, Alpha at 1, SpecularPower at 16, and switches off.
// A null texture reads as opaque black, and setting one of another device throws ArgumentException. A draw throws
// InvalidOperationException if the vertices lack an element that the settings need.

#include "maquette/effects/effect_lights.hpp"
#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/textures.hpp"

namespace maquette {

/// A colour, with a texture, vertex colours and lighting if they are turned on. It then needs TextureCoordinate,
/// Color and Normal in its vertices.
class BasicEffect : public IEffectLights {
public:
    BasicEffect() = default;
    explicit BasicEffect(const GraphicsDevice& device);
    BasicEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    float GetAlpha() const;
    void SetAlpha(float alpha);
    Vector3 GetEmissiveColor() const;
    void SetEmissiveColor(const Vector3& color);
    Vector3 GetSpecularColor() const;
    void SetSpecularColor(const Vector3& color);
    float GetSpecularPower() const;
    void SetSpecularPower(float power);
    bool GetPreferPerPixelLighting() const;
    void SetPreferPerPixelLighting(bool perPixel);
    bool GetTextureEnabled() const;
    void SetTextureEnabled(bool enabled);
    Texture2D GetTexture() const;
    void SetTexture(const Texture2D& texture);
    bool GetVertexColorEnabled() const;
    void SetVertexColorEnabled(bool enabled);
};

/// A lit, textured skin, with any number of bones. It needs Normal, TextureCoordinate, BlendIndices and BlendWeight.
class SkinnedEffect : public IEffectLights {
public:
    SkinnedEffect() = default;
    explicit SkinnedEffect(const GraphicsDevice& device);
    SkinnedEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    float GetAlpha() const;
    void SetAlpha(float alpha);
    Vector3 GetEmissiveColor() const;
    void SetEmissiveColor(const Vector3& color);
    Vector3 GetSpecularColor() const;
    void SetSpecularColor(const Vector3& color);
    float GetSpecularPower() const;
    void SetSpecularPower(float power);
    bool GetPreferPerPixelLighting() const;
    void SetPreferPerPixelLighting(bool perPixel);
    Texture2D GetTexture() const;
    void SetTexture(const Texture2D& texture);
    /// How many of a vertex's bones count. 4, the default, also takes a second set of four where there is one.
    /// Setting anything but 1, 2 or 4 throws ArgumentOutOfRangeException.
    int GetWeightsPerVertex() const;
    void SetWeightsPerVertex(int count);
};

/// An unlit texture, whose pixels are kept or dropped by their alpha. It needs TextureCoordinate.
class AlphaTestEffect : public IEffectFog {
public:
    AlphaTestEffect() = default;
    explicit AlphaTestEffect(const GraphicsDevice& device);
    AlphaTestEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    float GetAlpha() const;
    void SetAlpha(float alpha);
    Texture2D GetTexture() const;
    void SetTexture(const Texture2D& texture);
    bool GetVertexColorEnabled() const;
    void SetVertexColorEnabled(bool enabled);
    /// A pixel is kept if its alpha, from 0 to 255, compares so with the reference. They start as Greater and 0.
    CompareFunction GetAlphaFunction() const;
    void SetAlphaFunction(CompareFunction function);
    int GetReferenceAlpha() const;
    void SetReferenceAlpha(int alpha);
};

/// Twice the product of two textures, unlit, as for a light map. It needs TextureCoordinate 0 and 1.
class DualTextureEffect : public IEffectFog {
public:
    DualTextureEffect() = default;
    explicit DualTextureEffect(const GraphicsDevice& device);
    DualTextureEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    float GetAlpha() const;
    void SetAlpha(float alpha);
    Texture2D GetTexture() const;
    void SetTexture(const Texture2D& texture);
    Texture2D GetTexture2() const;
    void SetTexture2(const Texture2D& texture);
    bool GetVertexColorEnabled() const;
    void SetVertexColorEnabled(bool enabled);
};

/// A lit texture that reflects a cube map. It needs Normal and TextureCoordinate, and ignores its lights' specular
/// colours.
class EnvironmentMapEffect : public IEffectLights {
public:
    EnvironmentMapEffect() = default;
    explicit EnvironmentMapEffect(const GraphicsDevice& device);
    EnvironmentMapEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    Vector3 GetDiffuseColor() const;
    void SetDiffuseColor(const Vector3& color);
    float GetAlpha() const;
    void SetAlpha(float alpha);
    Vector3 GetEmissiveColor() const;
    void SetEmissiveColor(const Vector3& color);
    Texture2D GetTexture() const;
    void SetTexture(const Texture2D& texture);
    TextureCube GetEnvironmentMap() const;
    void SetEnvironmentMap(const TextureCube& texture);
    /// How much of the lit colour the reflection replaces, from 0 to 1. It starts at 1.
    float GetEnvironmentMapAmount() const;
    void SetEnvironmentMapAmount(float amount);
    /// Multiplies the map's alpha, and is added as a highlight. It starts black.
    Vector3 GetEnvironmentMapSpecular() const;
    void SetEnvironmentMapSpecular(const Vector3& color);
    /// The higher it is, the more the reflection keeps to the silhouette; at 0 it is even. It starts at 1.
    float GetFresnelFactor() const;
    void SetFresnelFactor(float factor);
};

}  // namespace maquette
