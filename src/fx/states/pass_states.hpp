#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "effects/states/state_fields.hpp"
#include "effects/states/state_registry.hpp"
#include "fx/states/effect_states.hpp"

namespace maquette::fx {

/// A checked value for one field.
struct StateSetting {
    /// What SeparateAlphaBlendEnable has to do with it.
    enum class Condition : std::uint8_t { Always, UnlessSeparate, UnlessJoined };

    const detail::StateField* Field = nullptr;
    double Value = 0;
    /// Only for a value that reads parameters. While it gives what the field cannot take, the field is left alone.
    decltype(StateAssignment::Evaluate) Evaluate;
    int Register = -1;  ///< Of a sampler's state that a pass sets.
    Condition When = Condition::Always;
};

/// In the order in which they apply.
using StateSettings = std::vector<StateSetting>;

void ApplySetting(const StateSetting& setting, std::span<const std::byte> constants, detail::StateDraft& draft);

struct SamplerSettings {
    int Register = 0;
    StateSettings Settings;
};

struct PassStates::Data {
    std::string Name;
    std::shared_ptr<const detail::StateBundle> Bundle;  ///< Null if it has none.
    StateSettings Classic;
    /// By position in Pass::Programs, and then by binding.
    std::vector<std::shared_ptr<const std::vector<SamplerSettings>>> Samplers;
};

}  // namespace maquette::fx
