#include "asset/stock_to_pbr.hpp"

#include <algorithm>
#include <cmath>

#include "asset/srgb.hpp"

namespace maquette {
namespace {

/// XNA saturates what it shades with, so a colour ends at 1.
Vector3 ToLinearColor(const Vector3& color) {
    const Vector3 unit = Vector3::Clamp(color, Vector3::Zero, Vector3::One);
    const auto decode = [](float value) { return value == 1 ? 1 : DecodeSrgb(value); };
    return {decode(unit.X), decode(unit.Y), decode(unit.Z)};
}

MapData TakeStockMap(const StockMaterial& stock, const MapData& map, int uvSet) {
    MapData taken = stock.HasSamplers ? map : MapData{.Image = map.Image};
    taken.TextureCoordinate = uvSet;
    taken.Transform = {};
    return taken;
}

void MapHighlight(const StockMaterial& stock, PbrMaterial& pbr) {
    const Vector3 tint = ToLinearColor(stock.SpecularColor);
    const float peak = std::max({tint.X, tint.Y, tint.Z});
    // Walter et al. 2007, section 5.2: an exponent n is a slope of sqrt(2 / (n + 2)). glTF's roughness is its root.
    const float slopeSquared = 2 / (std::max(stock.SpecularPower, 0.0F) + 2);
    // A highlight's centre is the reflectance over 4 times that square. Match it, up to a dielectric's reflectance.
    constexpr float dielectric = 0.04F;
    pbr.Specular = std::min(peak * 4 * slopeSquared / dielectric, 1.0F);
    if (peak == 0) return;
    pbr.SpecularColor = {tint.X / peak, tint.Y / peak, tint.Z / peak};
    pbr.Roughness = std::sqrt(std::sqrt(slopeSquared));
}

void MapReflection(const StockMaterial& stock, NearestPbr& nearest) {
    constexpr float polished = 0.1F;
    PbrMaterial& pbr = nearest.Material.Pbr;
    const float amount = std::clamp(stock.EnvironmentMapAmount, 0.0F, 1.0F);
    pbr.Roughness = std::lerp(1.0F, polished, amount);
    // With a Fresnel factor it reflects at its edges, as paint does. Without, it reflects all over.
    if (stock.FresnelFactor == 0) pbr.Metallic = amount;
    nearest.Losses.emplace_back("it reflects the viewer's surroundings in place of its cube map");
}

void MapAlphaTest(const StockMaterial& stock, NearestPbr& nearest) {
    PbrMaterial& pbr = nearest.Material.Pbr;
    const auto mask = [&](float leastStep) {
        pbr.AlphaMode = AlphaMode::Mask;
        // The effect rounds alpha to the nearest of 256 steps.
        pbr.AlphaCutoff = std::max((leastStep - 0.5F) / 255, 0.0F);
    };
    const auto reference = static_cast<float>(stock.ReferenceAlpha);
    const CompareFunction function = stock.AlphaFunction;
    if (function == CompareFunction::Always) return;
    if (function == CompareFunction::Never) return mask(256);
    if (function == CompareFunction::Greater || (function == CompareFunction::NotEqual && reference == 0)) {
        return mask(reference + 1);
    }
    if (function == CompareFunction::GreaterEqual || (function == CompareFunction::Equal && reference == 255)) {
        return mask(reference);
    }
    nearest.Losses.emplace_back("its alpha test keeps low values, which a mask cannot, so nothing is cut out");
}

}  // namespace

NearestPbr ConvertStockToPbr(const MaterialData& material, const StockSetting& setting) {
    const StockMaterial stock = material.Stock.value_or(StockMaterial{});
    NearestPbr nearest{{.Name = material.Name, .CustomEffect = material.CustomEffect, .Tags = material.Tags}};
    MaterialData& result = nearest.Material;
    PbrMaterial& pbr = result.Pbr;
    const float alpha = std::clamp(stock.Alpha, 0.0F, 1.0F);
    pbr.BaseColor = {ToLinearColor(stock.DiffuseColor), alpha};
    pbr.Metallic = 0;
    pbr.AlphaMode = alpha < 1 ? AlphaMode::Blend : AlphaMode::Opaque;
    pbr.DoubleSided = material.Pbr.DoubleSided;
    if (setting.HasUvs) {
        result.GetMap(PbrMap::BaseColor) = TakeStockMap(stock, material.GetMap(PbrMap::BaseColor), 0);
        // An alpha test has its own use for alpha, and a game's own effect may keep anything there.
        if (stock.Kind != StockEffectKind::AlphaTest && material.CustomEffect.empty() && alpha == 1) {
            if (setting.Alpha == TextureAlpha::Cutout) pbr.AlphaMode = AlphaMode::Mask;
            if (setting.Alpha == TextureAlpha::Graded) pbr.AlphaMode = AlphaMode::Blend;
        }
    } else if (material.GetMap(PbrMap::BaseColor).Image >= 0) {
        nearest.Losses.emplace_back("no part draws its texture, which is left out");
    }

    if (stock.Kind == StockEffectKind::AlphaTest) {
        pbr.Shading = ShadingModel::Unlit;
        MapAlphaTest(stock, nearest);
    } else if (stock.Kind == StockEffectKind::DualTexture) {
        pbr.Specular = 0;
        result.GetMap(PbrMap::Occlusion) = TakeStockMap(stock, stock.SecondMap, setting.HasSecondUvs ? 1 : 0);
        nearest.Losses.emplace_back("it is lit, and its second texture is its occlusion map");
    } else if (stock.Lighting == StockLighting::Unlit || !setting.HasNormals) {
        pbr.Shading = ShadingModel::Unlit;
        pbr.BaseColor = {ToLinearColor(stock.DiffuseColor + stock.EmissiveColor), alpha};
        if (stock.Kind == StockEffectKind::EnvironmentMap) nearest.Losses.emplace_back("its cube map is left out");
    } else {
        pbr.Emissive = ToLinearColor(stock.EmissiveColor);
        // In XNA the texture multiplies the glow too.
        if (pbr.Emissive != Vector3::Zero) result.GetMap(PbrMap::Emissive) = result.GetMap(PbrMap::BaseColor);
        if (stock.Kind == StockEffectKind::EnvironmentMap) {
            MapReflection(stock, nearest);
        } else {
            MapHighlight(stock, pbr);
        }
        if (stock.Lighting == StockLighting::Stored) nearest.Losses.emplace_back("its own lights are left out");
    }
    return nearest;
}

}  // namespace maquette
