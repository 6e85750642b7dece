#pragma once

#include <array>
#include <vector>

#include "effects/effect_state.hpp"
#include "effects/pbr_constants.hpp"
#include "maquette/effects/pbr_effect.hpp"

namespace maquette::detail {

/// What a PbrEffect refers to.
class PbrState final : public EffectState {
public:
    PbrState(const GraphicsDevice& device, const PbrMaterial& material);

    std::shared_ptr<EffectState> Clone() const override { return std::make_shared<PbrState>(*this); }
    EffectTransforms* FindTransforms() override { return &transforms_; }
    /// Without a backdrop, transmission is drawn by blending.
    bool BlendsIn(const TechniqueState& /*technique*/) const override {
        return Material.AlphaMode == AlphaMode::Blend || Refracts();
    }
    bool Refracts() const override { return Material.Transmission > 0 && Material.Shading != ShadingModel::Unlit; }
    bool IsMaterial() const override { return true; }
    PartMaterial GetPartMaterial() const override;
    ShadowShape GetShadowShape() const override;
    Skinning GetSkinning() const override { return Skinning::WithPalette; }
    std::uint32_t GetRequiredInputs() const override;
    std::uint64_t GetPipelineBits() const override;

    /// Each throws ArgumentOutOfRangeException for a value that the effect cannot take.
    static void CheckToneMapping(int mode);
    static void CheckExposure(float exposure);

    PbrMaterial Material;
    std::array<TextureMap, PbrMapCount> Maps;
    maquette::Environment Environment;
    std::vector<Light> Lights;
    ToneMapping Tone = ToneMapping::Neutral;
    float Exposure = 1;

private:
    void Describe(const PassState& pass, const DrawContext& context, AppliedPass& applied) const override;
    ParameterList MakeParameters() override;

    void BindMaps(AppliedPass::Settings& options, pbr::Constants& constants) const;
    void BindLight(const DrawContext& context, AppliedPass& applied, pbr::Constants& constants) const;

    EffectTransforms transforms_;
    std::shared_ptr<backend::Program> program_;
    std::shared_ptr<backend::Program> coreProgram_;
};

}  // namespace maquette::detail
