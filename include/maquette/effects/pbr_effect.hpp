#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "maquette/asset/light_data.hpp"
#include "maquette/asset/material_data.hpp"
#include "maquette/effects/effect.hpp"
#include "maquette/effects/environment.hpp"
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

/// glTF's material with its extensions, under an environment and punctual lights. It lights in linear space, then
/// applies its ToneMapping.
///
/// It needs only positions. Vertex colours multiply the base colour, and vertices without normals are drawn unlit. A
/// blended material draws with BlendState::AlphaBlend and writes no depth, and a double-sided one is not culled,
/// whatever the device's states say; those states are left as they were. Only a Scene refracts and casts shadows: in a
/// direct draw a transmissive material is blended. Applying it replaces the textures in all of the device's slots.
class PbrEffect : public IEffectBones {
public:
    static constexpr std::size_t MaxLights = 32;

    PbrEffect() = default;
    explicit PbrEffect(const GraphicsDevice& device, const PbrMaterial& material = {});
    PbrEffect(const Effect& effect);
    static bool Accepts(const Effect& effect);

    /// A copy: change it and set it again.
    PbrMaterial GetMaterial() const;
    void SetMaterial(const PbrMaterial& material);

    TextureMap GetMap(PbrMap slot) const;
    /// Throws ArgumentException for a texture of another device, or a UV set other than 0 and 1.
    void SetMap(PbrMap slot, const TextureMap& map);

    /// Null, as it starts, is the studio.
    Environment GetEnvironment() const;
    /// Throws ArgumentException for an environment of another device.
    void SetEnvironment(const Environment& environment);

    /// In the world. They cast no shadows, and in a Scene they follow the scene's own, up to MaxLights in all.
    std::vector<Light> GetLights() const;
    /// Throws ArgumentException for more than MaxLights, or a light with a fault.
    void SetLights(std::span<const Light> lights);

    /// It starts as Neutral.
    ToneMapping GetToneMapping() const;
    void SetToneMapping(ToneMapping mode);
    /// Multiplies the light before tone mapping. It starts at 1.
    float GetExposure() const;
    /// Throws ArgumentOutOfRangeException unless it is finite and not negative.
    void SetExposure(float exposure);
};

}  // namespace maquette
