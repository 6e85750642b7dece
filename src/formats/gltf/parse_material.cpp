#include "formats/gltf/parse_material.hpp"

#include "formats/gltf/json_fields.hpp"
#include "formats/text.hpp"

namespace maquette::formats::gltf {
namespace {

/// Where the members of one material go.
struct MaterialSink {
    PbrMaterial& Pbr;
    std::optional<gltf::SpecularGlossiness>& SpecularGlossiness;
    std::vector<TextureInfo>& Maps;
};

void ReadTransform(JsonValue& json, TextureTransform& transform, int& texCoord) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "offset") return ReadVector(value, transform.Offset);
        if (key == "rotation") return Set(transform.Rotation, value.GetFloat());
        if (key == "scale") return ReadVector(value, transform.Scale);
        if (key == "texCoord") return Set(texCoord, value.GetIndex());
        value.Skip();
    });
}

void ReadMap(JsonValue& json, TextureInfo info, const MaterialSink& material) {
    PbrMaterial& pbr = material.Pbr;
    int transformTexCoord = None;
    const auto readTransform = [&](JsonValue& value) { ReadTransform(value, info.Transform, transformTexCoord); };
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "index") return Set(info.Index, value.GetIndexOrNone());
        if (key == "texCoord") return Set(info.TexCoord, value.GetIndex());
        if (key == "scale" && info.Map == PbrMap::Normal) return Set(pbr.NormalScale, value.GetFloat());
        if (key == "scale" && info.Map == PbrMap::ClearcoatNormal)
            return Set(pbr.ClearcoatNormalScale, value.GetFloat());
        if (key == "strength" && info.Map == PbrMap::Occlusion) return Set(pbr.OcclusionStrength, value.GetFloat());
        if (key == "extensions") return VisitMember(value, "KHR_texture_transform", readTransform);
        value.Skip();
    });
    if (transformTexCoord != None) info.TexCoord = transformTexCoord;
    if (info.Index != None) material.Maps.push_back(info);
}

AlphaMode GetAlphaMode(JsonValue& json) {
    const std::string_view name = json.GetString();
    if (name == "MASK") return AlphaMode::Mask;
    if (name == "BLEND") return AlphaMode::Blend;
    if (name != "OPAQUE") {
        json.GetContext().Warn("material-repaired", {json.GetPath()},
                               "{} is not OPAQUE, MASK or BLEND; the material is opaque", Quote(name));
    }
    return AlphaMode::Opaque;
}

void ReadMetallicRoughness(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "baseColorFactor") return ReadVector(value, material.Pbr.BaseColor);
        if (key == "metallicFactor") return Set(material.Pbr.Metallic, value.GetFloat());
        if (key == "roughnessFactor") return Set(material.Pbr.Roughness, value.GetFloat());
        if (key == "baseColorTexture") return ReadMap(value, {PbrMap::BaseColor}, material);
        if (key == "metallicRoughnessTexture") return ReadMap(value, {PbrMap::MetallicRoughness}, material);
        value.Skip();
    });
}

void ReadSpecularGlossiness(JsonValue& json, const MaterialSink& material) {
    SpecularGlossiness& factors = material.SpecularGlossiness.emplace(SpecularGlossiness{});
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "diffuseFactor") return ReadVector(value, factors.Diffuse);
        if (key == "specularFactor") return ReadVector(value, factors.Specular);
        if (key == "glossinessFactor") return Set(factors.Glossiness, value.GetFloat());
        if (key == "diffuseTexture") return ReadMap(value, {.Map = PbrMap::BaseColor, .IsDiffuse = true}, material);
        if (key == "specularGlossinessTexture") return ReadMap(value, {PbrMap::SpecularGlossiness}, material);
        value.Skip();
    });
}

void ReadAnisotropy(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "anisotropyStrength") return Set(material.Pbr.AnisotropyStrength, value.GetFloat());
        if (key == "anisotropyRotation") return Set(material.Pbr.AnisotropyRotation, value.GetFloat());
        if (key == "anisotropyTexture") return ReadMap(value, {PbrMap::Anisotropy}, material);
        value.Skip();
    });
}

void ReadClearcoat(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "clearcoatFactor") return Set(material.Pbr.Clearcoat, value.GetFloat());
        if (key == "clearcoatRoughnessFactor") return Set(material.Pbr.ClearcoatRoughness, value.GetFloat());
        if (key == "clearcoatTexture") return ReadMap(value, {PbrMap::Clearcoat}, material);
        if (key == "clearcoatRoughnessTexture") return ReadMap(value, {PbrMap::ClearcoatRoughness}, material);
        if (key == "clearcoatNormalTexture") return ReadMap(value, {PbrMap::ClearcoatNormal}, material);
        value.Skip();
    });
}

void ReadIridescence(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "iridescenceFactor") return Set(material.Pbr.Iridescence, value.GetFloat());
        if (key == "iridescenceIor") return Set(material.Pbr.IridescenceIor, value.GetFloat());
        if (key == "iridescenceThicknessMinimum")
            return Set(material.Pbr.IridescenceThicknessMinimum, value.GetFloat());
        if (key == "iridescenceThicknessMaximum")
            return Set(material.Pbr.IridescenceThicknessMaximum, value.GetFloat());
        if (key == "iridescenceTexture") return ReadMap(value, {PbrMap::Iridescence}, material);
        if (key == "iridescenceThicknessTexture") return ReadMap(value, {PbrMap::IridescenceThickness}, material);
        value.Skip();
    });
}

void ReadSheen(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "sheenColorFactor") return ReadVector(value, material.Pbr.SheenColor);
        if (key == "sheenRoughnessFactor") return Set(material.Pbr.SheenRoughness, value.GetFloat());
        if (key == "sheenColorTexture") return ReadMap(value, {PbrMap::SheenColor}, material);
        if (key == "sheenRoughnessTexture") return ReadMap(value, {PbrMap::SheenRoughness}, material);
        value.Skip();
    });
}

void ReadSpecular(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "specularFactor") return Set(material.Pbr.Specular, value.GetFloat());
        if (key == "specularColorFactor") return ReadVector(value, material.Pbr.SpecularColor);
        if (key == "specularTexture") return ReadMap(value, {PbrMap::Specular}, material);
        if (key == "specularColorTexture") return ReadMap(value, {PbrMap::SpecularColor}, material);
        value.Skip();
    });
}

void ReadTransmission(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "transmissionFactor") return Set(material.Pbr.Transmission, value.GetFloat());
        if (key == "transmissionTexture") return ReadMap(value, {PbrMap::Transmission}, material);
        value.Skip();
    });
}

void ReadVolume(JsonValue& json, const MaterialSink& material) {
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "thicknessFactor") return Set(material.Pbr.Thickness, value.GetFloat());
        if (key == "attenuationDistance") return Set(material.Pbr.AttenuationDistance, value.GetFloat());
        if (key == "attenuationColor") return ReadVector(value, material.Pbr.AttenuationColor);
        if (key == "thicknessTexture") return ReadMap(value, {PbrMap::Thickness}, material);
        value.Skip();
    });
}

void ReadOnlyFactor(JsonValue& json, Key key, float& factor) {
    VisitMember(json, key, [&](JsonValue& value) { factor = value.GetFloat(); });
}

void ReadExtensions(JsonValue& json, const MaterialSink& material) {
    PbrMaterial& pbr = material.Pbr;
    VisitMembers(json, [&](Key key, JsonValue& value) {
        if (key == "KHR_materials_anisotropy") return ReadAnisotropy(value, material);
        if (key == "KHR_materials_clearcoat") return ReadClearcoat(value, material);
        if (key == "KHR_materials_iridescence") return ReadIridescence(value, material);
        if (key == "KHR_materials_sheen") return ReadSheen(value, material);
        if (key == "KHR_materials_specular") return ReadSpecular(value, material);
        if (key == "KHR_materials_transmission") return ReadTransmission(value, material);
        if (key == "KHR_materials_volume") return ReadVolume(value, material);
        if (key == "KHR_materials_pbrSpecularGlossiness") return ReadSpecularGlossiness(value, material);
        if (key == "KHR_materials_dispersion") return ReadOnlyFactor(value, "dispersion", pbr.Dispersion);
        if (key == "KHR_materials_emissive_strength")
            return ReadOnlyFactor(value, "emissiveStrength", pbr.EmissiveStrength);
        if (key == "KHR_materials_ior") return ReadOnlyFactor(value, "ior", pbr.Ior);
        if (key == "KHR_materials_unlit") pbr.Shading = ShadingModel::Unlit;
        value.Skip();
    });
}

}  // namespace

void ParseMaterial(JsonValue& json, Material& material, Document& document) {
    const MaterialSink sink{material.Pbr, material.SpecularGlossiness, document.TextureInfos};
    const std::size_t first = sink.Maps.size();
    json.ForEachMember([&](Key key, JsonValue& value) {
        if (key == "name") return Set(material.Name, value.GetText());
        if (key == "pbrMetallicRoughness") return ReadMetallicRoughness(value, sink);
        if (key == "normalTexture") return ReadMap(value, {PbrMap::Normal}, sink);
        if (key == "occlusionTexture") return ReadMap(value, {PbrMap::Occlusion}, sink);
        if (key == "emissiveTexture") return ReadMap(value, {PbrMap::Emissive}, sink);
        if (key == "emissiveFactor") return ReadVector(value, material.Pbr.Emissive);
        if (key == "alphaMode") return Set(material.Pbr.AlphaMode, GetAlphaMode(value));
        if (key == "alphaCutoff") return Set(material.Pbr.AlphaCutoff, value.GetFloat());
        if (key == "doubleSided") return Set(material.Pbr.DoubleSided, value.GetBool());
        if (key == "extensions") return ReadExtensions(value, sink);
        if (key == "extras") return ReadExtras(value, material.Extras, document);
        value.Skip();
    });
    material.Maps = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(sink.Maps.size() - first)};
}

}  // namespace maquette::formats::gltf
