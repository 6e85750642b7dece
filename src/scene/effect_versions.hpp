#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "effects/effect_state.hpp"

namespace maquette::detail {

struct ParameterSetting {
    std::size_t Parameter;  ///< Its place in EffectState::GetParameters.
    ParameterValue Value;

    bool operator==(const ParameterSetting&) const = default;
};

/// Copies of effects with other values or another technique. Equal requests get one copy, for as long as it is held.
class EffectVersions {
public:
    /// The settings are checked, and in the order of the parameters. With nothing to change it returns `effect`.
    std::shared_ptr<EffectState> Get(const std::shared_ptr<EffectState>& effect, std::size_t technique,
                                     std::vector<ParameterSetting> settings);

private:
    struct Key {
        std::shared_ptr<EffectState> Effect;
        std::uint64_t Revision;  ///< A reload renumbers the parameters and techniques.
        std::size_t Technique;
        std::vector<ParameterSetting> Settings;

        bool operator==(const Key&) const = default;
        std::size_t GetHash() const;
    };
    struct Entry {
        Key Request;
        std::weak_ptr<EffectState> Copy;
    };
    using Table = std::multimap<std::size_t, Entry>;  // By hash. A version keeps its iterator.
    struct Version;

    // Shared, because a version takes itself out of it, and may outlive this.
    std::shared_ptr<Table> table_ = std::make_shared<Table>();
};

}  // namespace maquette::detail
