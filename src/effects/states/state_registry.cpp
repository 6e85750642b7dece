#include "effects/states/state_registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "formats/text.hpp"

namespace maquette::detail {

StateRegistry::StateRegistry() { Add("Default", {}); }

std::optional<StateRegistry::Refusal> StateRegistry::Register(const std::string& effect, std::span<StateClaim> claims) {
    const std::lock_guard lock(mutex_);
    std::set<std::string> defined;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const StateClaim& claim = claims[index];
        if (claim.States) {
            std::string conflict = FindConflict(claim.Name, {effect, claim.File, claim.Line, *claim.States});
            if (!conflict.empty()) return Refusal{index, "fx-state-conflict", std::move(conflict)};
            defined.insert(formats::ToLower(claim.Name));
        } else if (!IsDefinedByAnother(claim.Name, effect)) {
            return Refusal{index, "fx-state-unknown",
                           fmt::format("no render state is called \"{}\"; define it with blendstate, depthstate or "
                                       "renderstate, or first load the effect that does",
                                       claim.Name)};
        }
    }

    for (auto& [key, entry] : entries_) {
        if (defined.contains(key)) continue;
        std::erase_if(entry.Definitions, [&](const Definition& known) { return known.Effect == effect; });
        if (!entry.Definitions.empty()) entry.Bundle->Set(entry.Definitions.front().States);
    }
    for (StateClaim& claim : claims) {
        if (claim.States) Add(claim.Name, {effect, claim.File, claim.Line, *claim.States});
        claim.Bundle = entries_[formats::ToLower(claim.Name)].Bundle;
    }
    return std::nullopt;
}

void StateRegistry::Define(std::string_view name, const RenderStates& states) {
    if (name.empty()) throw ArgumentNullException("A render state needs a name.");
    const std::lock_guard lock(mutex_);
    const Definition definition{.States = states};
    if (const std::string conflict = FindConflict(name, definition); !conflict.empty()) {
        throw ArgumentException(fmt::format("Nothing was defined: {}.", conflict));
    }
    Add(name, definition);
}

std::optional<RenderStates> StateRegistry::Find(std::string_view name) const {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(formats::ToLower(name));
    if (found == entries_.end() || found->second.Definitions.empty()) return std::nullopt;
    return found->second.Definitions.front().States;
}

std::vector<std::string> StateRegistry::GetNames() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> names;
    for (const auto& [key, entry] : entries_) {
        if (!entry.Definitions.empty()) names.push_back(entry.Name);
    }
    return names;
}

std::string StateRegistry::FindConflict(std::string_view name, const Definition& definition) const {
    const auto found = entries_.find(formats::ToLower(name));
    if (found == entries_.end() || found->second.Definitions.empty()) return {};
    const Definition& first = found->second.Definitions.front();
    if (first.States == definition.States) return {};
    if (found->first == "default") return "the render state \"Default\" is built in; give these states another name";
    // Effects that share an include each see its edit in turn, and any of them may be the first to.
    if (first.Effect == definition.Effect || first.File == definition.File) return {};
    return fmt::format("the render state \"{}\" is already defined differently {}", name,
                       first.Effect.empty() ? "by the program" : fmt::format("at {}:{}", first.File, first.Line));
}

bool StateRegistry::IsDefinedByAnother(std::string_view name, const std::string& effect) const {
    const auto found = entries_.find(formats::ToLower(name));
    return found != entries_.end() && std::ranges::any_of(found->second.Definitions, [&](const Definition& known) {
               return known.Effect != effect;
           });
}

void StateRegistry::Add(std::string_view name, const Definition& definition) {
    Entry& entry = entries_[formats::ToLower(name)];
    std::vector<Definition>& definitions = entry.Definitions;
    if (definitions.empty()) entry.Name = name;
    auto own = std::ranges::find(definitions, definition.Effect, &Definition::Effect);
    if (own == definitions.end()) own = definitions.emplace(own);
    *own = definition;
    if (definitions.front().States != definition.States) std::iter_swap(definitions.begin(), own);
    entry.Bundle->Set(definition.States);
}

}  // namespace maquette::detail
