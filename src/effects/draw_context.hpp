#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "maquette/animation/affine_matrix.hpp"
#include "maquette/asset/light_data.hpp"
#include "maquette/asset/material_data.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "maquette/graphics/sampler_state.hpp"
#include "maquette/graphics/textures.hpp"

namespace maquette {
class Environment;
class RenderParameters;
}  // namespace maquette

namespace maquette::detail {

/// The punctual lights of a draw, in the world: the LightBlock of shaders/common/lights.glsl.
struct LightBlock {
    static constexpr std::size_t MaxLights = 32;
    static constexpr std::size_t MaxShadows = 9;

    struct Entry {
        Vector3 Position;
        float InverseRange;  ///< 0 without a range.
        Vector3 Direction;   ///< Of unit length.
        float ConeScale;
        Vector3 Intensity;
        float ConeOffset;
        std::int32_t IsDirectional;
        std::int32_t Shadow;  ///< An index into Shadows, or -1.
        std::int32_t Padding[2];
    };
    struct ShadowMap {
        /// To the atlas: after dividing by W, X and Y are texture coordinates. Z, not divided, is the stored depth.
        Matrix FromWorld;
        Vector4 Tile;      ///< The least and the greatest texture coordinates that belong to it.
        float TexelSize;   ///< In the world, at a W of 1.
        float DepthScale;  ///< The stored depth of one unit of the world.
        float Padding[2];
    };

    /// Ignores a light for which there is no room.
    void Add(const Light& light, int shadow = -1);

    std::uint32_t Count = 0;
    std::uint32_t Padding[3] = {};
    std::array<Entry, MaxLights> Lights{};
    std::array<ShadowMap, MaxShadows> Shadows{};
};

/// A part's material, for an effect that has replaced the built-in one. It borrows from that one. The defaults suit a
/// part that never had any.
struct PartMaterial {
    struct Map {
        const maquette::Texture* Texture = nullptr;  ///< Null if there is no such map, and never a null handle.
        const SamplerState* Sampler = nullptr;       ///< Null if the material leaves it to the device.
    };

    // These colours are sRGB, like the texels that a custom effect reads and the colours that it writes.
    Vector3 DiffuseColor = Vector3::One;
    Vector3 EmissiveColor;
    Vector3 SpecularColor;
    float SpecularPower = 16;
    float Alpha = 1;
    float AlphaCutoff = 0;  ///< 0 unless it is cut out by alpha.
    /// The diffuse colour as linear light, with alpha.
    Vector4 BaseColor{1, 1, 1, 1};
    float Metallic = 0;
    float Roughness = 1;
    bool DoubleSided = false;
    /// By PbrMap. A stock effect's texture is the base colour's.
    std::array<Map, PbrMapCount> Maps;
    Map Texture2;
    Map EnvironmentMap;
};

/// What a scene or a model adds to an effect's own values for one pass. It is borrowed only during Apply.
struct DrawContext {
    /// The effect's own lights are added to these.
    const LightBlock* Lights = nullptr;
    /// Depths as SurfaceFormat::Single, for SamplerState::PointClamp. Null if no light casts shadows.
    Texture2D ShadowAtlas;
    /// What lies behind, over exactly the viewport: linear light before exposure, premultiplied by an alpha that is
    /// below 1 where the target is transparent, with mip maps. Null where an effect must do without refraction.
    Texture2D Backdrop;
    /// Instead of the effect's own.
    const maquette::Environment* Environment = nullptr;
    std::optional<ToneMapping> Tone;
    float Exposure = 1;  ///< Multiplies the effect's own.
    /// Whether the backdrop is being drawn, as ToneMapping::Linear and with no exposure at all.
    bool IsBackdrop = false;
    /// Whether the parts come in an order fit for blending, so that a stock effect may blend without being asked to.
    bool IsSorted = false;

    // The rest is for passes whose instances are not InstanceSource::Records. What is null or empty leaves the effect
    // its own value. None of it may outlast the applied pass in the effect.

    const Matrix* World = nullptr;
    const Matrix* View = nullptr;
    const Matrix* Projection = nullptr;
    /// For InstanceTransforms: at most PassNeeds::InstanceSlots.
    std::span<const Matrix> Instances;
    /// For Bones: at most PassNeeds::BoneSlots.
    std::span<const AffineMatrix> Bones;
    std::optional<int> VertexCount;
    std::optional<float> Time;  ///< A scene's clock, in seconds.
    const PartMaterial* Material = nullptr;
    std::optional<Vector4> Tint;  ///< Of all the draw's instances.
    /// They win over all else.
    const RenderParameters* Parameters = nullptr;
};

/// What of a part blocks light: where alpha, times the map's and the vertex colour's, is at least the cutoff.
struct ShadowShape {
    bool Casts = true;
    float Alpha = 1;
    float Cutoff = 0;
    Texture2D Map;
    std::optional<SamplerState> Sampler;  ///< Else the device's for slot 0.
    int TextureCoordinate = 0;
    TextureTransform Transform;
    bool Fades = false;  ///< Whether an instance casts none while its tint's alpha is below a half.
};

}  // namespace maquette::detail
