#pragma once

#include <optional>
#include <span>
#include <string>

#include "maquette/math/point.hpp"
#include "model_flags.hpp"

namespace maquette::command {

struct ViewOptions {
    /// These three may be empty.
    std::string File;
    std::string Environment;
    std::string Effect;
    ModelFlags Model;
    bool StartsPaused = false;  ///< Whether a time was given.
    std::optional<Point> Size;
    std::optional<float> UiScale;
    std::string Device;
};

/// Replaces this process with the `maquette-view` beside its executable, which gets `arguments`. The viewer is a
/// program of its own so that the other commands do not load SDL. Throws Exception if it is missing or cannot be run.
[[noreturn]] void BecomeViewer(std::span<char*> arguments);

}  // namespace maquette::command
