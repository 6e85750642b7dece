#pragma once

#include <span>

namespace maquette::command {

/// Replaces this process with the `maquette-view` beside its executable, which gets `arguments`. The viewer is a
/// program of its own so that the other commands do not load SDL. Throws Exception if it is missing or cannot be run.
[[noreturn]] void BecomeViewer(std::span<char*> arguments);

}  // namespace maquette::command
