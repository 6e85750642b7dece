#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>
#include <vector>

#include "json_writer.hpp"

namespace maquette::command {

/// Times the phases of a picture, each from the end of the last. A phase that comes again, for each frame, is summed.
class PhaseClock {
public:
    /// Leaves out the time since the last phase.
    void Resume() { start_ = Clock::now(); }

    void End(std::string_view name) {
        auto phase = std::ranges::find(phases_, name, &Phase::Name);
        if (phase == phases_.end()) phase = phases_.insert(phase, {name, {}});
        const Clock::time_point now = Clock::now();
        phase->Time += std::chrono::duration_cast<std::chrono::microseconds>(now - start_);
        start_ = now;
    }

    /// An object of milliseconds.
    void Write(JsonWriter& json) const {
        json.BeginObject();
        for (const Phase& phase : phases_) json.Key(phase.Name).Value(static_cast<double>(phase.Time.count()) / 1000);
        json.EndObject();
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Phase {
        std::string_view Name;
        std::chrono::microseconds Time;
    };

    Clock::time_point start_ = Clock::now();
    std::vector<Phase> phases_;
};

}  // namespace maquette::command
