#include "formats/gltf/materials.hpp"

#include <algorithm>

#include "asset/channel_properties.hpp"
#include "formats/gltf/range_repair.hpp"
#include "formats/gltf/textures.hpp"

namespace maquette::formats::gltf {
namespace {

constexpr std::array<std::string_view, PbrMapCount> MapNames{
    "pbrMetallicRoughness.baseColorTexture",
    "pbrMetallicRoughness.metallicRoughnessTexture",
    "normalTexture",
    "occlusionTexture",
    "emissiveTexture",
    "extensions.KHR_materials_specular.specularTexture",
    "extensions.KHR_materials_specular.specularColorTexture",
    "extensions.KHR_materials_clearcoat.clearcoatTexture",
    "extensions.KHR_materials_clearcoat.clearcoatRoughnessTexture",
    "extensions.KHR_materials_clearcoat.clearcoatNormalTexture",
    "extensions.KHR_materials_sheen.sheenColorTexture",
    "extensions.KHR_materials_sheen.sheenRoughnessTexture",
    "extensions.KHR_materials_iridescence.iridescenceTexture",
    "extensions.KHR_materials_iridescence.iridescenceThicknessTexture",
    "extensions.KHR_materials_anisotropy.anisotropyTexture",
    "extensions.KHR_materials_transmission.transmissionTexture",
    "extensions.KHR_materials_volume.thicknessTexture",
    "extensions.KHR_materials_pbrSpecularGlossiness.specularGlossinessTexture",
};

/// The source of each of a material's maps, in PbrMap's order, or null.
using MapSources = std::array<const TextureInfo*, PbrMapCount>;

PbrMaterial ChooseFactors(const Material& source) {
    PbrMaterial pbr = source.Pbr;
    if (!source.SpecularGlossiness) return pbr;
    if (pbr.Shading != ShadingModel::Unlit) pbr.Shading = ShadingModel::SpecularGlossiness;
    pbr.BaseColor = source.SpecularGlossiness->Diffuse;
    pbr.Specular = 1;
    pbr.SpecularColor = source.SpecularGlossiness->Specular;
    pbr.Glossiness = source.SpecularGlossiness->Glossiness;
    return pbr;
}

/// TEXCOORD_0 and TEXCOORD_1 keep their places, and a later set takes a place that no map uses.
UvSources AssignUvSets(LoadContext& context, const MapSources& infos, MaterialData& material, const Place& place) {
    UvSources sources{None, None};
    for (const bool isLater : {false, true}) {
        for (std::size_t i = 0; i < PbrMapCount; ++i) {
            if (infos[i] == nullptr || (infos[i]->TexCoord > 1) != isLater) continue;
            const int set = infos[i]->TexCoord;
            auto* slot = isLater ? std::find(sources.begin(), sources.end(), set) : &Get(sources, set);
            if (slot == sources.end()) slot = std::find(sources.begin(), sources.end(), None);
            if (slot == sources.end()) {
                context.Warn("uv-set-dropped", place.With(GetMapName(*infos[i])),
                             "a material can use two UV sets; this map uses TEXCOORD_{} in place of TEXCOORD_{}",
                             sources[0], set);
                continue;
            }
            *slot = set;
            material.Maps[i].TextureCoordinate = static_cast<int>(slot - sources.begin());
        }
    }
    return {sources[0] == None ? 0 : sources[0], sources[1] == None ? 1 : sources[1]};
}

}  // namespace

PbrMaterial RepairFactors(LoadContext& context, PbrMaterial pbr, const Place& place) {
    RangeRepair repair;
    repair.RepairDistance(pbr.AttenuationDistance);
    const PbrMaterial before = pbr;
    ClampFactors(pbr);
    if (repair.HasChangedAny() || pbr != before)
        context.Warn("material-repaired", place, "a factor is outside its range; it was brought inside");
    return pbr;
}

std::string_view GetMapName(const TextureInfo& info) {
    if (info.IsDiffuse) return "extensions.KHR_materials_pbrSpecularGlossiness.diffuseTexture";
    return MapNames[static_cast<std::size_t>(info.Map)];
}

void ClampFactors(PbrMaterial& pbr) {
    for (auto index = static_cast<int>(ChannelKind::BaseColor); index <= static_cast<int>(ChannelKind::Dispersion);
         ++index) {
        std::array<float, 4> value{};
        ReadProperty(pbr, static_cast<ChannelKind>(index), value);
        WriteProperty(pbr, static_cast<ChannelKind>(index), value);  // It clamps.
    }
}

bool IsDrawn(const TextureInfo& info, const Material& source) {
    const bool isGlossy = source.SpecularGlossiness.has_value();
    if (info.Map == PbrMap::BaseColor) return info.IsDiffuse == isGlossy;
    if (source.Pbr.Shading == ShadingModel::Unlit) return false;
    return !isGlossy ||
           (info.Map != PbrMap::MetallicRoughness && info.Map != PbrMap::Specular && info.Map != PbrMap::SpecularColor);
}

std::vector<UvSources> ReadMaterials(const Reading& reading) {
    const std::vector<MapData> textures = ReadTextures(reading);
    std::vector<UvSources> uvSources;
    reading.Context.Spend(reading.Document.Materials.size(), sizeof(MaterialData), {"materials"});
    reading.Model.Materials.reserve(reading.Document.Materials.size() + 1);
    for (const Material& source : reading.Document.Materials) {
        const Place place = At("materials", uvSources.size());
        MaterialData& material = reading.Model.Materials.emplace_back();
        material.Name = source.Name;
        material.Tags = GetExtras(reading.Document, source.Extras);
        material.Pbr = RepairFactors(reading.Context, ChooseFactors(source), place);
        MapSources infos{};
        for (const TextureInfo& info : source.Maps.Of(reading.Document.TextureInfos)) {
            const MapData& texture =
                reading.Context.Lookup(textures, info.Index, "texture", place.With(GetMapName(info)));
            if (!IsDrawn(info, source)) continue;
            material.GetMap(info.Map) = texture;
            material.GetMap(info.Map).Transform = info.Transform;
            infos[static_cast<std::size_t>(info.Map)] = &info;
        }
        uvSources.push_back(AssignUvSets(reading.Context, infos, material, place));
    }
    return uvSources;
}

}  // namespace maquette::formats::gltf
