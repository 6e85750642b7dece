#include "model/stock_builder.hpp"

#include <algorithm>

#include "asset/stock_rules.hpp"
#include "effects/stock_state.hpp"
#include "maquette/effects/effect_lights.hpp"

namespace maquette::detail {
namespace {

StockKind ChooseStockKind(StockEffectKind kind, const MissingElements& missing) {
    switch (kind) {
        case StockEffectKind::Basic: break;
        case StockEffectKind::Skinned: return missing.Weights ? StockKind::Basic : StockKind::Skinned;
        case StockEffectKind::DualTexture: return StockKind::DualTexture;
        case StockEffectKind::AlphaTest: return StockKind::AlphaTest;
        case StockEffectKind::EnvironmentMap: return StockKind::EnvironmentMap;
    }
    return StockKind::Basic;
}

/// Only those that the effect has a property for, since all five read the same values.
void SetStockValues(StockState& effect, const StockMaterial& stock) {
    StockValues& values = effect.Values;
    values.DiffuseColor = stock.DiffuseColor;
    values.Alpha = stock.Alpha;
    values.SpecularColor = stock.SpecularColor;
    values.SpecularPower = stock.SpecularPower;
    values.EnvironmentMapAmount = stock.EnvironmentMapAmount;
    values.EnvironmentMapSpecular = stock.EnvironmentMapSpecular;
    values.FresnelFactor = stock.FresnelFactor;
    if (effect.HasLights()) values.EmissiveColor = stock.EmissiveColor;
    if (effect.Kind == StockKind::Skinned) values.WeightsPerVertex = stock.WeightsPerVertex;
    if (effect.Kind == StockKind::AlphaTest) {
        values.AlphaFunction = stock.AlphaFunction;
        values.ReferenceAlpha = stock.ReferenceAlpha;
    }
}

void SetStockTextures(StockState& effect, const StockMaterial& stock, const MapData& map, TextureBuilder& textures) {
    StockValues& values = effect.Values;
    values.TextureEnabled = map.Image >= 0 || effect.Kind != StockKind::Basic;
    values.Texture = textures.GetFlat(map.Image, TextureRole::Plain);
    if (values.TextureEnabled && !values.Texture) values.Texture = Texture2D(textures.GetSolid(Color::White));
    if (stock.HasSamplers) values.Samplers = {ToSampler(map), ToSampler(stock.SecondMap)};

    // DualTextureEffect doubles its product, so grey changes nothing. A cube's alpha adds a highlight.
    if (effect.Kind == StockKind::DualTexture) {
        values.Texture2 = textures.GetFlat(stock.SecondMap.Image, TextureRole::Plain);
        if (!values.Texture2) values.Texture2 = Texture2D(textures.GetSolid({128, 128, 128}));
    } else if (effect.Kind == StockKind::EnvironmentMap) {
        values.EnvironmentMap = textures.GetCube(stock.SecondMap.Image);
        if (!values.EnvironmentMap) {
            values.EnvironmentMap = TextureCube(textures.GetSolid({128, 128, 128, 0}, TextureShape::Cube));
        }
    }
}

void SetStockLights(const Effect& effect, const StockMaterial& stock, bool defaultLighting) {
    auto& state = StateAs<StockState>(effect);
    StockValues& values = state.Values;
    if (stock.Lighting == StockLighting::Default || (stock.Lighting == StockLighting::Unstated && defaultLighting)) {
        IEffectLights(effect).EnableDefaultLighting();
    } else if (stock.Lighting == StockLighting::Stored) {
        values.LightingEnabled = true;
        values.Lights[0].Enabled = false;
        std::ranges::transform(stock.Lights, values.Lights.begin(), [](const StockLight& light) {
            return LightValues{true, light.Direction, light.DiffuseColor};
        });
    } else if (stock.Lighting == StockLighting::Unlit) {
        values.Lights[0].Enabled = false;
        if (state.Kind != StockKind::Basic) values.AmbientLightColor = Vector3::One;
    }
}

}  // namespace

std::string MissingElements::DescribeLoss(const MaterialData& material) const {
    std::string text;
    const auto add = [&text](const char* loss) { text.append(text.empty() ? "" : "; ").append(loss); };
    if (Uv && material.GetMap(PbrMap::BaseColor).Image >= 0)
        add("a part has no texture coordinates, so it is drawn without its texture");
    if (Color) add("a part has no vertex colours, so they are turned off");
    if (Weights) add("a part has no blend weights, so it has a BasicEffect and not a SkinnedEffect");
    return text;
}

MissingElements FindMissingElements(const StockMaterial& stock, const MaterialData& material,
                                    const VertexData& vertices) {
    using Usage = VertexElementUsage;
    const auto lacks = [&](Usage usage, int index = 0) { return vertices.Find(usage, index) == nullptr; };
    const bool isDual = stock.Kind == StockEffectKind::DualTexture;
    const bool takesLight = !isDual && stock.Kind != StockEffectKind::AlphaTest;
    const bool takesTexture = stock.Kind != StockEffectKind::Basic || material.GetMap(PbrMap::BaseColor).Image >= 0;
    return {
        .Normal = takesLight && lacks(Usage::Normal),
        .Uv = takesTexture && lacks(Usage::TextureCoordinate),
        .SecondUv = isDual && lacks(Usage::TextureCoordinate, 1),
        .Color = DrawsVertexColors(stock) && lacks(Usage::Color),
        .Weights = stock.Kind == StockEffectKind::Skinned && (lacks(Usage::BlendIndices) || lacks(Usage::BlendWeight))};
}

Effect BuildStockEffect(const GraphicsDevice& device, const StockMaterial& stock, const MaterialData& material,
                        const MissingElements& missing, const LoadOptions& options, TextureBuilder& textures) {
    const auto state = std::make_shared<StockState>(device, ChooseStockKind(stock.Kind, missing));
    auto effect = Access::Wrap<Effect>(state);
    SetStockValues(*state, stock);
    SetStockTextures(*state, stock, material.GetMap(PbrMap::BaseColor), textures);

    StockValues& values = state->Values;
    values.VertexColorEnabled = DrawsVertexColors(stock) && !missing.Color;
    values.DoubleSided = material.Pbr.DoubleSided;
    values.SharesUvs = missing.SecondUv;
    // A game's own effect may keep anything in alpha, such as how shiny the surface is.
    values.IgnoresTextureAlpha = !material.CustomEffect.empty();
    if (missing.Uv) values.TextureEnabled = false;
    if (missing.Normal) {
        values.LightingEnabled = false;
    } else if (state->HasLights()) {
        SetStockLights(effect, stock, options.DefaultLighting);
    }
    return effect;
}

SamplerState ToSampler(const MapData& map) {
    return {.Filter = map.Filter, .AddressU = map.AddressU, .AddressV = map.AddressV, .UseMipMaps = map.UseMipMaps};
}

}  // namespace maquette::detail
