#include "scene/effect_versions.hpp"

#include <functional>
#include <utility>

#include "effects/parameter_values.hpp"
#include "scene/hash_mixer.hpp"

namespace maquette::detail {

struct EffectVersions::Version {
    Version(std::shared_ptr<EffectState> effect, std::shared_ptr<Table> table)
        : Effect(std::move(effect)), Owner(std::move(table)) {}
    Version(const Version&) = delete;
    Version& operator=(const Version&) = delete;
    ~Version() {
        if (Entry != nullptr) Owner->erase(Owner->find(*Entry));
    }

    std::shared_ptr<EffectState> Effect;
    std::shared_ptr<Table> Owner;
    const Key* Entry = nullptr;
};

std::size_t EffectVersions::Hash::operator()(const Key& key) const {
    HashMixer hash;
    hash.Add(key.Effect, key.Technique);
    for (const auto& [parameter, value] : key.Settings) {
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
    if (const auto known = table_->find(key); known != table_->end()) return known->second.lock();

    const auto version = std::make_shared<Version>(effect->Clone(), table_);
    std::shared_ptr<EffectState> copy(version, version->Effect.get());
    copy->CurrentTechnique = technique;
    for (const auto& [parameter, value] : key.Settings) copy->GetParameters()[parameter]->Set(0, value);
    version->Entry = &table_->emplace(std::move(key), copy).first->first;
    return copy;
}

}  // namespace maquette::detail
