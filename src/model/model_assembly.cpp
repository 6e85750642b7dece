// Models that are built by hand.

#include <fmt/core.h>

#include <unordered_set>

#include "maquette/effects/pbr_effect.hpp"
#include "maquette/model/mesh_model.hpp"
#include "model/model_graph.hpp"
#include "model/part_checks.hpp"

namespace maquette::detail {
namespace {

using BoneSet = std::unordered_set<const BoneNode*>;

/// The nodes behind a list of bones or meshes, each of which must be free and listed once.
template <class NodeType, class HandleType>
std::unordered_set<const NodeType*> CheckFree(const std::vector<HandleType>& handles, std::string_view noun) {
    std::unordered_set<const NodeType*> nodes;
    for (const HandleType& handle : handles) {
        if (!handle) throw ArgumentNullException(fmt::format("{} {} is null.", noun, nodes.size()));
        const NodeType& node = Access::Get(handle);
        if (node.Graph != nullptr)
            throw ArgumentException(fmt::format("{} \"{}\" is in another model.", noun, node.Name));
        if (!nodes.insert(&node).second)
            throw ArgumentException(fmt::format("{} \"{}\" is listed twice.", noun, node.Name));
    }
    return nodes;
}

void CheckListed(const BoneSet& listed, const BoneNode* bone, std::string_view role, const std::string& owner) {
    if (bone == nullptr || listed.contains(bone)) return;
    throw ArgumentException(
        fmt::format("Bone \"{}\", {} \"{}\", is not one of the model's bones.", bone->Name, role, owner));
}

BoneNode* GetParentBone(const std::vector<ModelMesh>& meshes, const std::vector<ModelBone>& parents, std::size_t mesh) {
    return parents.empty() ? Access::Get(meshes[mesh]).ParentBone : Access::Share(parents[mesh]).get();
}

void Check(const GraphicsDevice& device, const std::vector<ModelBone>& bones, const std::vector<ModelMesh>& meshes,
           const std::vector<ModelBone>& parents, int rootIndex) {
    // AddChild has already refused cycles and second parents.
    const BoneSet listed = CheckFree<BoneNode>(bones, "Bone");
    for (const ModelBone& handle : bones) {
        const BoneNode& bone = Access::Get(handle);
        CheckListed(listed, bone.Parent, "the parent of bone", bone.Name);
        for (const BoneNode* child : bone.Children) CheckListed(listed, child, "a child of bone", bone.Name);
    }
    if (!bones.empty() && (rootIndex < 0 || static_cast<std::size_t>(rootIndex) >= bones.size())) {
        throw ArgumentOutOfRangeException(
            fmt::format("rootBoneIndex is {}, but there are {} bones.", rootIndex, bones.size()));
    }
    CheckFree<MeshNode>(meshes, "Mesh");
    if (!parents.empty() && parents.size() != meshes.size()) {
        throw ArgumentOutOfRangeException(
            fmt::format("meshParentBones has {} entries, but there are {} meshes.", parents.size(), meshes.size()));
    }
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const MeshNode& mesh = Access::Get(meshes[index]);
        CheckListed(listed, GetParentBone(meshes, parents, index), "the parent of mesh", mesh.Name);
        const PartSite site{&mesh, Access::Get(device).Backend.get(), bones.empty()};
        for (const PartNode* part : mesh.Parts) {
            CheckPart(part->ReadGeometry(), part->Effect, site);
            if (!part->Kind) continue;
            for (const PartLevels::Level& level : part->Kind->Get()) CheckPart(level.Geometry, part->Effect, site);
        }
    }
}

/// The bones as they stand. A skeleton needs a bone, so a model without any gets one that nothing refers to.
std::shared_ptr<const AnimationSet> TakeRestPose(const ModelGraph& graph) {
    ModelData rest;
    for (BoneNode* bone : graph.ParentsFirst) {
        bone->SkeletonIndex = rest.Bones.size();
        BoneData data{.Name = bone->Name, .ExactTransform = bone->Transform};
        if (bone->Parent != nullptr) data.Parent = static_cast<int>(bone->Parent->SkeletonIndex);
        bone->Transform.Decompose(data.Scale, data.Rotation, data.Translation);
        rest.Bones.push_back(std::move(data));
    }
    if (rest.Bones.empty()) rest.Bones.emplace_back();
    rest.Meshes.resize(graph.Meshes.size());
    return std::make_shared<const AnimationSet>(rest);
}

}  // namespace

std::shared_ptr<ModelGraph> AssembleModel(const GraphicsDevice& device, const std::vector<ModelBone>& bones,
                                          const std::vector<ModelMesh>& meshes,
                                          const std::vector<ModelBone>& meshParentBones, int rootBoneIndex) {
    Check(device, bones, meshes, meshParentBones, rootBoneIndex);
    auto graph = NodeStore::Create<ModelGraph>(device);
    for (const ModelBone& handle : bones) {
        BoneNode& bone = Access::Get(handle);
        NodeStore::Join(*graph, bone);
        bone.Graph = graph.get();
        bone.Index = graph->Bones.size();
        graph->Bones.push_back(&bone);
    }
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        MeshNode& mesh = Access::Get(meshes[index]);
        NodeStore::Join(*graph, mesh);
        mesh.Graph = graph.get();
        mesh.ParentBone = GetParentBone(meshes, meshParentBones, index);
        graph->Meshes.push_back(&mesh);
    }
    if (!bones.empty()) graph->Root = graph->Bones[static_cast<std::size_t>(rootBoneIndex)];
    graph->OrderBones();
    graph->Animations = TakeRestPose(*graph);
    return graph;
}

}  // namespace maquette::detail

namespace maquette {
namespace {

Model AssembleOnePart(const GraphicsDevice& device, std::shared_ptr<MeshModel> geometry, const Effect& effect) {
    ModelMeshPart part(MeshPartGeometry{}, effect);
    part.SetMeshModel(std::move(geometry));
    // glTF's default material is a rough metal, which is not what a bare shape should look like.
    if (!effect) part.SetEffect(PbrEffect(device, {.Metallic = 0, .Roughness = 0.6F}));
    const ModelBone root("Root");
    return {device, {root}, {ModelMesh("Mesh", {part})}, {root}};
}

}  // namespace

Model::Model(const GraphicsDevice& device, std::shared_ptr<MeshModel> geometry, const Effect& effect)
    : Model(AssembleOnePart(device, std::move(geometry), effect)) {}

}  // namespace maquette
