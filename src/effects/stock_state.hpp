#pragma once

#include <array>
#include <optional>

#include "asset/texture_conversion.hpp"
#include "effects/effect_state.hpp"

namespace maquette::detail {

enum class StockKind { Basic, Skinned, AlphaTest, DualTexture, EnvironmentMap };

struct LightValues {
    bool Enabled = false;
    Vector3 Direction = Vector3::Down;
    Vector3 DiffuseColor = Vector3::One;
    Vector3 SpecularColor;
};

/// The properties of all five stock effects, which are one lighting model. Each shows some, and fixes the others.
struct StockValues {
    Vector3 DiffuseColor = Vector3::One;
    float Alpha = 1;
    Vector3 EmissiveColor;
    Vector3 SpecularColor = Vector3::One;
    float SpecularPower = 16;
    bool VertexColorEnabled = false;
    bool TextureEnabled = false;
    Texture2D Texture;
    Texture2D Texture2;

    bool LightingEnabled = false;
    bool PreferPerPixelLighting = false;
    Vector3 AmbientLightColor;
    std::array<LightValues, 3> Lights = {{{.Enabled = true}, {}, {}}};

    bool FogEnabled = false;
    float FogStart = 0;
    float FogEnd = 1;
    Vector3 FogColor;

    int WeightsPerVertex = 4;
    CompareFunction AlphaFunction = CompareFunction::Always;
    int ReferenceAlpha = 0;

    TextureCube EnvironmentMap;
    float EnvironmentMapAmount = 1;
    Vector3 EnvironmentMapSpecular;
    float FresnelFactor = 1;

    // Only a loaded model sets these.
    std::array<std::optional<SamplerState>, 2> Samplers;  ///< Instead of the device's.
    bool DoubleSided = false;
    bool SharesUvs = false;  ///< Whether the second texture is read at the first one's coordinates.
    bool IgnoresTextureAlpha = false;
};

/// What a DirectionalLight refers to.
struct LightState {
    EffectState& Owner;
    LightValues& Values;
};

class StockState final : public EffectState {
public:
    StockState(const GraphicsDevice& device, StockKind kind);
    StockState(const StockState& other);

    std::shared_ptr<EffectState> Clone() const override { return std::make_shared<StockState>(*this); }
    EffectTransforms* FindTransforms() override { return &transforms_; }
    bool BlendsIn(const TechniqueState& /*technique*/) const override {
        return Values.Alpha < 1 || GetTextureAlpha() == TextureAlpha::Graded;
    }
    bool IsMaterial() const override { return true; }
    PartMaterial GetPartMaterial() const override;
    ShadowShape GetShadowShape() const override;
    Skinning GetSkinning() const override {
        return Kind == StockKind::Skinned ? Skinning::Always : Skinning::WithPalette;
    }
    std::uint32_t GetRequiredInputs() const override;
    std::uint64_t GetPipelineBits() const override;

    bool HasLights() const { return Kind != StockKind::AlphaTest && Kind != StockKind::DualTexture; }

    const StockKind Kind;
    StockValues Values;
    std::array<LightState, 3> Lights = {
        {{*this, Values.Lights[0]}, {*this, Values.Lights[1]}, {*this, Values.Lights[2]}}};

private:
    /// How much of its texture is see-through. An AlphaTestEffect has its own use for alpha.
    TextureAlpha GetTextureAlpha() const;
    /// Makes a sorted draw show alpha as opacity.
    void ShowAlpha(AppliedPass::Settings& options) const;
    void Describe(const PassState& pass, const DrawContext& context, AppliedPass& applied) const override;
    ParameterList MakeParameters() override;

    EffectTransforms transforms_;
    std::shared_ptr<backend::Program> program_;
};

std::shared_ptr<backend::Program> GetStockProgram(DeviceState& device, StockKind kind);

/// Null for an effect of another kind.
const StockState* FindStock(const Effect& effect);
const StockValues& ReadStock(const Effect& effect);
/// Counts the change that the caller is about to make.
StockValues& ChangeStock(const Effect& effect);

// Each throws ArgumentOutOfRangeException for a value that the property cannot have.

void CheckWeightsPerVertex(int count);
void CheckAlphaFunction(int function);

}  // namespace maquette::detail
