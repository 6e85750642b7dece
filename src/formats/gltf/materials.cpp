#include "formats/gltf/materials.hpp"

#include <algorithm>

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

std::string_view GetName(const TextureInfo& info) {
    if (info.IsDiffuse) return "extensions.KHR_materials_pbrSpecularGlossiness.diffuseTexture";
    return MapNames[static_cast<std::size_t>(info.Map)];
}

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

/// False for a map that is there for readers without the material's shading model.
bool IsDrawn(const TextureInfo& info, const Material& source) {
    const bool isGlossy = source.SpecularGlossiness.has_value();
    if (info.Map == PbrMap::BaseColor) return info.IsDiffuse == isGlossy;
    if (source.Pbr.Shading == ShadingModel::Unlit) return false;
    return !isGlossy ||
           (info.Map != PbrMap::MetallicRoughness && info.Map != PbrMap::Specular && info.Map != PbrMap::SpecularColor);
}

PbrMaterial RepairFactors(LoadContext& context, PbrMaterial pbr, const Place& place) {
    RangeRepair repair;
    for (float* share : {&pbr.Metallic, &pbr.Roughness, &pbr.OcclusionStrength, &pbr.BaseColor.W, &pbr.Specular,
                         &pbr.Glossiness, &pbr.Clearcoat, &pbr.ClearcoatRoughness, &pbr.SheenRoughness,
                         &pbr.Iridescence, &pbr.AnisotropyStrength, &pbr.Transmission}) {
        repair.Clamp(*share, 0, 1);
    }
    for (Vector3* color : {&pbr.SheenColor, &pbr.AttenuationColor}) {
        for (float* share : {&color->X, &color->Y, &color->Z}) repair.Clamp(*share, 0, 1);
    }
    // A base or emissive colour above 1 is out of range too, but it is how some exporters brighten, and it draws as
    // they meant.
    for (float* amount :
         {&pbr.BaseColor.X, &pbr.BaseColor.Y, &pbr.BaseColor.Z, &pbr.Emissive.X, &pbr.Emissive.Y, &pbr.Emissive.Z,
          &pbr.SpecularColor.X, &pbr.SpecularColor.Y, &pbr.SpecularColor.Z, &pbr.EmissiveStrength,
          &pbr.IridescenceThicknessMinimum, &pbr.IridescenceThicknessMaximum, &pbr.Thickness, &pbr.Dispersion}) {
        repair.Clamp(*amount, 0);
    }
    if (pbr.Ior != 0) repair.Clamp(pbr.Ior, 1);
    repair.Clamp(pbr.IridescenceIor, 1);
    repair.RepairDistance(pbr.AttenuationDistance);
    if (repair.HasChangedAny())
        context.Warn("material-repaired", place, "a factor is outside its range; it was brought inside");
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
                context.Warn("uv-set-dropped", place.With(GetName(*infos[i])),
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

std::vector<UvSources> ReadMaterials(const Reading& reading) {
    const std::vector<MapData> textures = ReadTextures(reading);
    std::vector<UvSources> uvSources;
    reading.Model.Materials.reserve(reading.Document.Materials.size() + 1);
    for (const Material& source : reading.Document.Materials) {
        const Place place = At("materials", uvSources.size());
        MaterialData& material = reading.Model.Materials.emplace_back();
        material.Name = source.Name;
        material.Pbr = RepairFactors(reading.Context, ChooseFactors(source), place);
        MapSources infos{};
        for (const TextureInfo& info : source.Maps.Of(reading.Document.TextureInfos)) {
            const MapData& texture = reading.Context.Lookup(textures, info.Index, "texture", place.With(GetName(info)));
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
