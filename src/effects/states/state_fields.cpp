#include "effects/states/state_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "effects/states/split_text.hpp"
#include "formats/text.hpp"

namespace maquette::detail {
namespace {

struct FilterParts {
    FilterPart Min, Mag, Mip;
};

/// By TextureFilter.
constexpr FilterParts PartsOfFilters[] = {
    {FilterPart::Linear, FilterPart::Linear, FilterPart::Linear},
    {FilterPart::Point, FilterPart::Point, FilterPart::Point},
    {FilterPart::Anisotropic, FilterPart::Linear, FilterPart::Linear},
    {FilterPart::Linear, FilterPart::Linear, FilterPart::Point},
    {FilterPart::Point, FilterPart::Point, FilterPart::Linear},
    {FilterPart::Linear, FilterPart::Point, FilterPart::Linear},
    {FilterPart::Linear, FilterPart::Point, FilterPart::Point},
    {FilterPart::Point, FilterPart::Linear, FilterPart::Linear},
    {FilterPart::Point, FilterPart::Linear, FilterPart::Point},
};

void SplitFilter(StateDraft& draft, double filter) {
    const FilterParts& parts =
        PartsOfFilters[std::min(static_cast<std::size_t>(filter), std::size(PartsOfFilters) - 1)];
    draft.Classic.MinFilter = parts.Min;
    draft.Classic.MagFilter = parts.Mag;
    draft.Classic.MipFilter = parts.Mip;
}

double JoinFilter(const StateDraft& draft) {
    const ClassicStates& classic = draft.Classic;
    if (classic.MinFilter == FilterPart::Anisotropic || classic.MagFilter == FilterPart::Anisotropic) {
        return static_cast<int>(TextureFilter::Anisotropic);
    }
    const auto plain = [](FilterPart part) { return std::clamp(part, FilterPart::Point, FilterPart::Linear); };
    const auto* found = std::ranges::find_if(PartsOfFilters, [&](const FilterParts& parts) {
        return parts.Min == plain(classic.MinFilter) && parts.Mag == plain(classic.MagFilter) &&
               parts.Mip == plain(classic.MipFilter);
    });
    return static_cast<double>(found - std::begin(PartsOfFilters));
}

template <class Value>
double ToStateNumber(const Value& value) {
    if constexpr (std::is_same_v<Value, Color>) {
        return Color(int{value.B}, int{value.G}, int{value.R}, int{value.A}).GetPackedValue();
    } else if constexpr (std::is_same_v<Value, std::optional<bool>>) {
        return value.value_or(false) ? 1 : 0;
    } else if constexpr (std::is_same_v<Value, float>) {
        return static_cast<double>(value);
    } else {
        return static_cast<std::uint32_t>(value);
    }
}

template <class Value>
void AssignStateNumber(Value& value, double number) {
    if constexpr (std::is_same_v<Value, Color>) {
        value.SetPackedValue(static_cast<std::uint32_t>(number));
        std::swap(value.R, value.B);
    } else if constexpr (std::is_same_v<Value, std::optional<bool>>) {
        value = number != 0;
    } else if constexpr (std::is_same_v<Value, float>) {
        value = static_cast<float>(number);
    } else {
        value = static_cast<Value>(static_cast<std::uint32_t>(number));
    }
}

/// The part of a draft that has such a member, and its group.
template <class Value>
constexpr auto Locate(Value BlendState::*) {
    return std::pair(&StateDraft::Blend, StateGroup::Blend);
}
template <class Value>
constexpr auto Locate(Value DepthStencilState::*) {
    return std::pair(&StateDraft::DepthStencil, StateGroup::DepthStencil);
}
template <class Value>
constexpr auto Locate(Value RasterizerState::*) {
    return std::pair(&StateDraft::Rasterizer, StateGroup::Rasterizer);
}
template <class Value>
constexpr auto Locate(Value SamplerState::*) {
    return std::pair(&StateDraft::Sampler, StateGroup::Sampler);
}
template <class Value>
constexpr auto Locate(Value ClassicStates::*) {
    return std::pair(&StateDraft::Classic, std::is_same_v<Value, FilterPart> ? StateGroup::Sampler : StateGroup::Blend);
}

template <auto Pointer>
constexpr StateField Member(StateKind kind, std::string_view name, std::string_view classicName = {},
                            std::string_view otherName = {}) {
    const auto get = [](const StateDraft& draft) { return ToStateNumber(draft.*Locate(Pointer).first.*Pointer); };
    const auto set = [](StateDraft& draft, double to) { AssignStateNumber(draft.*Locate(Pointer).first.*Pointer, to); };
    return {Locate(Pointer).second, kind, get, set, name, classicName, otherName};
}

constexpr StateField AllFields[] = {
    Member<&BlendState::ColorSourceBlend>(StateKind::Blend, "ColorSourceBlend", "SrcBlend"),
    Member<&BlendState::ColorDestinationBlend>(StateKind::Blend, "ColorDestinationBlend", "DestBlend"),
    Member<&BlendState::ColorBlendFunction>(StateKind::BlendFunction, "ColorBlendFunction", "BlendOp"),
    Member<&BlendState::AlphaSourceBlend>(StateKind::Blend, "AlphaSourceBlend", "SrcBlendAlpha"),
    Member<&BlendState::AlphaDestinationBlend>(StateKind::Blend, "AlphaDestinationBlend", "DestBlendAlpha"),
    Member<&BlendState::AlphaBlendFunction>(StateKind::BlendFunction, "AlphaBlendFunction", "BlendOpAlpha"),
    Member<&BlendState::ColorWriteChannels>(StateKind::Channels, "ColorWriteChannels", "ColorWriteEnable"),
    Member<&BlendState::ColorWriteChannels1>(StateKind::Channels, "ColorWriteChannels1", "ColorWriteEnable1"),
    Member<&BlendState::ColorWriteChannels2>(StateKind::Channels, "ColorWriteChannels2", "ColorWriteEnable2"),
    Member<&BlendState::ColorWriteChannels3>(StateKind::Channels, "ColorWriteChannels3", "ColorWriteEnable3"),
    Member<&BlendState::BlendFactor>(StateKind::Color, "BlendFactor"),
    Member<&BlendState::MultiSampleMask>(StateKind::Bits, "MultiSampleMask"),
    Member<&ClassicStates::AlphaBlendEnable>(StateKind::Bool, "AlphaBlendEnable"),
    Member<&ClassicStates::SeparateAlphaBlendEnable>(StateKind::Bool, "SeparateAlphaBlendEnable"),

    Member<&DepthStencilState::DepthBufferEnable>(StateKind::Bool, "DepthBufferEnable", "ZEnable"),
    Member<&DepthStencilState::DepthBufferWriteEnable>(StateKind::Bool, "DepthBufferWriteEnable", "ZWriteEnable"),
    Member<&DepthStencilState::DepthBufferFunction>(StateKind::Compare, "DepthBufferFunction", "ZFunc"),
    Member<&DepthStencilState::StencilEnable>(StateKind::Bool, "StencilEnable"),
    Member<&DepthStencilState::StencilFunction>(StateKind::Compare, "StencilFunction", "StencilFunc"),
    Member<&DepthStencilState::StencilPass>(StateKind::Stencil, "StencilPass"),
    Member<&DepthStencilState::StencilFail>(StateKind::Stencil, "StencilFail"),
    Member<&DepthStencilState::StencilDepthBufferFail>(StateKind::Stencil, "StencilDepthBufferFail", "StencilZFail"),
    Member<&DepthStencilState::TwoSidedStencilMode>(StateKind::Bool, "TwoSidedStencilMode"),
    Member<&DepthStencilState::CounterClockwiseStencilFunction>(StateKind::Compare, "CounterClockwiseStencilFunction",
                                                                "CCW_StencilFunc"),
    Member<&DepthStencilState::CounterClockwiseStencilPass>(StateKind::Stencil, "CounterClockwiseStencilPass",
                                                            "CCW_StencilPass"),
    Member<&DepthStencilState::CounterClockwiseStencilFail>(StateKind::Stencil, "CounterClockwiseStencilFail",
                                                            "CCW_StencilFail"),
    Member<&DepthStencilState::CounterClockwiseStencilDepthBufferFail>(
        StateKind::Stencil, "CounterClockwiseStencilDepthBufferFail", "CCW_StencilZFail"),
    Member<&DepthStencilState::ReferenceStencil>(StateKind::Bits, "ReferenceStencil", "StencilRef"),
    Member<&DepthStencilState::StencilMask>(StateKind::Bits, "StencilMask"),
    Member<&DepthStencilState::StencilWriteMask>(StateKind::Bits, "StencilWriteMask"),

    Member<&RasterizerState::CullMode>(StateKind::Cull, "CullMode"),
    Member<&RasterizerState::FillMode>(StateKind::Fill, "FillMode"),
    Member<&RasterizerState::DepthBias>(StateKind::Number, "DepthBias"),
    Member<&RasterizerState::SlopeScaleDepthBias>(StateKind::Number, "SlopeScaleDepthBias"),
    Member<&RasterizerState::MultiSampleAntiAlias>(StateKind::Bool, "MultiSampleAntiAlias"),
    Member<&RasterizerState::ScissorTestEnable>(StateKind::Bool, "ScissorTestEnable"),

    Member<&SamplerState::AddressU>(StateKind::Address, "AddressU"),
    Member<&SamplerState::AddressV>(StateKind::Address, "AddressV"),
    Member<&SamplerState::AddressW>(StateKind::Address, "AddressW"),
    Member<&SamplerState::MaxAnisotropy>(StateKind::Count, "MaxAnisotropy"),
    Member<&SamplerState::MaxMipLevel>(StateKind::Count, "MaxMipLevel", "MinLOD"),
    Member<&SamplerState::MipMapLevelOfDetailBias>(StateKind::Number, "MipMapLevelOfDetailBias", "MipMapLodBias",
                                                   "MipLodBias"),
    Member<&ClassicStates::MinFilter>(StateKind::FilterPart, "MinFilter"),
    Member<&ClassicStates::MagFilter>(StateKind::FilterPart, "MagFilter"),
    Member<&ClassicStates::MipFilter>(StateKind::FilterPart, "MipFilter"),
    {StateGroup::Sampler, StateKind::Filter, JoinFilter, SplitFilter, "Filter"},
};

/// Without the digits that some end in, as Wrap0 and ColorArg1 do.
constexpr std::string_view RetiredStates =
    "AlphaFunc AlphaRef AlphaTestEnable Ambient AmbientMaterialSource AntialiasedLineEnable Clipping ClipPlaneEnable "
    "ColorVertex DebugMonitorToken DiffuseMaterialSource DitherEnable EmissiveMaterialSource FogColor FogDensity "
    "FogEnable FogEnd FogStart FogTableMode FogVertexMode FVF IndexedVertexBlendEnable LastPixel Lighting LocalViewer "
    "NormalDegree NormalizeNormals NPatchMode PatchEdgeStyle PatchSegments PointScale_A PointScale_B PointScale_C "
    "PointScaleEnable PointSize PointSize_Max PointSize_Min PointSpriteEnable PositionDegree RangeFogEnable ShadeMode "
    "SpecularEnable SpecularMaterialSource SRGBWriteEnable TextureFactor TweenFactor VertexBlend Wrap ZBias "
    "AdaptiveTess_X AdaptiveTess_Y AdaptiveTess_Z AdaptiveTess_W EnableAdaptiveTessellation MinTessellationLevel "
    "MaxTessellationLevel LightAmbient LightAttenuation LightDiffuse LightDirection LightEnable LightFalloff LightPhi "
    "LightPosition LightRange LightSpecular LightTheta LightType MaterialAmbient MaterialDiffuse MaterialEmissive "
    "MaterialPower MaterialSpecular ProjectionTransform TextureTransform ViewTransform WorldTransform AlphaArg "
    "AlphaOp BumpEnvLOffset BumpEnvLScale BumpEnvMat ColorArg ColorOp Constant ResultArg TexCoordIndex "
    "TextureTransformFlags PixelShaderConstant PixelShaderConstantB PixelShaderConstantF PixelShaderConstantI "
    "VertexShaderConstant VertexShaderConstantB VertexShaderConstantF VertexShaderConstantI BorderColor "
    "ComparisonFunc DMapOffset ElementIndex MaxLOD Sampler SRGBTexture Texture "
    "AlphaToCoverageEnable DepthBiasClamp DepthClipEnable";

struct StatePreset {
    StateGroup Group;
    std::string_view Name;
    RenderStates States;
};

constexpr StatePreset AllPresets[] = {
    {StateGroup::Blend, "Opaque", {.Blend = BlendState::Opaque}},
    {StateGroup::Blend, "AlphaBlend", {.Blend = BlendState::AlphaBlend}},
    {StateGroup::Blend, "Additive", {.Blend = BlendState::Additive}},
    {StateGroup::Blend, "NonPremultiplied", {.Blend = BlendState::NonPremultiplied}},
    {StateGroup::DepthStencil, "Default", {.DepthStencil = DepthStencilState::Default}},
    {StateGroup::DepthStencil, "DepthRead", {.DepthStencil = DepthStencilState::DepthRead}},
    {StateGroup::DepthStencil, "None", {.DepthStencil = DepthStencilState::None}},
    {StateGroup::Rasterizer, "CullNone", {.Rasterizer = RasterizerState::CullNone}},
    {StateGroup::Rasterizer, "CullClockwise", {.Rasterizer = RasterizerState::CullClockwise}},
    {StateGroup::Rasterizer, "CullCounterClockwise", {.Rasterizer = RasterizerState::CullCounterClockwise}},
};

}  // namespace

StateDraft::StateDraft(const RenderStates& states, const SamplerState& sampler)
    : Blend(states.Blend), DepthStencil(states.DepthStencil), Rasterizer(states.Rasterizer), Sampler(sampler) {
    SplitFilter(*this, static_cast<int>(sampler.Filter));
    if (!sampler.UseMipMaps) Classic.MipFilter = FilterPart::None;
}

RenderStates StateDraft::GetStates() const {
    RenderStates states{Blend, DepthStencil, Rasterizer};
    if (Classic.AlphaBlendEnable) return states;
    BlendState& blend = states.Blend;
    blend.ColorSourceBlend = blend.AlphaSourceBlend = maquette::Blend::One;
    blend.ColorDestinationBlend = blend.AlphaDestinationBlend = maquette::Blend::Zero;
    blend.ColorBlendFunction = blend.AlphaBlendFunction = BlendFunction::Add;
    return states;
}

SamplerState StateDraft::GetSampler() const {
    SamplerState sampler = Sampler;
    AssignStateNumber(sampler.Filter, JoinFilter(*this));
    sampler.UseMipMaps = Classic.MipFilter != FilterPart::None;
    return sampler;
}

std::span<const StateField> GetStateFields() { return AllFields; }

const StateField* FindStateField(std::string_view name) {
    if (IsSameStateWord(name, "")) return nullptr;
    for (const StateField& field : AllFields) {
        for (const std::string_view known : {field.Name, field.ClassicName, field.OtherName}) {
            if (IsSameStateWord(name, known)) return &field;
        }
    }
    return nullptr;
}

bool IsRetiredState(std::string_view name) {
    static const std::vector<std::string_view> retired = SplitAndTrim(RetiredStates, " ");
    const std::string_view stem = formats::TrimEnd(name, "0123456789");
    return std::ranges::any_of(retired, [stem](std::string_view known) { return IsSameStateWord(stem, known); });
}

bool SetStatePreset(StateGroup group, std::string_view name, StateDraft& draft) {
    for (const StatePreset& preset : AllPresets) {
        if (preset.Group != group || !IsSameStateWord(name, preset.Name)) continue;
        if (group == StateGroup::Blend) draft.Blend = preset.States.Blend;
        if (group == StateGroup::DepthStencil) draft.DepthStencil = preset.States.DepthStencil;
        if (group == StateGroup::Rasterizer) draft.Rasterizer = preset.States.Rasterizer;
        return true;
    }
    return false;
}

std::string ListStatePresets(StateGroup group) {
    std::string list;
    for (const StatePreset& preset : AllPresets) {
        if (preset.Group == group) list += fmt::format("{}{}", list.empty() ? "" : ", ", preset.Name);
    }
    return list;
}

}  // namespace maquette::detail
