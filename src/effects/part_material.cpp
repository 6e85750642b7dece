// The built-in effects' colours and maps, in the one form that a custom effect is given.

#include <algorithm>
#include <cmath>

#include "asset/srgb.hpp"
#include "effects/pbr_state.hpp"
#include "effects/stock_state.hpp"

namespace maquette::detail {
namespace {

Vector3 ConvertChannels(const Vector3& color, float (*convert)(float)) {
    return {convert(color.X), convert(color.Y), convert(color.Z)};
}

PartMaterial::Map BorrowMap(const Texture& texture, const std::optional<SamplerState>& sampler) {
    if (!texture) return {};
    return {&texture, sampler ? &*sampler : nullptr};
}

}  // namespace

PartMaterial PbrState::GetPartMaterial() const {
    const Vector3 base(Material.BaseColor.X, Material.BaseColor.Y, Material.BaseColor.Z);
    const bool glossy = Material.Shading == ShadingModel::SpecularGlossiness;
    const float metallic = glossy ? 0 : Material.Metallic;
    const float roughness = glossy ? 1 - Material.Glossiness : Material.Roughness;
    const Vector3 specular = glossy ? Material.SpecularColor : Vector3::Lerp(Vector3(0.04F), base, metallic);
    // The Blinn-Phong exponent of the same width (Walter et al. 2007, section 5.2).
    const float width = std::max(roughness * roughness, 0.03F);
    PartMaterial material{.DiffuseColor = ConvertChannels(base, EncodeSrgb),
                          .EmissiveColor = ConvertChannels(Material.Emissive * Material.EmissiveStrength, EncodeSrgb),
                          .SpecularColor = ConvertChannels(specular, EncodeSrgb),
                          .SpecularPower = std::max(2 / (width * width) - 2, 1.0F),
                          .Alpha = Material.AlphaMode == AlphaMode::Opaque ? 1 : Material.BaseColor.W,
                          .AlphaCutoff = Material.AlphaMode == AlphaMode::Mask ? Material.AlphaCutoff : 0,
                          .BaseColor = Material.BaseColor,
                          .Metallic = metallic,
                          .Roughness = roughness,
                          .DoubleSided = Material.DoubleSided};
    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        if (Maps[slot].Texture) material.Maps[slot] = {&Maps[slot].Texture, &Maps[slot].Sampler};
    }
    return material;
}

PartMaterial StockState::GetPartMaterial() const {
    PartMaterial material{.DiffuseColor = Values.DiffuseColor,
                          .EmissiveColor = Values.EmissiveColor,
                          .SpecularColor = Values.SpecularColor,
                          .SpecularPower = Values.SpecularPower,
                          .Alpha = Values.Alpha,
                          .AlphaCutoff = Kind == StockKind::AlphaTest ? GetShadowShape().Cutoff : 0,
                          .BaseColor = Vector4(ConvertChannels(Values.DiffuseColor, DecodeSrgb), Values.Alpha),
                          .Roughness = std::pow(2 / (std::max(Values.SpecularPower, 0.0F) + 2), 0.25F),
                          .DoubleSided = Values.DoubleSided,
                          .Texture2 = BorrowMap(Values.Texture2, Values.Samplers[1]),
                          .EnvironmentMap = BorrowMap(Values.EnvironmentMap, Values.Samplers[1])};
    if (Values.TextureEnabled) {
        material.Maps[static_cast<std::size_t>(PbrMap::BaseColor)] = BorrowMap(Values.Texture, Values.Samplers[0]);
    }
    return material;
}

}  // namespace maquette::detail
