#include "model_terms.hpp"

#include <array>
#include <cstddef>

namespace maquette::command {

std::string_view GetTerm(PrimitiveType type) {
    switch (type) {
        case PrimitiveType::TriangleList: return "TriangleList";
        case PrimitiveType::TriangleStrip: return "TriangleStrip";
        case PrimitiveType::LineList: return "LineList";
        case PrimitiveType::LineStrip: return "LineStrip";
        case PrimitiveType::PointList: break;
    }
    return "PointList";
}

std::string_view GetTerm(ProjectionKind kind) {
    return kind == ProjectionKind::Perspective ? "perspective" : "orthographic";
}

std::string_view GetTerm(LightKind kind) {
    if (kind == LightKind::Directional) return "directional";
    return kind == LightKind::Point ? "point" : "spot";
}

std::string_view GetTerm(AlphaMode mode) {
    if (mode == AlphaMode::Opaque) return "opaque";
    return mode == AlphaMode::Mask ? "mask" : "blend";
}

std::string_view GetTerm(ShadingModel shading) {
    if (shading == ShadingModel::Unlit) return "unlit";
    return shading == ShadingModel::MetallicRoughness ? "metallic-roughness" : "specular-glossiness";
}

std::string_view GetEffectName(const MaterialData& material) {
    if (!material.CustomEffect.empty()) return "EffectMaterial";
    if (!material.Stock) return "PbrEffect";
    switch (material.Stock->Kind) {
        case StockEffectKind::Skinned: return "SkinnedEffect";
        case StockEffectKind::DualTexture: return "DualTextureEffect";
        case StockEffectKind::AlphaTest: return "AlphaTestEffect";
        case StockEffectKind::EnvironmentMap: return "EnvironmentMapEffect";
        case StockEffectKind::Basic: break;
    }
    return "BasicEffect";
}

std::vector<MapUse> ListMaps(const MaterialData& material) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"baseColor", "metallicRoughness", "normal", "occlusion", "emissive", "specular", "specularColor", "clearcoat",
         "clearcoatRoughness", "clearcoatNormal", "sheenColor", "sheenRoughness", "iridescence", "iridescenceThickness",
         "anisotropy", "transmission", "thickness", "specularGlossiness"});
    static_assert(names.size() == PbrMapCount);

    std::vector<MapUse> maps;
    const auto add = [&](std::string_view name, const MapData& map) {
        if (map.Image >= 0) maps.push_back({name, map.Image});
    };
    if (const std::optional<StockMaterial>& stock = material.Stock) {
        add("texture", material.GetMap(PbrMap::BaseColor));
        add(stock->Kind == StockEffectKind::EnvironmentMap ? "environmentMap" : "texture2", stock->SecondMap);
    } else {
        for (std::size_t map = 0; map < PbrMapCount; ++map) add(names[map], material.Maps[map]);
    }
    return maps;
}

}  // namespace maquette::command
