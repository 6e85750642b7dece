#include "maquette/effects/pbr_effect.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "effects/effect_state.hpp"
#include "effects/field_parameters.hpp"
#include "effects/stock_inputs.hpp"
#include "graphics/state_checks.hpp"

namespace maquette {
namespace {

using detail::Access;

constexpr std::uint32_t VertexCode[] = {
#include "pbr.vert.inc"
};
constexpr std::uint32_t FragmentCode[] = {
#include "pbr.frag.inc"
};

/// The uniform block of shaders/pbr/constants.glsl, which also gives the meaning of the feature bits.
struct Constants {
    Matrix World;
    Matrix WorldViewProjection;
    Vector4 Eye;
    Vector4 BaseColor;
    Vector3 Emissive;
    float Exposure;
    float Metallic;
    float Roughness;
    float NormalScale;
    float OcclusionStrength;
    float AlphaCutoff;
    std::uint32_t JointCount;
    float Padding[2];
};

constexpr std::uint32_t MaskedFeature = 1;
constexpr std::uint32_t BlendedFeature = 2;
constexpr int ToneMappingShift = 2;
constexpr int FirstMapShift = 4;

backend::ProgramDescription DescribeProgram() {
    return {.VertexCode = VertexCode,
            .FragmentCode = FragmentCode,
            .Inputs = detail::GetStockInputs(),
            .Textures = std::vector(5, backend::TextureKind::Flat),
            .ConstantsSize = sizeof(Constants)};
}

void CheckAlphaMode(int mode) {
    if (mode < 0 || mode > static_cast<int>(AlphaMode::Blend)) {
        throw ArgumentOutOfRangeException(fmt::format("There is no AlphaMode {}.", mode));
    }
}

void CheckToneMapping(int mode) {
    if (mode < 0 || mode > static_cast<int>(ToneMapping::None)) {
        throw ArgumentOutOfRangeException(fmt::format("There is no ToneMapping {}.", mode));
    }
}

void CheckExposure(float exposure) {
    if (!std::isfinite(exposure) || exposure < 0) {
        throw ArgumentOutOfRangeException(fmt::format("Exposure cannot be {}.", exposure));
    }
}

class PbrState final : public detail::EffectState {
public:
    PbrState(const GraphicsDevice& device, const PbrMaterial& material)
        : EffectState(device, "PbrEffect"), Material(material), program_(GetDevice().GetProgram(DescribeProgram)) {}

    std::shared_ptr<EffectState> Clone() const override { return std::make_shared<PbrState>(*this); }
    detail::EffectTransforms* FindTransforms() override { return &transforms_; }
    bool Blends() const override { return Material.AlphaMode == AlphaMode::Blend; }
    detail::Skinning GetSkinning() const override { return detail::Skinning::WithPalette; }

    PbrMaterial Material;
    std::array<TextureMap, PbrMapCount> Maps;
    ToneMapping Tone = ToneMapping::Neutral;
    float Exposure = 1;

private:
    void Describe(const detail::PassState& /*pass*/, const detail::DrawContext& /*context*/,
                  detail::AppliedPass& applied) const override {
        detail::AppliedPass::Settings& options = applied.Options;
        options.RequiredInputs = detail::PositionInput;
        if (!Palette.empty()) options.RequiredInputs |= detail::SkinInputs;
        options.DoubleSided = Material.DoubleSided;
        options.Features = static_cast<std::uint32_t>(Tone) << ToneMappingShift;
        if (Material.AlphaMode == AlphaMode::Mask) options.Features |= MaskedFeature;
        if (Blends()) {
            options.Features |= BlendedFeature;
            options.Blend = BlendState::AlphaBlend;
            options.KeepsDepthUnwritten = true;
        }
        for (std::size_t slot = 0; slot <= static_cast<std::size_t>(PbrMap::Emissive); ++slot) {
            const TextureMap& map = Maps[slot];
            GetDevice().Textures[slot] = map.Texture;
            if (!map.Texture) continue;
            options.Slots[slot] = {map.Sampler, IsColor(static_cast<PbrMap>(slot))};
            options.Features |= (map.TextureCoordinate == 0 ? 1U : 3U) << (FirstMapShift + 2 * slot);
        }
        applied.SetConstants(Constants{.World = transforms_.World,
                                       .WorldViewProjection = transforms_.GetWorldViewProjection(),
                                       .Eye = transforms_.GetEye(),
                                       .BaseColor = Material.BaseColor,
                                       .Emissive = Material.Emissive,
                                       .Exposure = Exposure,
                                       .Metallic = Material.Metallic,
                                       .Roughness = Material.Roughness,
                                       .NormalScale = Material.NormalScale,
                                       .OcclusionStrength = Material.OcclusionStrength,
                                       .AlphaCutoff = Material.AlphaCutoff,
                                       .JointCount = static_cast<std::uint32_t>(Palette.size())});
        applied.Program = program_;
    }

    detail::ParameterList MakeParameters() override {
        const auto map = [this](PbrMap slot) -> Texture2D& { return Maps[static_cast<std::size_t>(slot)].Texture; };
        detail::FieldParameters list(*this);
        list.Add({"BaseColor", "BaseColor"}, Material.BaseColor);
        list.Add({"Metallic", "Metallic"}, Material.Metallic);
        list.Add({"Roughness", "Roughness"}, Material.Roughness);
        list.Add({"NormalScale"}, Material.NormalScale);
        list.Add({"OcclusionStrength"}, Material.OcclusionStrength);
        list.Add({"Emissive", "Emissive"}, Material.Emissive);
        list.Add({"AlphaMode"}, Material.AlphaMode, CheckAlphaMode);
        list.Add({"AlphaCutoff"}, Material.AlphaCutoff);
        list.Add({"DoubleSided"}, Material.DoubleSided);
        list.Add({"BaseColorMap", "Texture"}, map(PbrMap::BaseColor));
        list.Add({"MetallicRoughnessMap"}, map(PbrMap::MetallicRoughness));
        list.Add({"NormalMap"}, map(PbrMap::Normal));
        list.Add({"OcclusionMap"}, map(PbrMap::Occlusion));
        list.Add({"EmissiveMap"}, map(PbrMap::Emissive));
        list.Add({"ToneMapping"}, Tone, CheckToneMapping);
        list.Add({"Exposure"}, Exposure, CheckExposure);
        return list.Take();
    }

    detail::EffectTransforms transforms_;
    std::shared_ptr<backend::Program> program_;
};

const PbrState& Read(const Effect& effect) { return detail::StateAs<PbrState>(effect); }

PbrState& Change(const Effect& effect) {
    auto& state = detail::StateAs<PbrState>(effect);
    ++state.Revision;
    return state;
}

std::size_t CheckSlot(PbrMap slot) {
    const auto index = static_cast<std::size_t>(slot);
    if (index >= PbrMapCount) throw ArgumentOutOfRangeException(fmt::format("PbrEffect has no map {}.", index));
    return index;
}

}  // namespace

PbrEffect::PbrEffect(const GraphicsDevice& device, const PbrMaterial& material)
    : IEffectBones(std::make_shared<PbrState>(device, material)) {}

PbrEffect::PbrEffect(const Effect& effect) : IEffectBones(Cast(effect, Accepts, "PbrEffect")) {}

bool PbrEffect::Accepts(const Effect& effect) { return dynamic_cast<PbrState*>(&Access::Get(effect)) != nullptr; }

PbrMaterial PbrEffect::GetMaterial() const { return Read(*this).Material; }

void PbrEffect::SetMaterial(const PbrMaterial& material) { Change(*this).Material = material; }

TextureMap PbrEffect::GetMap(PbrMap slot) const { return Read(*this).Maps[CheckSlot(slot)]; }

void PbrEffect::SetMap(PbrMap slot, const TextureMap& map) {
    GetState().CheckOwns(map.Texture);
    if (map.TextureCoordinate != 0 && map.TextureCoordinate != 1) {
        throw ArgumentOutOfRangeException(fmt::format("A map's UV set is 0 or 1, not {}.", map.TextureCoordinate));
    }
    detail::Checked(map.Sampler);
    Change(*this).Maps[CheckSlot(slot)] = map;
}

ToneMapping PbrEffect::GetToneMapping() const { return Read(*this).Tone; }

void PbrEffect::SetToneMapping(ToneMapping mode) {
    CheckToneMapping(static_cast<int>(mode));
    Change(*this).Tone = mode;
}

float PbrEffect::GetExposure() const { return Read(*this).Exposure; }

void PbrEffect::SetExposure(float exposure) {
    CheckExposure(exposure);
    Change(*this).Exposure = exposure;
}

}  // namespace maquette
