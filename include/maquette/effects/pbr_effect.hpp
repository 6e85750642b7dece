#pragma once

#include "maquette/asset/material_data.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "maquette/graphics/sampler_state.hpp"
#include "maquette/graphics/textures.hpp"

namespace maquette {

/// One of a PbrEffect's maps.
struct TextureMap {
    Texture2D Texture;  ///< Null for no map.
    SamplerState Sampler;
    int TextureCoordinate = 0;  ///< The UV set: 0 or 1.
    TextureTransform Transform;
};

/// glTF's metallic-roughness material under a built-in studio light. It lights in linear space, then tone-maps and
/// encodes to sRGB.
///
/// It needs only positions. Vertex colours multiply the base colour, a normal map needs tangents, and vertices without
/// normals are drawn unlit. A blended material draws with BlendState::AlphaBlend and writes no depth, and a
/// double-sided one is not culled, whatever the device's states say; those states are left as they were.
class PbrEffect : public IEffectBones {
public:
    PbrEffect() = default;
    explicit PbrEffect(const GraphicsDevice& device, const PbrMaterial& material = {});
    PbrEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    PbrMaterial GetMaterial() const;
    void SetMaterial(const PbrMaterial& material);

    TextureMap GetMap(PbrMap slot) const;
    /// Throws ArgumentException for a texture of another device, or a UV set other than 0 and 1.
    void SetMap(PbrMap slot, const TextureMap& map);

    ToneMapping GetToneMapping() const;
    void SetToneMapping(ToneMapping mode);
    /// Multiplies the light before tone mapping. It starts at 1.
    float GetExposure() const;
    /// Throws ArgumentOutOfRangeException unless it is finite and not negative.
    void SetExposure(float exposure);
};

}  // namespace maquette
