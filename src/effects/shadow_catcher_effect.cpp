#include "maquette/effects/shadow_catcher_effect.hpp"

#include <fmt/core.h>

#include "effects/effect_state.hpp"
#include "effects/field_parameters.hpp"
#include "effects/stock_inputs.hpp"

namespace maquette {
namespace {

constexpr std::uint32_t CatcherVertexCode[] = {
#include "catcher.vert.inc"
};
constexpr std::uint32_t CatcherFragmentCode[] = {
#include "catcher.frag.inc"
};

/// The uniform block of shaders/shadow/catcher_constants.glsl.
struct CatcherConstants {
    Matrix World;
    Matrix WorldViewProjection;
    float Opacity;
    float Padding[3];
    detail::LightBlock Lights;
};

backend::ProgramDescription DescribeCatcher() {
    return {.VertexCode = CatcherVertexCode,
            .FragmentCode = CatcherFragmentCode,
            .Inputs = detail::GetStockInputs(),
            .Textures = {backend::TextureKind::Flat},
            .ConstantsSize = sizeof(CatcherConstants)};
}

void CheckOpacity(float opacity) {
    if (opacity >= 0 && opacity <= 1) return;
    throw ArgumentOutOfRangeException(fmt::format("Opacity is from 0 to 1, not {}.", opacity));
}

class CatcherState final : public detail::EffectState {
public:
    explicit CatcherState(const GraphicsDevice& device)
        : EffectState(device, "ShadowCatcherEffect"), program_(GetDevice().GetProgram(DescribeCatcher)) {}

    std::shared_ptr<EffectState> Clone() const override { return std::make_shared<CatcherState>(*this); }
    detail::EffectTransforms* FindTransforms() override { return &transforms_; }
    bool BlendsIn(const detail::TechniqueState& /*technique*/) const override { return true; }
    bool CatchesShadows() const override { return true; }
    detail::ShadowShape GetShadowShape() const override { return {.Casts = false}; }

    float Opacity = 0.4F;

private:
    void Describe(const detail::PassState& /*pass*/, const detail::DrawContext& context,
                  detail::AppliedPass& applied) const override {
        applied.Options.RequiredInputs = detail::PositionInput | detail::NormalInput;
        applied.Options.Blend = BlendState::AlphaBlend;
        applied.Options.KeepsDepthUnwritten = true;
        applied.Options.Slots[0].Sampler = SamplerState::PointClamp;
        GetDevice().Textures[0] = context.ShadowAtlas;
        applied.SetConstants(
            CatcherConstants{.World = transforms_.World,
                             .WorldViewProjection = transforms_.GetWorldViewProjection(),
                             .Opacity = Opacity,
                             .Lights = context.Lights != nullptr ? *context.Lights : detail::LightBlock()});
        applied.Program = program_;
    }

    detail::ParameterList MakeParameters() override {
        detail::FieldParameters list(*this);
        list.Add({"Opacity"}, Opacity, CheckOpacity);
        return list.Take();
    }

    detail::EffectTransforms transforms_;
    std::shared_ptr<backend::Program> program_;
};

}  // namespace

ShadowCatcherEffect::ShadowCatcherEffect(const GraphicsDevice& device)
    : IEffectMatrices(std::make_shared<CatcherState>(device)) {}

ShadowCatcherEffect::ShadowCatcherEffect(const Effect& effect)
    : IEffectMatrices(Cast(effect, Accepts, "ShadowCatcherEffect")) {}

bool ShadowCatcherEffect::Accepts(const Effect& effect) {
    return dynamic_cast<CatcherState*>(&detail::Access::Get(effect)) != nullptr;
}

float ShadowCatcherEffect::GetOpacity() const { return detail::StateAs<CatcherState>(*this).Opacity; }

void ShadowCatcherEffect::SetOpacity(float opacity) {
    CheckOpacity(opacity);
    detail::StateAs<CatcherState>(*this).Opacity = opacity;
    ++GetState().Revision;
}

}  // namespace maquette
