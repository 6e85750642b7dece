#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/effects/render_state_manager.hpp"

namespace maquette::detail {

/// What a name means at present. The passes that pick the name hold it. Safe on any thread.
class StateBundle {
public:
    explicit StateBundle(const RenderStates& states = {}) : states_(states) {}

    RenderStates Get() const {
        const std::lock_guard lock(mutex_);
        return states_;
    }
    void Set(const RenderStates& states) {
        const std::lock_guard lock(mutex_);
        states_ = states;
    }

private:
    mutable std::mutex mutex_;
    RenderStates states_;
};

/// A name that an effect defines, or only picks.
struct StateClaim {
    std::string Name;
    std::optional<RenderStates> States;
    std::string File;  ///< Which may be one that the effect includes.
    std::uint32_t Line = 0;
    std::shared_ptr<const StateBundle> Bundle;  ///< Given by the registry.
};

/// What a RenderStateManager refers to. Safe on any thread.
class StateRegistry {
public:
    struct Refusal {
        std::size_t Claim;
        std::string_view Code;
        std::string Cause;
    };

    StateRegistry();

    /// Replaces all that the effect in the file `effect` defined before, and gives each claim its bundle. No two claims
    /// have one name. After a refusal nothing has changed.
    std::optional<Refusal> Register(const std::string& effect, std::span<StateClaim> claims);

    void Define(std::string_view name, const RenderStates& states);
    std::optional<RenderStates> Find(std::string_view name) const;
    std::vector<std::string> GetNames() const;

private:
    struct Definition {
        std::string Effect;  ///< Empty for the program.
        std::string File;
        std::uint32_t Line = 0;
        RenderStates States;
    };
    struct Entry {
        std::string Name;
        /// The first is in force. With none the name is free, and passes that picked it keep what it last was.
        std::vector<Definition> Definitions;
        std::shared_ptr<StateBundle> Bundle = std::make_shared<StateBundle>();
    };

    /// Why the name cannot be given those states. Empty if it can.
    std::string FindConflict(std::string_view name, const Definition& definition) const;
    bool IsDefinedByAnother(std::string_view name, const std::string& effect) const;
    void Add(std::string_view name, const Definition& definition);

    mutable std::mutex mutex_;
    std::map<std::string, Entry> entries_;  // By the name in lower case.
};

/// A new one that belongs to no device, for checking effects without a GPU.
RenderStateManager CreateStateManager();

}  // namespace maquette::detail
