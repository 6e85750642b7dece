#include "effects/pbr_constants.hpp"

#include <algorithm>
#include <cmath>

namespace maquette::detail::pbr {
namespace {

Vector3 GetAbsorption(const PbrMaterial& material) {
    if (!(material.Thickness > 0 && material.AttenuationDistance > 0)) return {};
    // It stays finite, so that where the thickness is 0 nothing is absorbed.
    const auto absorb = [&](float left) {
        return std::min(-std::log2(std::clamp(left, 1e-30F, 1.0F)) / material.AttenuationDistance, 1e30F);
    };
    const Vector3& color = material.AttenuationColor;
    return {absorb(color.X), absorb(color.Y), absorb(color.Z)};
}

}  // namespace

MaterialBlock ToBlock(const PbrMaterial& material) {
    constexpr float endlessIor = 1e7F;
    const float ior = material.Ior == 0 ? endlessIor : std::clamp(material.Ior, 1.0F, endlessIor);
    const bool glossy = material.Shading == ShadingModel::SpecularGlossiness;
    return {.BaseColor = material.BaseColor,
            .Emissive = material.Emissive * material.EmissiveStrength,
            .AlphaCutoff = material.AlphaCutoff,
            .SpecularColor = material.SpecularColor,
            .Specular = material.Specular,
            .SheenColor = material.SheenColor,
            .SheenRoughness = material.SheenRoughness,
            .Absorption = GetAbsorption(material),
            .Thickness = material.Thickness,
            .Metallic = material.Metallic,
            .Roughness = glossy ? 1 - material.Glossiness : material.Roughness,
            .NormalScale = material.NormalScale,
            .OcclusionStrength = material.OcclusionStrength,
            .Ior = ior,
            .IorSpread = (ior - 1) * material.Dispersion / 40,
            .Transmission = material.Transmission,
            .Clearcoat = material.Clearcoat,
            .ClearcoatRoughness = material.ClearcoatRoughness,
            .ClearcoatNormalScale = material.ClearcoatNormalScale,
            .Iridescence = material.Iridescence,
            .FilmIor = std::max(material.IridescenceIor, 1.0F),
            .FilmThickness = {material.IridescenceThicknessMinimum, material.IridescenceThicknessMaximum},
            .AnisotropyDirection = {std::cos(material.AnisotropyRotation), std::sin(material.AnisotropyRotation)},
            .Anisotropy = material.AnisotropyStrength};
}

std::uint64_t GetFeatures(const PbrMaterial& material) {
    std::uint64_t features = 0;
    if (material.AlphaMode == AlphaMode::Mask) features |= AlphaMasked;
    if (material.AlphaMode == AlphaMode::Blend) features |= AlphaBlended;
    if (material.Shading == ShadingModel::Unlit) return features | IsUnlit;

    if (material.Shading == ShadingModel::SpecularGlossiness) features |= IsSpecularGlossiness;
    if (material.Clearcoat > 0) features |= HasClearcoat;
    if (material.SheenColor != Vector3::Zero) features |= HasSheen;
    if (material.Iridescence > 0) features |= HasIridescence;
    if (material.AnisotropyStrength > 0) features |= HasAnisotropy;
    if (material.Transmission > 0) {
        features |= HasTransmission;
        if (material.Thickness > 0) features |= HasVolume;
        if (material.Thickness > 0 && material.Dispersion > 0) features |= HasDispersion;
    }
    return features;
}

bool Reads(std::uint64_t features, PbrMap map) {
    const auto has = [features](std::uint64_t feature) { return (features & feature) != 0; };
    switch (map) {
        case PbrMap::BaseColor: return true;
        case PbrMap::Normal:
        case PbrMap::Occlusion:
        case PbrMap::Emissive: return !has(IsUnlit);
        case PbrMap::MetallicRoughness:
        case PbrMap::Specular:
        case PbrMap::SpecularColor: return !has(IsUnlit | IsSpecularGlossiness);
        case PbrMap::Clearcoat:
        case PbrMap::ClearcoatRoughness:
        case PbrMap::ClearcoatNormal: return has(HasClearcoat);
        case PbrMap::SheenColor:
        case PbrMap::SheenRoughness: return has(HasSheen);
        case PbrMap::Iridescence:
        case PbrMap::IridescenceThickness: return has(HasIridescence);
        case PbrMap::Anisotropy: return has(HasAnisotropy);
        case PbrMap::Transmission: return has(HasTransmission);
        case PbrMap::Thickness: return has(HasVolume);
        case PbrMap::SpecularGlossiness: return has(IsSpecularGlossiness);
    }
    return false;
}

}  // namespace maquette::detail::pbr
