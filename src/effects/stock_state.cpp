#include "effects/stock_state.hpp"

#include <fmt/core.h>

#include "effects/field_parameters.hpp"

namespace maquette::detail {
namespace {

const char* GetName(StockKind kind) {
    constexpr std::array names = {"BasicEffect", "SkinnedEffect", "AlphaTestEffect", "DualTextureEffect",
                                  "EnvironmentMapEffect"};
    return names.at(static_cast<std::size_t>(kind));
}

void AddLights(FieldParameters& list, StockValues& values) {
    list.Add({"EmissiveColor", "Emissive"}, values.EmissiveColor);
    list.Add({"AmbientLightColor", "Ambient"}, values.AmbientLightColor);
    for (std::size_t index = 0; index < values.Lights.size(); ++index) {
        LightValues& light = values.Lights[index];
        list.Add({fmt::format("DirLight{}Enabled", index)}, light.Enabled);
        list.Add({fmt::format("DirLight{}Direction", index)}, light.Direction);
        list.Add({fmt::format("DirLight{}DiffuseColor", index)}, light.DiffuseColor);
        list.Add({fmt::format("DirLight{}SpecularColor", index)}, light.SpecularColor);
    }
}

void AddHighlights(FieldParameters& list, StockValues& values) {
    list.Add({"SpecularColor", "Specular"}, values.SpecularColor);
    list.Add({"SpecularPower", "SpecularPower"}, values.SpecularPower);
    list.Add({"PreferPerPixelLighting"}, values.PreferPerPixelLighting);
}

}  // namespace

StockState::StockState(const GraphicsDevice& device, StockKind kind)
    : EffectState(device, GetName(kind)), Kind(kind), program_(GetStockProgram(GetDevice(), kind)) {
    Values.TextureEnabled = kind != StockKind::Basic;
    Values.LightingEnabled = kind != StockKind::Basic && HasLights();
    if (kind == StockKind::AlphaTest) Values.AlphaFunction = CompareFunction::Greater;
}

StockState::StockState(const StockState& other)
    : EffectState(other),
      Kind(other.Kind),
      Values(other.Values),
      transforms_(other.transforms_),
      program_(other.program_) {}

ParameterList StockState::MakeParameters() {
    FieldParameters list(*this);
    list.Add({"DiffuseColor", "Diffuse"}, Values.DiffuseColor);
    list.Add({"Alpha", "Opacity"}, Values.Alpha);
    list.AddBaseColorMap("Texture", Values.Texture);
    list.Add({"FogEnabled"}, Values.FogEnabled);
    list.Add({"FogStart"}, Values.FogStart);
    list.Add({"FogEnd"}, Values.FogEnd);
    list.Add({"FogColor"}, Values.FogColor);
    if (HasLights()) AddLights(list, Values);
    switch (Kind) {
        case StockKind::Basic:
            AddHighlights(list, Values);
            list.Add({"LightingEnabled"}, Values.LightingEnabled);
            list.Add({"TextureEnabled", "HasTexture"}, Values.TextureEnabled);
            list.Add({"VertexColorEnabled"}, Values.VertexColorEnabled);
            break;
        case StockKind::Skinned:
            AddHighlights(list, Values);
            list.Add({"WeightsPerVertex"}, Values.WeightsPerVertex, CheckWeightsPerVertex);
            break;
        case StockKind::AlphaTest:
            list.Add({"VertexColorEnabled"}, Values.VertexColorEnabled);
            list.Add({"AlphaFunction"}, Values.AlphaFunction, CheckAlphaFunction);
            list.Add({"ReferenceAlpha"}, Values.ReferenceAlpha);
            break;
        case StockKind::DualTexture:
            list.Add({"VertexColorEnabled"}, Values.VertexColorEnabled);
            list.Add({"Texture2"}, Values.Texture2);
            break;
        case StockKind::EnvironmentMap:
            list.Add({"EnvironmentMap", "Environment"}, Values.EnvironmentMap);
            list.Add({"EnvironmentMapAmount"}, Values.EnvironmentMapAmount);
            list.Add({"EnvironmentMapSpecular"}, Values.EnvironmentMapSpecular);
            list.Add({"FresnelFactor"}, Values.FresnelFactor);
            break;
    }
    return list.Take();
}

const StockState* FindStock(const Effect& effect) { return dynamic_cast<const StockState*>(&Access::Get(effect)); }

const StockValues& ReadStock(const Effect& effect) { return StateAs<StockState>(effect).Values; }

StockValues& ChangeStock(const Effect& effect) {
    auto& state = StateAs<StockState>(effect);
    ++state.Revision;
    return state.Values;
}

void CheckWeightsPerVertex(int count) {
    if (count != 1 && count != 2 && count != 4) {
        throw ArgumentOutOfRangeException(fmt::format("WeightsPerVertex is 1, 2 or 4, not {}.", count));
    }
}

void CheckAlphaFunction(int function) {
    if (function < 0 || function > static_cast<int>(CompareFunction::NotEqual)) {
        throw ArgumentOutOfRangeException(
            fmt::format("AlphaFunction cannot be {}: that is no CompareFunction.", function));
    }
}

}  // namespace maquette::detail
