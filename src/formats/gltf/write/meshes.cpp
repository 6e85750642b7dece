#include "formats/gltf/write/meshes.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "formats/gltf/write/extras.hpp"
#include "formats/gltf/write/primitives.hpp"

namespace maquette::formats::gltf::write {
namespace {

/// With the names of its morph targets, where exporters agree to put them.
TagValue GetMeshExtras(const MeshData& mesh) {
    if (mesh.MorphTargetNames.empty()) return mesh.Tags;
    std::vector<Tag> tags;
    if (mesh.Tags.GetKind() == TagKind::Dictionary) {
        tags.assign(mesh.Tags.GetTags().begin(), mesh.Tags.GetTags().end());
    } else if (!mesh.Tags.IsNull()) {
        tags.push_back({"tag", mesh.Tags});
    }
    tags.push_back({"targetNames", TagValue::FromList({mesh.MorphTargetNames.begin(), mesh.MorphTargetNames.end()})});
    return TagValue::FromTags(std::move(tags));
}

JsonOutput WriteInstances(Writing& writing, const SharedArray<InstanceData>& instances) {
    std::vector<float> translations, rotations, scales;
    for (const InstanceData& instance : instances) {
        const Quaternion rotation = ToUnitRotation(instance.Rotation);
        translations.insert(translations.end(),
                            {instance.Translation.X, instance.Translation.Y, instance.Translation.Z});
        rotations.insert(rotations.end(), {rotation.X, rotation.Y, rotation.Z, rotation.W});
        scales.insert(scales.end(), {instance.Scale.X, instance.Scale.Y, instance.Scale.Z});
    }
    JsonOutput attributes = ObjectWith("TRANSLATION", writing.Binary.AddFloats(std::move(translations), 3));
    attributes.Set("ROTATION", writing.Binary.AddFloats(std::move(rotations), 4));
    attributes.Set("SCALE", writing.Binary.AddFloats(std::move(scales), 3));
    return ObjectWith("attributes", attributes);
}

class MeshWriter {
public:
    MeshWriter(Writing& writing, NodeTree& nodes, MaterialWriter& materials)
        : writing_(&writing), nodes_(&nodes), primitives_(writing, materials) {
        for (const MeshData& mesh : writing.Model.Meshes) {
            const auto [entry, isNew] = commonNames_.try_emplace({mesh.FirstPart, mesh.PartCount}, mesh.Name);
            if (entry->second != mesh.Name) entry->second = {};
        }
    }

    int Add(const MeshData& mesh, int skin, const Place& place) {
        const auto parts = std::span(writing_->Model.Parts).subspan(mesh.FirstPart, mesh.PartCount);
        const auto drawn =
            std::count_if(parts.begin(), parts.end(), [](const PartData& part) { return part.PrimitiveCount != 0; });
        if (drawn == 0 || drawn != std::ssize(parts)) {
            writing_->Context.Inform("empty-left-out", place, "{} no primitives",
                                     drawn == 0 ? "it has" : "some of its parts have");
        }
        if (drawn == 0) return None;

        const int node = ChooseNode(mesh, place);
        const Written& written = Share(mesh, place);
        JsonOutput& members = nodes_->GetMembers(node).Set("mesh", written.Index);
        if (skin != None) members.Set("skin", skin);
        if (mesh.MorphWeights != written.First->MorphWeights) {
            members.Set("weights", JsonOutput::ArrayOf(mesh.MorphWeights));
        }
        if (!mesh.Instances.empty()) {
            JsonOutput& instances = instances_[{mesh.Instances.data(), mesh.Instances.size()}];
            if (instances.IsEmpty()) instances = WriteInstances(*writing_, mesh.Instances);
            nodes_->SetExtension(node, "EXT_mesh_gpu_instancing", instances);
        }
        return node;
    }

    const JsonOutput& GetMeshes() const { return meshes_; }

private:
    struct Written {
        int Index;
        const MeshData* First;  ///< The placement that it was made from.
    };

    static int GetCarrier(const MeshData& mesh) {
        return mesh.Skin != None && mesh.VisibilityBone != None ? mesh.VisibilityBone : mesh.Bone;
    }

    int ChooseNode(const MeshData& mesh, const Place& place) {
        if (mesh.Skin != None && mesh.VisibilityBone == None && !writing_->UsesVisibility()) {
            // Its joints alone place it, and glTF advises that such a node have no parent.
            return nodes_->AddChild(None, mesh.Name);
        }
        if (mesh.VisibilityBone != None && mesh.VisibilityBone != GetCarrier(mesh) && writing_->UsesVisibility()) {
            writing_->Context.Warn("property-dropped", place,
                                   "it is hidden with the bone that it hangs on, not bone {}", mesh.VisibilityBone);
        }
        return nodes_->Attach(GetCarrier(mesh), NodeSlot::Mesh, mesh.Name);
    }

    /// Placements that are named after their bones can share a mesh with no name, which is read back the same.
    std::string_view ChooseName(const MeshData& mesh) const {
        const bool isBonesName = mesh.Name == Get(writing_->Model.Bones, GetCarrier(mesh)).Name;
        return isBonesName ? commonNames_.at({mesh.FirstPart, mesh.PartCount}) : mesh.Name;
    }

    const Written& Share(const MeshData& mesh, const Place& place) {
        const std::string_view name = ChooseName(mesh);
        std::vector<Written>& candidates =
            written_[{mesh.FirstPart, mesh.PartCount, mesh.Skin != None, mesh.MorphWeights.size(), name}];
        for (const Written& each : candidates) {
            if (each.First->Tags == mesh.Tags && each.First->MorphTargetNames == mesh.MorphTargetNames) return each;
        }

        JsonOutput primitives = JsonOutput::Array();
        writing_->Context.Spend(mesh.PartCount, sizeof(PartData), place);
        for (std::uint32_t part = mesh.FirstPart; part < mesh.FirstPart + mesh.PartCount; ++part) {
            if (writing_->Model.Parts[part].PrimitiveCount != 0) primitives.Add(primitives_.Write(part, mesh));
        }
        JsonOutput object = ObjectNamed(name);
        object.Set("primitives", primitives).SetUnlessEmpty("weights", JsonOutput::ArrayOf(mesh.MorphWeights));
        SetExtras(*writing_, object, GetMeshExtras(mesh), place);
        candidates.push_back({meshes_.GetCount(), &mesh});
        meshes_.Add(object);
        return candidates.back();
    }

    Writing* writing_;
    NodeTree* nodes_;
    PrimitiveWriter primitives_;
    JsonOutput meshes_ = JsonOutput::Array();
    /// For each range of parts: the name that all its placements have, or none.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string_view> commonNames_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool, std::size_t, std::string_view>, std::vector<Written>>
        written_;
    std::map<std::pair<const InstanceData*, std::size_t>, JsonOutput> instances_;
};

}  // namespace

std::vector<int> WriteMeshes(Writing& writing, NodeTree& nodes, MaterialWriter& materials, std::span<const int> skins,
                             JsonOutput& document) {
    MeshWriter writer(writing, nodes, materials);
    std::vector<int> placed;
    placed.reserve(writing.Model.Meshes.size());
    for (const MeshData& mesh : writing.Model.Meshes) {
        placed.push_back(
            writer.Add(mesh, mesh.Skin == None ? None : Get(skins, mesh.Skin), At("meshes", placed.size())));
    }
    document.SetUnlessEmpty("meshes", writer.GetMeshes());
    return placed;
}

}  // namespace maquette::formats::gltf::write
