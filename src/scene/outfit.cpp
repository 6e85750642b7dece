#include "scene/outfit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace maquette::detail {

TagSet* Outfit::FindMeshTags(std::size_t mesh) {
    const auto found = MeshTags.find(mesh);
    return found != MeshTags.end() ? &found->second : nullptr;
}

Prototype::DrawKind Outfit::GetPart(std::size_t part) const {
    detail::Prototype::DrawKind kind = Prototype.GetKind(part, Variant);
    if (!Effect) return kind;
    // As PartNode::ReplaceEffect does.
    if (Effect->IsMaterial()) {
        kind.KeptMaterial = nullptr;
    } else if (kind.Effect->IsMaterial()) {
        kind.KeptMaterial = kind.Effect;
    }
    kind.Effect = Effect;
    return kind;
}

std::size_t Outfit::FindTechnique(const EffectState& effect) const {
    const auto found = std::ranges::find(effect.Techniques, Technique, &TechniqueState::Name);
    if (Technique.empty() || found == effect.Techniques.end()) return effect.CurrentTechnique;
    return static_cast<std::size_t>(found - effect.Techniques.begin());
}

void Outfit::CheckTechnique(std::string_view name) const {
    std::set<std::string_view> known;
    for (std::size_t part = 0; part < Prototype.PartKinds.size(); ++part) {
        const EffectState& effect = Effect ? *Effect : *Prototype.GetKind(part, Variant).Effect;
        for (const TechniqueState& technique : effect.Techniques) {
            if (technique.Name == name) return;
            known.insert(technique.Name);
        }
    }
    std::string names;
    for (const std::string_view other : known) names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", other);
    throw KeyNotFoundException(fmt::format("There is no technique \"{}\". The object's effects have {}.", name,
                                           names.empty() ? "none" : names));
}

}  // namespace maquette::detail
