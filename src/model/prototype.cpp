#include "model/prototype.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "model/animated_material.hpp"

namespace maquette::detail {
namespace {

bool IsCurrent(const Prototype& prototype, const ModelGraph& graph) {
    const auto unchanged = [&graph](const Prototype::Source& source) {
        const std::shared_ptr<const EffectState> effect = source.Effect.lock();
        return effect->Revision == source.Revision && (!graph.Skins.empty() || effect->Palette == source.Copy->Palette);
    };
    // While the graph is unchanged, its parts and their choices keep the effects alive.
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

    /// Null unless a clip animates the copy, as that material of the model.
    const std::shared_ptr<AnimatedMaterial>& Animate(std::size_t number, int material) {
        const auto [entry, isNew] = animated_.try_emplace({number, material});
        if (isNew) {
            entry->second = AnimatedMaterial::Create(prototype_.Blueprint->GetAnimations(), material, copies_[number]);
        }
        return entry->second;
    }

private:
    Prototype& prototype_;
    bool keepsPalettes_;
    std::unordered_map<const EffectState*, std::size_t> numbers_;
    std::vector<std::shared_ptr<EffectState>> copies_;
    std::map<std::pair<std::size_t, int>, std::shared_ptr<AnimatedMaterial>> animated_;
};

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
            const std::size_t material = part->KeptMaterial ? effects.Add(part->KeptMaterial) : effect;
            const std::shared_ptr<EffectState> kept = part->KeptMaterial ? effects[material] : nullptr;
            const std::shared_ptr<AnimatedMaterial>& animated = effects.Animate(material, part->Material);
            const std::tuple key(effect, static_cast<const void*>(Access::Share(geometry.VertexBuffer).get()),
                                 static_cast<const void*>(Access::Share(geometry.IndexBuffer).get()),
                                 geometry.StartIndex);
            const auto [first, last] = known.equal_range(key);
            auto match = std::find_if(first, last, [&](const auto& entry) {
                const Prototype::DrawKind& kind = kinds[entry.second];
                return kind.Geometry == geometry && kind.Skinned == skinned && kind.Animated == animated &&
                       kind.KeptMaterial == kept;
            });
            if (match == last) {
                match = known.emplace(key, static_cast<std::uint32_t>(kinds.size()));
                order.emplace_back(effect, match->second);
                kinds.push_back({geometry, effects[effect], kept, animated, skinned, GetStage(*effects[effect]),
                                 CastsShadows(geometry, *effects[effect]), effects[effect]->Revision});
                if (kinds.back().CastsShadows || animated) prototype.CastsShadows = true;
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

Stage GetStage(const EffectState& effect) {
    if (effect.CatchesShadows()) return Stage::CaughtShadows;
    if (effect.Refracts()) return Stage::Refractive;
    return effect.Blends() ? Stage::Blended : Stage::Opaque;
}

bool CastsShadows(const PartGeometry& geometry, const EffectState& effect) {
    return IsTriangles(geometry.PrimitiveType) && effect.GetShadowShape().Casts;
}

std::shared_ptr<const Prototype> GetPrototype(ModelGraph& graph) {
    const std::lock_guard lock(graph.PrototypeMutex);
    graph.Prototypes.resize(graph.Variants.size() + 1);
    std::shared_ptr<const Prototype>& prototype = *(graph.Prototypes.begin() + (graph.Variant + 1));
    if (!prototype || !IsCurrent(*prototype, graph)) {
        prototype = graph.LastPrototype = std::make_shared<const Prototype>(MakePrototype(graph));
    }
    return prototype;
}

}  // namespace maquette::detail
