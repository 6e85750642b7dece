#include "formats/gltf/meshes.hpp"

#include <algorithm>

#include "formats/gltf/influences.hpp"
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
};

class MeshReader {
public:
    MeshReader(const Reading& reading, const Hierarchy& hierarchy, const std::vector<UvSources>& uvSources)
        : reading_(reading),
          hierarchy_(hierarchy),
          parts_(reading, uvSources),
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
        reading_.Model.Meshes.reserve(placements);

        std::vector<Range> meshesOfNode(document.Nodes.size());
        for (const int index : hierarchy_.GetSceneNodes()) {
            const Node& node = Get(document.Nodes, index);
            if (node.Mesh == None) continue;
            const auto first = static_cast<std::uint32_t>(reading_.Model.Meshes.size());
            PlaceMesh(node, hierarchy_.GetBone(index), At("nodes", index));
            Get(meshesOfNode, index) = {first, static_cast<std::uint32_t>(reading_.Model.Meshes.size()) - first};
        }
        if (placements == 0 && !meshes_.empty() && !hierarchy_.AnyScenePlacesAMesh()) PlaceAllAtTheRoot();
        return meshesOfNode;
    }

private:
    std::uint32_t CountJoints(const Node& node) const {
        return node.Skin == None ? 0 : Get(reading_.Document.Skins, node.Skin).Joints.Count;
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
        const Mesh& mesh = Get(reading_.Document.Meshes, node.Mesh);
        const std::string& name = mesh.Name.empty() ? node.Name : mesh.Name;
        const auto add = [&](int meshBone, int skin, std::uint32_t firstPart, std::uint32_t partCount) {
            reading_.Context.Spend(name.size() + shared.TargetCount * sizeof(float), 1, place);
            reading_.Model.Meshes.push_back({name, meshBone, skin, firstPart, partCount, ReadWeights(node, place)});
        };
        if (skinned != 0) add(0, node.Skin, shared.Parts.First, skinned);
        if (rigid != 0) add(bone, None, shared.Parts.First + skinned, rigid);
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
    std::vector<SharedMesh> meshes_;
};

}  // namespace

std::vector<Range> ReadMeshes(const Reading& reading, const Hierarchy& hierarchy,
                              const std::vector<UvSources>& uvSources) {
    return MeshReader(reading, hierarchy, uvSources).ReadScene();
}

}  // namespace maquette::formats::gltf
