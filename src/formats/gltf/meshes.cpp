#include "formats/gltf/meshes.hpp"

#include <algorithm>

#include "core/huge_pages.hpp"
#include "formats/gltf/influences.hpp"
#include "formats/gltf/instances.hpp"
#include "formats/gltf/parts.hpp"

namespace maquette::formats::gltf {
namespace {

/// What all placements of one of the file's meshes share.
struct SharedMesh {
    bool IsRead = false;
    std::uint32_t JointCount = 0;  ///< Of the smallest skin that it is placed with, or 0.
    std::uint32_t TargetCount = 0;
    Range Parts;
    std::uint32_t SkinnedParts = 0;  ///< They come first.
    std::span<const TagValue> TargetNames;
};

/// Exporters agree on `extras.targetNames`, which most put on the mesh.
std::span<const TagValue> FindTargetNames(const Document& document, const Mesh& mesh) {
    const auto find = [&](int extras) {
        const TagValue* names = extras == None ? nullptr : Get(document.Extras, extras).Find("targetNames");
        return names != nullptr && names->GetKind() == TagKind::List ? names->GetList() : std::span<const TagValue>();
    };
    std::span<const TagValue> names = find(mesh.Extras);
    for (const Primitive& primitive : mesh.Primitives.Of(document.Primitives)) {
        if (names.empty()) names = find(primitive.Extras);
    }
    return names;
}

class MeshReader {
public:
    MeshReader(const Reading& reading, const Hierarchy& hierarchy, const std::vector<UvSources>& uvSources)
        : reading_(reading),
          hierarchy_(hierarchy),
          parts_(reading, uvSources),
          instances_(reading),
          meshes_(reading.Document.Meshes.size()) {}

    std::vector<Range> ReadScene() {
        const Document& document = reading_.Document;
        std::size_t placements = 0;
        for (const int index : hierarchy_.GetSceneNodes()) {
            const Node& node = Get(document.Nodes, index);
            if (node.Mesh == None) continue;
            ++placements;
            std::uint32_t& least = Get(meshes_, node.Mesh).JointCount;
            if (const std::uint32_t count = CountJoints(node); count != 0 && (least == 0 || count < least))
                least = count;
        }
        ReserveBulk(reading_.Model.Meshes, placements);

        std::vector<Range> meshesOfNode(document.Nodes.size());
        for (const int index : hierarchy_.GetSceneNodes()) {
            const Node& node = Get(document.Nodes, index);
            if (node.Mesh == None) continue;
            const auto first = static_cast<std::uint32_t>(reading_.Model.Meshes.size());
            PlaceMesh(node, hierarchy_.GetBone(index), At("nodes", index));
            Get(meshesOfNode, index) = {first, static_cast<std::uint32_t>(reading_.Model.Meshes.size()) - first};
        }
        if (placements == 0 && !meshes_.empty()) HandleEmptyScene();
        return meshesOfNode;
    }

private:
    std::uint32_t CountJoints(const Node& node) const {
        return node.Skin == None ? 0 : Get(reading_.Document.Skins, node.Skin).Joints.Count;
    }

    void HandleEmptyScene() {
        const int other = hierarchy_.FindSceneWithAMesh();
        if (other == None) return PlaceAllAtTheRoot();
        if (!reading_.Context.GetOptions().Scene.empty()) return;
        reading_.Context.Warn("scene-empty", At("scenes", reading_.Model.Scene),
                              "the default scene places no mesh, but scene {} does; choose that one to see it", other);
    }

    void PlaceAllAtTheRoot() {
        reading_.Context.Warn("meshes-unplaced", {"meshes"},
                              "no scene places a mesh, so every mesh is shown at the root");
        for (std::size_t i = 0; i < meshes_.size(); ++i) PlaceMesh({.Mesh = static_cast<int>(i)}, 0, At("meshes", i));
    }

    void PlaceMesh(const Node& node, int bone, const Place& place) {
        SharedMesh& shared = Get(meshes_, node.Mesh);
        if (!shared.IsRead) ReadParts(node.Mesh, shared);
        if (shared.Parts.Count == 0) return;

        const std::uint32_t skinned = CountJoints(node) == 0 ? 0 : shared.SkinnedParts;
        const std::uint32_t rigid = shared.Parts.Count - skinned;
        if (node.Skin != None && rigid != 0) {
            reading_.Context.Warn(
                "skin-without-joints", place,
                "it has a skin, but {} primitives of mesh {} have no joints and weights; they follow the node", rigid,
                node.Mesh);
        }
        if (skinned != 0) {
            MeshData& mesh = AddMesh(node, {shared.Parts.First, skinned}, place);
            mesh.Skin = node.Skin;
            mesh.VisibilityBone = bone;
        }
        std::optional<SharedArray<InstanceData>> instances;
        if (node.Instancing != None && skinned != 0) {
            reading_.Context.Warn("instances-dropped", place, "a skinned mesh cannot be instanced; it is drawn once");
        } else if (node.Instancing != None) {
            instances = instances_.Read(node, place);
        }
        if (rigid == 0 || (instances && instances->empty())) return;
        MeshData& mesh = AddMesh(node, {shared.Parts.First + skinned, rigid}, place);
        mesh.Bone = bone;
        if (instances) mesh.Instances = std::move(*instances);
    }

    MeshData& AddMesh(const Node& node, const Range& parts, const Place& place) {
        const SharedMesh& shared = Get(meshes_, node.Mesh);
        const Mesh& source = Get(reading_.Document.Meshes, node.Mesh);
        const std::string& name = source.Name.empty() ? node.Name : source.Name;
        reading_.Context.Spend(name.size() + shared.TargetCount * sizeof(float), 1, place);
        MeshData& mesh = reading_.Model.Meshes.emplace_back();
        mesh.Name = name;
        mesh.FirstPart = parts.First;
        mesh.PartCount = parts.Count;
        mesh.MorphWeights = ReadWeights(node, place);
        if (!shared.TargetNames.empty()) mesh.MorphTargetNames = ReadTargetNames(shared, place);
        if (source.Extras != None) mesh.Tags = Get(reading_.Document.Extras, source.Extras);
        return mesh;
    }

    /// Empty where the file has no string.
    std::vector<std::string> ReadTargetNames(const SharedMesh& shared, const Place& place) const {
        reading_.Context.Spend(shared.TargetCount, sizeof(std::string), place);
        std::vector<std::string> names(shared.TargetCount);
        for (std::size_t i = 0; i < std::min(names.size(), shared.TargetNames.size()); ++i) {
            if (shared.TargetNames[i].GetKind() != TagKind::String) continue;
            reading_.Context.Spend(shared.TargetNames[i].GetString().size(), 1, place);
            names[i] = shared.TargetNames[i].GetString();
        }
        return names;
    }

    std::vector<float> ReadWeights(const Node& node, const Place& place) const {
        const Range range = node.Weights.Count != 0 ? node.Weights : Get(reading_.Document.Meshes, node.Mesh).Weights;
        const std::uint32_t count = Get(meshes_, node.Mesh).TargetCount;
        if (range.Count != 0 && range.Count != count) {
            reading_.Context.Warn("morph-count-differs", place,
                                  "there are {} morph weights for {} targets; missing weights are 0", range.Count,
                                  count);
        }
        std::vector<float> weights(count);
        std::copy_n(range.Of(reading_.Document.Numbers).begin(), std::min(range.Count, count), weights.begin());
        return weights;
    }

    void ReadParts(int index, SharedMesh& shared) {
        const Document& document = reading_.Document;
        const Place place = At("meshes", index);
        const auto primitives = Get(document.Meshes, index).Primitives.Of(document.Primitives);
        if (primitives.empty()) reading_.Context.Warn("mesh-empty", place, "it has no primitives; it was left out");
        shared.TargetCount = CountTargets(primitives, place);
        shared.IsRead = true;
        if (shared.TargetCount != 0) shared.TargetNames = FindTargetNames(document, Get(document.Meshes, index));
        if (!shared.TargetNames.empty() && shared.TargetNames.size() != shared.TargetCount) {
            reading_.Context.Inform("morph-names-differ", place, "it has {} names for {} morph targets",
                                    shared.TargetNames.size(), shared.TargetCount);
        }

        shared.Parts.First = static_cast<std::uint32_t>(reading_.Model.Parts.size());
        for (const bool isSkinned : {true, false}) {
            for (std::size_t i = 0; i < primitives.size(); ++i) {
                if (isSkinned != (shared.JointCount != 0 && HasInfluences(document, primitives[i]))) continue;
                parts_.Read({.Primitive = &primitives[i],
                             .Place = place.With("primitives", static_cast<std::int64_t>(i)),
                             .JointCount = isSkinned ? shared.JointCount : 0,
                             .TargetCount = shared.TargetCount});
            }
            shared.Parts.Count = static_cast<std::uint32_t>(reading_.Model.Parts.size()) - shared.Parts.First;
            if (isSkinned) shared.SkinnedParts = shared.Parts.Count;
        }
    }

    std::uint32_t CountTargets(std::span<const Primitive> primitives, const Place& place) const {
        std::uint32_t most = 0;
        bool differ = false;
        for (const Primitive& primitive : primitives) {
            const std::uint32_t count = primitive.Targets.Count;
            differ |= most != 0 && count != 0 && count != most;
            most = std::max(most, count);
        }
        if (differ) {
            reading_.Context.Warn("morph-count-differs", place,
                                  "its primitives have different numbers of morph targets; missing ones move nothing");
        }
        return most;
    }

    const Reading& reading_;
    const Hierarchy& hierarchy_;
    PartReader parts_;
    InstanceReader instances_;
    std::vector<SharedMesh> meshes_;
};

}  // namespace

std::vector<Range> ReadMeshes(const Reading& reading, const Hierarchy& hierarchy,
                              const std::vector<UvSources>& uvSources) {
    return MeshReader(reading, hierarchy, uvSources).ReadScene();
}

}  // namespace maquette::formats::gltf
