// A model's material variants.

#include <fmt/core.h>

#include <algorithm>

#include "core/name_lookup.hpp"
#include "model/model_graph.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::ModelGraph;
using detail::PartChoice;
using detail::PartNode;

const PartChoice& Choose(const std::vector<PartChoice>& choices, int variant) {
    const auto found = std::ranges::lower_bound(choices, variant, {}, &PartChoice::Variant);
    return found != choices.end() && found->Variant == variant ? *found : choices.front();
}

void ChangeChoice(ModelGraph& graph, PartNode& part, int variant) {
    const std::vector<PartChoice>& choices = graph.PartChoices[static_cast<std::size_t>(part.Choices)];
    const PartChoice& last = Choose(choices, graph.Variant);
    const PartChoice& next = Choose(choices, variant);
    // What was spawned under each variant stays good, unless this undoes a change of the program's.
    if (part.Effect != last.Effect || part.Geometry.VertexBuffer != last.Vertices) ++graph.Revision;

    const detail::MeshNode& mesh = *part.Mesh;
    if (mesh.Skin >= 0 && part.Effect != next.Effect && Access::Get(next.Effect).IsMaterial()) {
        const bool hasPalette = part.Effect && !Access::Get(part.Effect).Palette.empty();
        Access::Get(next.Effect).Palette =
            hasPalette ? Access::Get(part.Effect).Palette : graph.Skins[static_cast<std::size_t>(mesh.Skin)]->Palette;
    }
    part.Effect = next.Effect;
    part.KeptMaterial = next.KeptMaterial;
    part.Material = next.Material;
    // A buffer that the program put there stays.
    if (part.Kind || std::ranges::find(choices, part.Geometry.VertexBuffer, &PartChoice::Vertices) == choices.end())
        return;
    part.Geometry.VertexBuffer = next.Vertices;
    part.Geometry.Morphs = next.Morphs;
    std::shared_ptr<detail::PartLevels>& levels = part.Geometry.Levels;
    if (levels) levels = levels == last.Levels ? next.Levels : levels->CopyFor(part.Geometry);
}

}  // namespace

std::vector<std::string> Model::GetVariants() const { return GetState().Variants; }

int Model::GetVariant() const { return GetState().Variant; }

void Model::SetVariant(int variant) {
    ModelGraph& graph = GetState();
    if (variant < -1 || variant >= std::ssize(graph.Variants)) {
        throw ArgumentOutOfRangeException(
            fmt::format("There is no variant {} in a model of {}.", variant, graph.Variants.size()));
    }
    for (detail::MeshNode* mesh : graph.Meshes) {
        bool varies = false;
        for (PartNode* part : mesh->Parts) {
            if (part->Choices < 0) continue;
            ChangeChoice(graph, *part, variant);
            varies = true;
        }
        if (varies) mesh->RefreshEffects();
    }
    graph.Variant = variant;
}

void Model::SetVariant(std::string_view name) { SetVariant(detail::FindByName(GetState().Variants, name, "variant")); }

}  // namespace maquette
