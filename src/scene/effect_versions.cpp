#include "scene/effect_versions.hpp"

#include <utility>

#include "effects/parameter_values.hpp"
#include "scene/hash_mixer.hpp"

namespace maquette::detail {

struct EffectVersions::Version {
    Version(std::shared_ptr<EffectState> effect, std::shared_ptr<Table> table)
        : Effect(std::move(effect)), Owner(std::move(table)), Place(Owner->end()) {}
    Version(const Version&) = delete;
    Version& operator=(const Version&) = delete;
    ~Version() {
        if (Place != Owner->end()) Owner->erase(Place);
    }

    std::shared_ptr<EffectState> Effect;
    std::shared_ptr<Table> Owner;
    Table::iterator Place;
};

std::size_t EffectVersions::Key::GetHash() const {
    HashMixer hash;
    hash.Add(Effect, Technique);
    for (const auto& [parameter, value] : Settings) {
        hash.Add(parameter);
        if (const auto* texture = std::get_if<Texture>(&value)) {
            hash.Add(*texture);
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            hash.Add(*text);
        } else {
            for (const double number : TakeApart(value)) hash.Add(number);
        }
    }
    return hash.Get();
}

std::shared_ptr<EffectState> EffectVersions::Get(const std::shared_ptr<EffectState>& effect, std::size_t technique,
                                                 std::vector<ParameterSetting> settings) {
    if (settings.empty() && technique == effect->CurrentTechnique) return effect;
    Key key{effect, effect->Revision, technique, std::move(settings)};
    const std::size_t hash = key.GetHash();
    for (auto [entry, end] = table_->equal_range(hash); entry != end; ++entry) {
        if (entry->second.Request == key) return entry->second.Copy.lock();
    }

    const auto version = std::make_shared<Version>(effect->Clone(), table_);
    std::shared_ptr<EffectState> copy(version, version->Effect.get());
    copy->CurrentTechnique = technique;
    for (const auto& [parameter, value] : key.Settings) copy->GetParameters()[parameter]->Set(0, value);
    version->Place = table_->emplace(hash, Entry{std::move(key), copy});
    return copy;
}

}  // namespace maquette::detail
