#include "model/prototype.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "model/animated_material.hpp"

namespace maquette::detail {
namespace {

bool IsCurrent(const Prototype& prototype, const ModelGraph& graph) {
    const auto unchanged = [&prototype](const Prototype::Source& source) {
        return source.Effect->Revision == source.Revision &&
               (!prototype.KeepsPalettes || source.Effect->Palette == source.Copy->Palette);
    };
    return prototype.GraphRevision == graph.Revision && std::ranges::all_of(prototype.Sources, unchanged);
}

/// Lists a prototype's kinds, each once, and the effects that they are copied from.
class KindCollector {
public:
    explicit KindCollector(Prototype& prototype) : prototype_(prototype) {}

    /// `look` gives the effects and the material.
    template <class Look>
    std::uint32_t Add(const PartGeometry& geometry, const Look& look, bool hasSkin) {
        Prototype::DrawKind kind{.Geometry = geometry,
                                 .Effect = Copy(look.Effect),
                                 .KeptMaterial = look.KeptMaterial ? Copy(look.KeptMaterial) : nullptr,
                                 .Skinned = hasSkin && geometry.HasWeights(),
                                 .Material = look.Material};
        const Key key(kind.Effect.get(), Access::Share(geometry.VertexBuffer).get(),
                      Access::Share(geometry.IndexBuffer).get(), geometry.VertexOffset, geometry.StartIndex);
        for (auto [entry, end] = known_.equal_range(key); entry != end; ++entry) {
            const Prototype::DrawKind& other = prototype_.Kinds[entry->second];
            if (other.Geometry == geometry && other.Skinned == kind.Skinned && other.Material == kind.Material &&
                other.KeptMaterial == kind.KeptMaterial) {
                return entry->second;
            }
        }
        kind.Animated = Animate(kind.KeptMaterial ? kind.KeptMaterial : kind.Effect, kind.Material);
        kind.ReadEffect();
        const auto number = static_cast<std::uint32_t>(prototype_.Kinds.size());
        prototype_.Kinds.push_back(std::move(kind));
        known_.emplace(key, number);
        return number;
    }

private:
    using Key = std::tuple<const void*, const void*, const void*, int, int>;

    const std::shared_ptr<EffectState>& Copy(const Effect& effect) {
        const auto [entry, isNew] = copies_.try_emplace(&Access::Get(effect));
        if (isNew) {
            entry->second = entry->first->GetSnapshot(prototype_.KeepsPalettes);
            prototype_.Sources.push_back({Access::Share(effect), entry->first->Revision, entry->second.get()});
        }
        return entry->second;
    }

    /// Null unless a clip animates the copy, as that material of the model.
    const std::shared_ptr<AnimatedMaterial>& Animate(const std::shared_ptr<EffectState>& copy, int material) {
        const auto [entry, isNew] = animated_.try_emplace({copy.get(), material});
        if (isNew) entry->second = AnimatedMaterial::Create(prototype_.Blueprint->GetAnimations(), material, copy);
        return entry->second;
    }

    Prototype& prototype_;
    std::unordered_map<const EffectState*, std::shared_ptr<EffectState>> copies_;
    std::map<std::pair<const EffectState*, int>, std::shared_ptr<AnimatedMaterial>> animated_;
    std::multimap<Key, std::uint32_t> known_;
};

/// What Model::SetVariant would give the part.
std::vector<Prototype::Choice> ListChoices(const ModelGraph& graph, const PartNode& part, KindCollector& kinds) {
    if (part.Choices < 0) return {};
    const std::vector<PartChoice>& choices = graph.PartChoices[static_cast<std::size_t>(part.Choices)];
    const bool keepsVertices =
        part.Kind || std::ranges::find(choices, part.Geometry.VertexBuffer, &PartChoice::Vertices) == choices.end();
    const bool hasFileLevels = std::ranges::find(choices, part.Geometry.Levels, &PartChoice::Levels) != choices.end();
    std::vector<Prototype::Choice> listed;
    listed.reserve(choices.size());
    for (const PartChoice& choice : choices) {
        PartGeometry geometry = part.Geometry;
        if (!keepsVertices && choice.Vertices != geometry.VertexBuffer) {
            geometry.VertexBuffer = choice.Vertices;
            geometry.Morphs = choice.Morphs;
            if (geometry.Levels) geometry.Levels = hasFileLevels ? choice.Levels : geometry.Levels->CopyFor(geometry);
        }
        listed.push_back({choice.Variant, kinds.Add(geometry, choice, part.Mesh->Skin >= 0)});
    }
    return listed;
}

Prototype MakePrototype(const ModelGraph& graph) {
    const Prototype* last = graph.LastPrototype.get();
    const bool sameMeshes = last != nullptr && last->GraphRevision == graph.Revision;
    Prototype prototype{.Blueprint = sameMeshes ? last->Blueprint : std::make_shared<const Blueprint>(graph),
                        .KeepsPalettes = graph.Skins.empty(),
                        .Variants = graph.Variants,
                        .Variant = graph.Variant,
                        .GraphRevision = graph.Revision};
    KindCollector kinds(prototype);
    for (const MeshNode* mesh : graph.Meshes) {
        prototype.MeshStarts.push_back(static_cast<std::uint32_t>(prototype.PartKinds.size()));
        for (std::uint32_t index = 0; index < mesh->Parts.size(); ++index) {
            const PartNode* part = mesh->Parts[index];
            if (!part->IsDrawn()) continue;
            prototype.PartIndices.push_back(index);
            prototype.PartKinds.push_back(kinds.Add(part->Geometry, *part, mesh->Skin >= 0));
            if (!graph.Variants.empty()) prototype.PartChoices.push_back(ListChoices(graph, *part, kinds));
        }
    }
    prototype.MeshStarts.push_back(static_cast<std::uint32_t>(prototype.PartKinds.size()));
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

void Prototype::DrawKind::ReadEffect() {
    Stage = GetStage(*Effect);
    CastsShadows = detail::CastsShadows(Geometry, *Effect);
    EffectRevision = Effect->Revision;
}

const Prototype::DrawKind& Prototype::GetKind(std::size_t part, int variant) const {
    if (variant == Variant || PartChoices[part].empty()) return Kinds[PartKinds[part]];
    const std::vector<Choice>& choices = PartChoices[part];
    const auto found = std::ranges::lower_bound(choices, variant, {}, &Choice::Variant);
    return Kinds[(found != choices.end() && found->Variant == variant ? *found : choices.front()).Kind];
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
