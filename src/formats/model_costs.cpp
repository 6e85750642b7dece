#include "formats/model_costs.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace maquette::formats {
namespace {

// About what a Model holds for each.
constexpr std::uint64_t BytesOfPlacedPart = 256;
constexpr std::uint64_t BytesOfVariantChoice = 128;
constexpr std::uint64_t BytesOfEffect = 2048;
/// For the time that it takes to bound a part under one joint.
constexpr std::uint64_t BytesOfJointStep = 16;

/// On the GPU every target has each kind of delta that any has.
void SpendOnAbsentDeltas(LoadContext& context, const VertexData& vertices) {
    for (const auto kind : {&MorphTargetData::Positions, &MorphTargetData::Normals, &MorphTargetData::Tangents}) {
        const auto absent = static_cast<std::size_t>(std::ranges::count_if(
            vertices.MorphTargets, [kind](const MorphTargetData& target) { return (target.*kind).empty(); }));
        if (kind != &MorphTargetData::Positions && absent == vertices.MorphTargets.size()) continue;
        context.Spend(absent, std::uint64_t{vertices.Count} * sizeof(Vector3), {"morph targets"});
    }
}

/// Each skin has its own effect for each material that it draws, under any variant.
void SpendOnSkins(LoadContext& context, const ModelData& model) {
    if (model.Skins.size() < 2) return;
    std::vector<std::vector<int>> materials(model.Parts.size());
    for (std::size_t part = 0; part < materials.size(); ++part) materials[part] = {model.Parts[part].Material};
    for (const VariantData& variant : model.Variants) {
        for (const VariantPart& entry : variant.Parts)
            materials[static_cast<std::size_t>(entry.Part)].push_back(entry.Material);
    }
    std::set<std::tuple<std::uint32_t, std::uint32_t, int>> placements;
    std::set<std::pair<int, int>> effects;
    for (const MeshData& mesh : model.Meshes) {
        if (mesh.Skin < 1 || !placements.emplace(mesh.FirstPart, mesh.PartCount, mesh.Skin).second) continue;
        for (const std::vector<int>& choices : std::span(materials).subspan(mesh.FirstPart, mesh.PartCount)) {
            context.Spend(choices.size(), BytesOfVariantChoice, {"skins"});
            for (const int material : choices) {
                if (effects.emplace(material, mesh.Skin).second) context.Spend(1, BytesOfEffect, {"skins"});
            }
        }
    }
}

/// A mesh's bounds take a pass over its vertices and their morphs, and another for each other choice of rest weights.
/// Each placed part is also visited for each instance, variant and joint. A step counts as a byte.
void SpendOnVisits(LoadContext& context, const ModelData& model) {
    std::vector<bool> isPlaced(model.Parts.size() + 1);
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::vector<float>>> repeated;
    for (const MeshData& mesh : model.Meshes) {
        context.Borrow(mesh.Instances.size() + model.Variants.size(), mesh.PartCount, {"meshes"});
        if (mesh.Skin >= 0) {
            const std::size_t joints = model.Skins[static_cast<std::size_t>(mesh.Skin)].Joints.size();
            context.Borrow(mesh.PartCount, joints * BytesOfJointStep, {"skins"});
        }
        if (isPlaced[mesh.FirstPart] && !repeated.emplace(mesh.FirstPart, mesh.PartCount, mesh.MorphWeights).second)
            continue;
        isPlaced[mesh.FirstPart] = true;
        const PartData* last = nullptr;
        for (const PartData& part : std::span(model.Parts).subspan(mesh.FirstPart, mesh.PartCount)) {
            const auto getWindow = [](const PartData& of) {
                return std::tuple(of.Vertices, of.VertexOffset, of.NumVertices);
            };
            if (last != nullptr && getWindow(*last) == getWindow(part)) continue;
            last = &part;
            const VertexData& vertices = model.VertexSets[static_cast<std::size_t>(part.Vertices)];
            context.Borrow(part.NumVertices, 1, {"meshes"});
            context.Borrow(vertices.Count, vertices.MorphTargets.size(), {"meshes"});
        }
    }
}

}  // namespace

void SpendOnPlacements(LoadContext& context, const ModelData& model) {
    std::uint64_t placed = 0;
    for (const MeshData& mesh : model.Meshes) placed += std::min<std::uint64_t>(mesh.PartCount, model.Parts.size());
    if (placed > model.Parts.size()) context.Spend(placed - model.Parts.size(), BytesOfPlacedPart, {"meshes"});
}

void SpendOnSharing(LoadContext& context, const ModelData& model) {
    for (const VertexData& vertices : model.VertexSets) {
        if (!vertices.MorphTargets.empty()) SpendOnAbsentDeltas(context, vertices);
    }
    SpendOnSkins(context, model);
    SpendOnVisits(context, model);
}

}  // namespace maquette::formats
