#include "model/prototype.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "maquette/effects/shadow_catcher_effect.hpp"

namespace maquette::detail {
namespace {

bool IsCurrent(const Prototype& prototype, const ModelGraph& graph) {
    const auto unchanged = [&graph](const Prototype::Source& source) {
        const std::shared_ptr<const EffectState> effect = source.Effect.lock();
        return effect->Revision == source.Revision && (!graph.Skins.empty() || effect->Palette == source.Copy->Palette);
    };
    // While the graph is unchanged, its parts keep the effects alive.
    return prototype.GraphRevision == graph.Revision &&
           std::all_of(prototype.Sources.begin(), prototype.Sources.end(), unchanged);
}

/// Copies each effect once, and numbers them in the order met.
class EffectCopies {
public:
    /// Without skins, a palette that the program gave an effect is part of how the model looks.
    EffectCopies(Prototype& prototype, bool keepsPalettes) : prototype_(prototype), keepsPalettes_(keepsPalettes) {}

    std::size_t Add(const Effect& effect) {
        const auto [entry, isNew] = numbers_.try_emplace(&Access::Get(effect), copies_.size());
        if (isNew) {
            const std::shared_ptr<EffectState>& copy = copies_.emplace_back(entry->first->Clone());
            GetTransforms(*copy).World = Matrix::Identity;
            if (!keepsPalettes_) copy->Palette = {};
            prototype_.Sources.push_back({Access::Share(effect), entry->first->Revision, copy.get()});
        }
        return entry->second;
    }

    const std::shared_ptr<EffectState>& operator[](std::size_t number) const { return copies_[number]; }

private:
    Prototype& prototype_;
    bool keepsPalettes_;
    std::unordered_map<const EffectState*, std::size_t> numbers_;
    std::vector<std::shared_ptr<EffectState>> copies_;
};

Stage GetStage(const Effect& effect) {
    if (ShadowCatcherEffect::Accepts(effect)) return Stage::CaughtShadows;
    if (Access::Get(effect).Refracts()) return Stage::Refractive;
    return Access::Get(effect).Blends() ? Stage::Blended : Stage::Opaque;
}

Prototype MakePrototype(const ModelGraph& graph) {
    const Prototype* last = graph.LastPrototype.get();
    const bool sameMeshes = last != nullptr && last->GraphRevision == graph.Revision;
    Prototype prototype{.Blueprint = sameMeshes ? last->Blueprint : std::make_shared<const Blueprint>(graph),
                        .GraphRevision = graph.Revision};
    EffectCopies effects(prototype, graph.Skins.empty());
    // The kinds met so far, found by their effect and buffers.
    std::multimap<std::tuple<std::size_t, const void*, const void*, int>, std::uint32_t> known;
    std::vector<std::pair<std::size_t, std::uint32_t>> order;
    std::vector<Prototype::DrawKind> kinds;

    for (const MeshNode* mesh : graph.Meshes) {
        prototype.MeshStarts.push_back(static_cast<std::uint32_t>(prototype.PartKinds.size()));
        for (const PartNode* part : mesh->Parts) {
            if (!part->IsDrawn()) continue;
            const PartGeometry& geometry = part->Geometry;
            const bool skinned = mesh->Skin >= 0 && geometry.HasWeights();
            const std::size_t effect = effects.Add(part->Effect);
            const std::tuple key(effect, static_cast<const void*>(Access::Share(geometry.VertexBuffer).get()),
                                 static_cast<const void*>(Access::Share(geometry.IndexBuffer).get()),
                                 geometry.StartIndex);
            const auto [first, last] = known.equal_range(key);
            auto match = std::find_if(first, last, [&](const auto& entry) {
                return kinds[entry.second].Geometry == geometry && kinds[entry.second].Skinned == skinned;
            });
            if (match == last) {
                match = known.emplace(key, static_cast<std::uint32_t>(kinds.size()));
                order.emplace_back(effect, match->second);
                kinds.push_back(
                    {geometry, effects[effect], skinned, GetStage(part->Effect), effects[effect]->GetShadowShape()});
                if (!IsTriangles(geometry.PrimitiveType)) kinds.back().Shadow.Casts = false;
                if (kinds.back().Shadow.Casts) prototype.CastsShadows = true;
            }
            prototype.PartKinds.push_back(match->second);
        }
    }
    prototype.MeshStarts.push_back(static_cast<std::uint32_t>(prototype.PartKinds.size()));

    std::sort(order.begin(), order.end());
    std::vector<std::uint32_t> places(kinds.size());
    for (const auto& [effect, kind] : order) {
        places[kind] = static_cast<std::uint32_t>(prototype.Kinds.size());
        prototype.Kinds.push_back(std::move(kinds[kind]));
    }
    for (std::uint32_t& kind : prototype.PartKinds) kind = places[kind];
    return prototype;
}

}  // namespace

std::shared_ptr<const Prototype> GetPrototype(ModelGraph& graph) {
    const std::lock_guard lock(graph.PrototypeMutex);
    if (!graph.LastPrototype || !IsCurrent(*graph.LastPrototype, graph)) {
        graph.LastPrototype = std::make_shared<const Prototype>(MakePrototype(graph));
    }
    return graph.LastPrototype;
}

}  // namespace maquette::detail
