#include "formats/gltf/channel_targets.hpp"

#include <algorithm>

#include "asset/channel_properties.hpp"
#include "formats/gltf/materials.hpp"

namespace maquette::formats::gltf {
namespace {

std::optional<ChannelKind> FindChannelKind(std::string_view path) {
    if (path == "translation") return ChannelKind::Translation;
    if (path == "rotation") return ChannelKind::Rotation;
    if (path == "scale") return ChannelKind::Scale;
    if (path == "weights") return ChannelKind::MorphWeights;
    return std::nullopt;
}

std::size_t CountOwners(const Document& document, PointerOwner owner) {
    switch (owner) {
        case PointerOwner::Node: return document.Nodes.size();
        case PointerOwner::Mesh: return document.Meshes.size();
        case PointerOwner::Material: return document.Materials.size();
        case PointerOwner::Light: return document.Lights.size();
        case PointerOwner::Camera: break;
    }
    return document.Cameras.size();
}

bool AffectsMaterial(const Document& document, const Pointer& pointer) {
    const Material& material = Get(document.Materials, pointer.Index);
    const bool isGlossy = pointer.Form == PointerForm::Glossy;
    if (MovesMap(pointer.Kind)) {
        const auto maps = material.Maps.Of(document.TextureInfos);
        return std::any_of(maps.begin(), maps.end(), [&](const TextureInfo& info) {
            return info.Map == pointer.Map && info.IsDiffuse == isGlossy && IsDrawn(info, material);
        });
    }
    const bool isOfItsModel = isGlossy == material.SpecularGlossiness.has_value();
    const bool isLit = material.Pbr.Shading != ShadingModel::Unlit;
    switch (pointer.Kind) {
        case ChannelKind::AlphaCutoff: return true;
        case ChannelKind::BaseColor: return isOfItsModel;
        case ChannelKind::Metallic:
        case ChannelKind::Roughness:
        case ChannelKind::Specular:
        case ChannelKind::SpecularColor:
        case ChannelKind::Glossiness: return isLit && isOfItsModel;
        default: return isLit;
    }
}

bool AffectsLight(const Light& light, ChannelKind kind) {
    if (kind == ChannelKind::LightRange) return light.Kind != LightKind::Directional;
    return kind == ChannelKind::LightColor || kind == ChannelKind::LightIntensity || light.Kind == LightKind::Spot;
}

void AppendRange(const Range& range, std::vector<int>& list) {
    for (std::uint32_t i = 0; i < range.Count; ++i) list.push_back(static_cast<int>(range.First + i));
}

}  // namespace

std::optional<Pointer> ChannelTargets::Resolve(const AnimationChannel& channel, const Place& place) {
    if (channel.Pointer == None || (channel.Node != None && channel.Path != "pointer")) {
        const std::optional<Pointer> pointer = ReadPath(channel, place);
        return pointer && IsInScene(*pointer) ? pointer : std::nullopt;
    }
    const std::string& text = Get(reading_.Document.Pointers, channel.Pointer);
    const std::optional<Pointer> pointer = ReadPointer(text, place);
    if (!pointer || !IsInScene(*pointer)) return std::nullopt;
    if (HasEffect(*pointer)) return pointer;
    reading_.Context.Inform("channel-undrawn", place, "{} has no effect on the picture, so it was left out",
                            Quote(text));
    return std::nullopt;
}

std::span<const int> ChannelTargets::List(const Pointer& pointer) {
    targets_.clear();
    switch (pointer.Owner) {
        case PointerOwner::Node:
            if (pointer.Kind == ChannelKind::MorphWeights) {
                AppendRange(Get(placements_->MeshesOfNode, pointer.Index), targets_);
            } else {
                targets_.push_back(hierarchy_->GetBone(pointer.Index));
            }
            break;
        case PointerOwner::Mesh: return GetWeightedMeshes(pointer.Index);
        case PointerOwner::Material: targets_.push_back(pointer.Index); break;
        case PointerOwner::Light: AppendRange(Get(placements_->Lights, pointer.Index), targets_); break;
        case PointerOwner::Camera: AppendRange(Get(placements_->Cameras, pointer.Index), targets_); break;
    }
    return targets_;
}

std::optional<Pointer> ChannelTargets::ReadPath(const AnimationChannel& channel, const Place& place) const {
    // glTF asks that a channel without a node be ignored. The extension that gives it a target is reported.
    if (channel.Node == None) return std::nullopt;
    reading_.Context.Lookup(reading_.Document.Nodes, channel.Node, "node", place);
    if (const auto kind = FindChannelKind(channel.Path)) return Pointer{PointerOwner::Node, channel.Node, *kind};
    reading_.Context.Warn("channel-dropped", place, "{} is not a path that glTF defines", Quote(channel.Path));
    return std::nullopt;
}

std::optional<Pointer> ChannelTargets::ReadPointer(std::string_view text, const Place& place) const {
    const std::optional<Pointer> pointer = ParsePointer(text);
    if (pointer && static_cast<std::size_t>(pointer->Index) < CountOwners(reading_.Document, pointer->Owner)) {
        return pointer;
    }
    reading_.Context.Warn("channel-dropped", place, "{} {}", Quote(text),
                          pointer ? "points to nothing in the file" : "is not a property that Maquette animates");
    return std::nullopt;
}

bool ChannelTargets::IsInScene(const Pointer& pointer) const {
    switch (pointer.Owner) {
        case PointerOwner::Node: return hierarchy_->GetBone(pointer.Index) != None;
        case PointerOwner::Light: return Get(placements_->Lights, pointer.Index).Count != 0;
        case PointerOwner::Camera: return Get(placements_->Cameras, pointer.Index).Count != 0;
        default: return true;
    }
}

bool ChannelTargets::HasEffect(const Pointer& pointer) {
    const ModelData& model = reading_.Model;
    switch (pointer.Owner) {
        case PointerOwner::Node: return true;
        case PointerOwner::Mesh: return !GetWeightedMeshes(pointer.Index).empty();
        case PointerOwner::Material: return AffectsMaterial(reading_.Document, pointer);
        case PointerOwner::Light:
            return AffectsLight(model.Lights[Get(placements_->Lights, pointer.Index).First].Light, pointer.Kind);
        case PointerOwner::Camera: break;
    }
    const CameraData& camera = model.Cameras[Get(placements_->Cameras, pointer.Index).First];
    return (camera.Kind == ProjectionKind::Orthographic) == (pointer.Form == PointerForm::Orthographic);
}

/// The placements that take their weights from the mesh, since their nodes have none.
const std::vector<int>& ChannelTargets::GetWeightedMeshes(int mesh) {
    if (weightedMeshes_.empty()) {
        weightedMeshes_.resize(reading_.Document.Meshes.size());
        for (const int index : hierarchy_->GetSceneNodes()) {
            const Node& node = Get(reading_.Document.Nodes, index);
            if (node.Mesh == None || node.Weights.Count != 0) continue;
            AppendRange(Get(placements_->MeshesOfNode, index), Get(weightedMeshes_, node.Mesh));
        }
    }
    return Get(weightedMeshes_, mesh);
}

}  // namespace maquette::formats::gltf
