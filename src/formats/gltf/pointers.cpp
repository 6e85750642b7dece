#include "formats/gltf/pointers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "asset/channel_properties.hpp"
#include "formats/gltf/materials.hpp"

namespace maquette::formats::gltf {
namespace {

struct PointerPath {
    ChannelKind Kind;
    std::string_view Text;
    PointerForm Form = PointerForm::Plain;
};

constexpr PointerPath NodePaths[] = {
    {ChannelKind::Translation, "translation"},
    {ChannelKind::Rotation, "rotation"},
    {ChannelKind::Scale, "scale"},
    {ChannelKind::MorphWeights, "weights"},
    {ChannelKind::Visibility, "extensions/KHR_node_visibility/visible"},
};

constexpr PointerPath MeshPaths[] = {
    {ChannelKind::MorphWeights, "weights"},
};

constexpr PointerPath MaterialPaths[] = {
    {ChannelKind::BaseColor, "pbrMetallicRoughness/baseColorFactor"},
    {ChannelKind::Metallic, "pbrMetallicRoughness/metallicFactor"},
    {ChannelKind::Roughness, "pbrMetallicRoughness/roughnessFactor"},
    {ChannelKind::NormalScale, "normalTexture/scale"},
    {ChannelKind::OcclusionStrength, "occlusionTexture/strength"},
    {ChannelKind::Emissive, "emissiveFactor"},
    {ChannelKind::AlphaCutoff, "alphaCutoff"},
    {ChannelKind::EmissiveStrength, "extensions/KHR_materials_emissive_strength/emissiveStrength"},
    {ChannelKind::Ior, "extensions/KHR_materials_ior/ior"},
    {ChannelKind::Specular, "extensions/KHR_materials_specular/specularFactor"},
    {ChannelKind::SpecularColor, "extensions/KHR_materials_specular/specularColorFactor"},
    {ChannelKind::Clearcoat, "extensions/KHR_materials_clearcoat/clearcoatFactor"},
    {ChannelKind::ClearcoatRoughness, "extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor"},
    {ChannelKind::ClearcoatNormalScale, "extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale"},
    {ChannelKind::SheenColor, "extensions/KHR_materials_sheen/sheenColorFactor"},
    {ChannelKind::SheenRoughness, "extensions/KHR_materials_sheen/sheenRoughnessFactor"},
    {ChannelKind::Iridescence, "extensions/KHR_materials_iridescence/iridescenceFactor"},
    {ChannelKind::IridescenceIor, "extensions/KHR_materials_iridescence/iridescenceIor"},
    {ChannelKind::IridescenceThicknessMinimum, "extensions/KHR_materials_iridescence/iridescenceThicknessMinimum"},
    {ChannelKind::IridescenceThicknessMaximum, "extensions/KHR_materials_iridescence/iridescenceThicknessMaximum"},
    {ChannelKind::AnisotropyStrength, "extensions/KHR_materials_anisotropy/anisotropyStrength"},
    {ChannelKind::AnisotropyRotation, "extensions/KHR_materials_anisotropy/anisotropyRotation"},
    {ChannelKind::Transmission, "extensions/KHR_materials_transmission/transmissionFactor"},
    {ChannelKind::Thickness, "extensions/KHR_materials_volume/thicknessFactor"},
    {ChannelKind::AttenuationColor, "extensions/KHR_materials_volume/attenuationColor"},
    {ChannelKind::AttenuationDistance, "extensions/KHR_materials_volume/attenuationDistance"},
    {ChannelKind::Dispersion, "extensions/KHR_materials_dispersion/dispersion"},
    {ChannelKind::BaseColor, "extensions/KHR_materials_pbrSpecularGlossiness/diffuseFactor", PointerForm::Glossy},
    {ChannelKind::SpecularColor, "extensions/KHR_materials_pbrSpecularGlossiness/specularFactor", PointerForm::Glossy},
    {ChannelKind::Glossiness, "extensions/KHR_materials_pbrSpecularGlossiness/glossinessFactor", PointerForm::Glossy},
};

/// After the path of a map.
constexpr PointerPath MapPaths[] = {
    {ChannelKind::MapOffset, "extensions/KHR_texture_transform/offset"},
    {ChannelKind::MapRotation, "extensions/KHR_texture_transform/rotation"},
    {ChannelKind::MapScale, "extensions/KHR_texture_transform/scale"},
};

constexpr PointerPath LightPaths[] = {
    {ChannelKind::LightColor, "color"},
    {ChannelKind::LightIntensity, "intensity"},
    {ChannelKind::LightRange, "range"},
    {ChannelKind::LightInnerConeAngle, "spot/innerConeAngle"},
    {ChannelKind::LightOuterConeAngle, "spot/outerConeAngle"},
};

constexpr PointerPath CameraPaths[] = {
    {ChannelKind::CameraFieldOfView, "perspective/yfov"},
    {ChannelKind::CameraAspectRatio, "perspective/aspectRatio"},
    {ChannelKind::CameraNearPlane, "perspective/znear"},
    {ChannelKind::CameraFarPlane, "perspective/zfar"},
    {ChannelKind::CameraWidth, "orthographic/xmag", PointerForm::Orthographic},
    {ChannelKind::CameraHeight, "orthographic/ymag", PointerForm::Orthographic},
    {ChannelKind::CameraNearPlane, "orthographic/znear", PointerForm::Orthographic},
    {ChannelKind::CameraFarPlane, "orthographic/zfar", PointerForm::Orthographic},
};

struct OwnerPaths {
    std::string_view Prefix;
    std::span<const PointerPath> Paths;
};

/// In PointerOwner's order.
constexpr std::array<OwnerPaths, 5> PointerOwners{{
    {"/nodes/", NodePaths},
    {"/meshes/", MeshPaths},
    {"/materials/", MaterialPaths},
    {"/extensions/KHR_lights_punctual/lights/", LightPaths},
    {"/cameras/", CameraPaths},
}};

bool TakePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool TakeIndex(std::string_view& text, int& index) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return error == std::errc() && index >= 0;
}

/// With a slash at its end.
std::string GetMapPath(PbrMap map, PointerForm form) {
    std::string path(GetMapName({.Map = map, .IsDiffuse = form == PointerForm::Glossy && map == PbrMap::BaseColor}));
    std::replace(path.begin(), path.end(), '.', '/');
    return path + '/';
}

std::optional<Pointer> ParseMapPath(std::string_view text, Pointer pointer) {
    const auto* path = std::find_if(std::begin(MapPaths), std::end(MapPaths),
                                    [&](const PointerPath& each) { return text.ends_with(each.Text); });
    if (path == std::end(MapPaths)) return std::nullopt;
    text.remove_suffix(path->Text.size());
    pointer.Kind = path->Kind;
    for (const PointerForm form : {PointerForm::Plain, PointerForm::Glossy}) {
        pointer.Form = form;
        for (std::size_t map = 0; map < PbrMapCount; ++map) {
            pointer.Map = static_cast<PbrMap>(map);
            if (text == GetMapPath(pointer.Map, form)) return pointer;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Pointer> ParsePointer(std::string_view text) {
    const auto* owner = std::find_if(PointerOwners.begin(), PointerOwners.end(),
                                     [&](const OwnerPaths& each) { return text.starts_with(each.Prefix); });
    if (owner == PointerOwners.end()) return std::nullopt;
    text.remove_prefix(owner->Prefix.size());
    Pointer pointer{static_cast<PointerOwner>(owner - PointerOwners.begin())};
    if (!TakeIndex(text, pointer.Index) || !TakePrefix(text, "/")) return std::nullopt;
    if (TakePrefix(text, "weights/")) {
        if (!TakeIndex(text, pointer.Weight) || !text.empty()) return std::nullopt;
        text = "weights";
    }
    for (const PointerPath& path : owner->Paths) {
        if (path.Text != text) continue;
        pointer.Kind = path.Kind;
        pointer.Form = path.Form;
        return pointer;
    }
    return pointer.Owner == PointerOwner::Material ? ParseMapPath(text, pointer) : std::nullopt;
}

std::string FormatPointer(const Pointer& pointer) {
    const OwnerPaths& owner = PointerOwners[static_cast<std::size_t>(pointer.Owner)];
    const bool isOfMap = pointer.Owner == PointerOwner::Material && MovesMap(pointer.Kind);
    for (const PointerPath& path : isOfMap ? std::span<const PointerPath>(MapPaths) : owner.Paths) {
        if (path.Kind != pointer.Kind || (!isOfMap && path.Form != pointer.Form)) continue;
        return fmt::format("{}{}/{}{}{}", owner.Prefix, pointer.Index,
                           isOfMap ? GetMapPath(pointer.Map, pointer.Form) : "", path.Text,
                           pointer.Weight < 0 ? "" : fmt::format("/{}", pointer.Weight));
    }
    return {};
}

}  // namespace maquette::formats::gltf
