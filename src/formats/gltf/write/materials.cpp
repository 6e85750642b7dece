#include "formats/gltf/write/materials.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "asset/channel_properties.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/pointers.hpp"
#include "formats/gltf/write/extras.hpp"
#include "formats/gltf/write/stock_settings.hpp"

namespace maquette::formats::gltf::write {
namespace {

constexpr auto FirstFactor = static_cast<int>(ChannelKind::BaseColor);
constexpr auto LastFactor = static_cast<int>(ChannelKind::Dispersion);

/// Values by their paths, such as "normalTexture/index". In this order the members of each object are together.
using PathValues = std::map<std::string, JsonOutput>;

/// The object that holds the values from `next` on whose paths start with `prefix`. Declares the extensions in it.
JsonOutput Nest(Writing& writing, PathValues::const_iterator& next, PathValues::const_iterator end,
                std::string_view prefix) {
    JsonOutput object = JsonOutput::Object();
    while (next != end && next->first.starts_with(prefix)) {
        const std::string_view path = next->first;
        const std::size_t slash = path.find('/', prefix.size());
        const std::string_view name = path.substr(0, slash).substr(prefix.size());
        if (prefix.ends_with("extensions/")) writing.Use(name);
        object.Set(name, slash == std::string_view::npos ? (next++)->second
                                                         : Nest(writing, next, end, path.substr(0, slash + 1)));
    }
    return object;
}

bool IsGlossy(const MaterialData& material) { return material.Pbr.Shading == ShadingModel::SpecularGlossiness; }

std::string FormatMaterialPointer(const MaterialData& material, int index, ChannelKind kind, PbrMap map) {
    Pointer pointer{PointerOwner::Material, index, kind, PointerForm::Glossy, map};
    if (std::string glossy = FormatPointer(pointer); IsGlossy(material) && !glossy.empty()) return glossy;
    pointer.Form = PointerForm::Plain;
    return FormatPointer(pointer);
}

/// From the material, and not from the document.
std::string GetPropertyPath(const MaterialData& material, ChannelKind kind, PbrMap map) {
    return FormatMaterialPointer(material, 0, kind, map).substr(std::string_view("/materials/0/").size());
}

/// Writes a property of a PbrMaterial or a TextureTransform, unless it is at its default and need not be there.
template <class Owner>
void SetProperty(PathValues& values, const std::string& path, const Owner& owner, ChannelKind kind, bool isNeeded) {
    std::array<float, 4> value{};
    std::array<float, 4> standard{};
    ReadProperty(owner, kind, value);
    ReadProperty(Owner{}, kind, standard);
    if (value == standard && !isNeeded) return;
    const auto count = static_cast<std::size_t>(GetComponentCount(kind));
    if (std::isinf(value[0])) {
        // An endless distance is an absent one, but a pointer still needs the object around it.
        values.try_emplace(path.substr(0, path.rfind('/') + 1) + "thicknessFactor", 0);
    } else {
        values[path] = count == 1 ? JsonOutput(value[0]) : JsonOutput::ArrayOf(std::span(value).first(count));
    }
}

bool IsMapDrawn(ShadingModel shading, PbrMap map) {
    if (shading == ShadingModel::Unlit) return map == PbrMap::BaseColor;
    if (shading == ShadingModel::MetallicRoughness) return map != PbrMap::SpecularGlossiness;
    return map != PbrMap::MetallicRoughness && map != PbrMap::Specular && map != PbrMap::SpecularColor;
}

void SetModes(PathValues& values, const PbrMaterial& pbr) {
    if (pbr.AlphaMode != AlphaMode::Opaque) values["alphaMode"] = pbr.AlphaMode == AlphaMode::Mask ? "MASK" : "BLEND";
    if (pbr.DoubleSided) values["doubleSided"] = true;
    if (pbr.Shading == ShadingModel::MetallicRoughness) return;
    // For viewers without the shading model's extension.
    values["pbrMetallicRoughness/metallicFactor"] = 0;
    if (pbr.Shading == ShadingModel::Unlit) {
        values["extensions/KHR_materials_unlit"] = JsonOutput::Object();
    } else {
        values["pbrMetallicRoughness/baseColorFactor"] = pbr.BaseColor;
    }
}

}  // namespace

MaterialWriter::MaterialWriter(Writing& writing) : writing_(&writing), textures_(writing) {
    const std::vector<StockSetting> settings = FindStockSettings(writing);
    materials_.reserve(writing.Model.Materials.size());
    for (int index = 0; std::cmp_less(index, writing.Model.Materials.size()); ++index) {
        materials_.push_back(Prepare(index, Get(settings, index)));
        Use(index, {0, 1});
    }
}

bool MaterialWriter::ReadsUvSet(int material, int set) const {
    const auto& maps = Get(materials_, material).Maps;
    return std::any_of(maps.begin(), maps.end(),
                       [&](const MapData& map) { return map.Image != None && map.TextureCoordinate == set; });
}

int MaterialWriter::Use(int material, const UvPlaces& places) {
    for (auto [copy, end] = copies_.equal_range(material); copy != end; ++copy) {
        if (Get(written_, copy->second).second == places) return copy->second;
    }
    written_.emplace_back(material, places);
    return copies_.emplace(material, static_cast<int>(written_.size() - 1))->second;
}

std::vector<std::string> MaterialWriter::ListPointers(const ChannelData& channel) const {
    std::vector<std::string> pointers;
    if (Get(writing_->Model.Materials, channel.Target).Stock) return pointers;
    if (!HasEffect(channel.Target, channel.Kind, channel.Map)) return pointers;
    for (auto [copy, end] = copies_.equal_range(channel.Target); copy != end; ++copy) {
        pointers.push_back(
            FormatMaterialPointer(Get(materials_, channel.Target), copy->second, channel.Kind, channel.Map));
    }
    return pointers;
}

void MaterialWriter::AddTo(JsonOutput& document) {
    JsonOutput materials = JsonOutput::Array();
    for (const auto& [index, places] : written_) materials.Add(Describe(index, places));
    document.SetUnlessEmpty("materials", materials);
    textures_.AddTo(document);
}

MaterialData MaterialWriter::Prepare(int index, const StockSetting& setting) const {
    LoadContext& context = writing_->Context;
    const Place place = At("materials", index);
    MaterialData material = Get(writing_->Model.Materials, index);
    if (!material.CustomEffect.empty()) {
        context.Warn("material-approximated", place, "its effect, {}, is left out; its parameters are in its extras",
                     Quote(material.CustomEffect));
    }
    if (material.Stock) {
        NearestPbr nearest = ConvertStockToPbr(material, setting);
        std::string losses;
        for (const std::string_view loss : nearest.Losses) losses += fmt::format("; {}", loss);
        context.Warn("material-approximated", place, "a stock effect became the nearest glTF material{}", losses);
        material = std::move(nearest.Material);
    }
    RemoveUnusedMaps(material);
    RepairFactors(index, material.Pbr);
    return material;
}

void MaterialWriter::RemoveUnusedMaps(MaterialData& material) const {
    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        const auto kind = static_cast<PbrMap>(slot);
        MapData& map = material.Maps[slot];
        if (map.Image == None) continue;
        if (IsMapDrawn(material.Pbr.Shading, kind) && writing_->Embed(map.Image).Index != None) continue;
        map.Image = None;
        // As when it is drawn: the map says where the factor glows, so without the map nothing does.
        if (kind == PbrMap::Emissive) material.Pbr.Emissive = Vector3::Zero;
    }
}

void MaterialWriter::RepairFactors(int index, PbrMaterial& pbr) const {
    const Place place = At("materials", index);
    const PbrMaterial before = pbr;
    ClampFactors(pbr);
    if (pbr != before) writing_->Context.Warn("value-repaired", place, "a factor was brought inside its range");
    pbr.AlphaCutoff = std::max(pbr.AlphaCutoff, 0.0F);

    if (!writing_->IsAnimated(ChannelKind::Emissive, index) &&
        !writing_->IsAnimated(ChannelKind::EmissiveStrength, index)) {
        MoveExcessToStrength(pbr.Emissive, pbr.EmissiveStrength);
    }
    const Vector3 glossy = pbr.Shading == ShadingModel::SpecularGlossiness ? pbr.SpecularColor : Vector3::Zero;
    const Vector3 peak =
        Vector3::Max(Vector3::Max({pbr.BaseColor.X, pbr.BaseColor.Y, pbr.BaseColor.Z}, pbr.Emissive), glossy);
    if (std::max({peak.X, peak.Y, peak.Z}) > 1) {
        writing_->Context.Warn("value-nonstandard", place, "a colour exceeds glTF's limit of 1; it was kept");
    }
}

bool MaterialWriter::HasEffect(int index, ChannelKind kind, PbrMap map) const {
    const MaterialData& material = Get(materials_, index);
    const auto has = [&](PbrMap each) { return material.GetMap(each).Image != None; };
    if (MovesMap(kind)) return has(map);
    if (kind == ChannelKind::BaseColor) return true;
    if (kind == ChannelKind::AlphaCutoff) return material.Pbr.AlphaMode == AlphaMode::Mask;
    if (material.Pbr.Shading == ShadingModel::Unlit) return false;
    switch (kind) {
        case ChannelKind::NormalScale: return has(PbrMap::Normal);
        case ChannelKind::OcclusionStrength: return has(PbrMap::Occlusion);
        case ChannelKind::ClearcoatNormalScale: return has(PbrMap::ClearcoatNormal);
        case ChannelKind::Emissive:
            return has(PbrMap::Emissive) ||
                   Get(writing_->Model.Materials, index).GetMap(PbrMap::Emissive).Image == None;
        case ChannelKind::Metallic:
        case ChannelKind::Roughness:
        case ChannelKind::Specular: return !IsGlossy(material);
        case ChannelKind::Glossiness: return IsGlossy(material);
        default: return true;
    }
}

JsonOutput MaterialWriter::Describe(int index, const UvPlaces& places) {
    const MaterialData& material = Get(materials_, index);
    PathValues values;
    SetModes(values, material.Pbr);
    for (int factor = FirstFactor; factor <= LastFactor; ++factor) {
        const auto kind = static_cast<ChannelKind>(factor);
        if (!HasEffect(index, kind, PbrMap::BaseColor)) continue;
        // Glossiness is always written, since its extension is what chooses the shading model.
        SetProperty(values, GetPropertyPath(material, kind, PbrMap::BaseColor), material.Pbr, kind,
                    kind == ChannelKind::Glossiness || writing_->IsAnimated(kind, index));
    }
    for (std::size_t slot = 0; slot < PbrMapCount; ++slot) {
        const auto kind = static_cast<PbrMap>(slot);
        const MapData& map = material.Maps[slot];
        if (map.Image == None) continue;
        std::string path(GetMapName({.Map = kind, .IsDiffuse = IsGlossy(material) && kind == PbrMap::BaseColor}));
        std::replace(path.begin(), path.end(), '.', '/');
        values[path + "/index"] = textures_.Add(map);
        if (const int set = Get(places, map.TextureCoordinate); set != 0) values[path + "/texCoord"] = set;
        for (const ChannelKind field : {ChannelKind::MapOffset, ChannelKind::MapRotation, ChannelKind::MapScale}) {
            SetProperty(values, GetPropertyPath(material, field, kind), map.Transform, field,
                        writing_->IsAnimated(field, index, kind));
        }
    }

    auto next = values.cbegin();
    JsonOutput object = Nest(*writing_, next, values.cend(), "");
    SetExtras(*writing_, object.SetUnlessEmpty("name", material.Name), material.Tags, At("materials", index));
    return object;
}

}  // namespace maquette::formats::gltf::write
