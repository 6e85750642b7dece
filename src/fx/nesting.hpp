#pragma once

#include <algorithm>
#include <cstdint>

#include "maquette/core/limits.hpp"

namespace maquette::fx {

/// Limits::MaxNesting, as far as a thread's stack allows: this compiler and glslang both recurse.
inline std::uint32_t GetDeepestNesting(const Limits& limits) { return std::min<std::uint32_t>(limits.MaxNesting, 512); }

}  // namespace maquette::fx
