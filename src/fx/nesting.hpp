#pragma once

#include <algorithm>
#include <cstdint>

#include "maquette/core/limits.hpp"

namespace maquette::fx {

/// What a thread's stack allows: this compiler and glslang both recurse.
constexpr std::uint32_t DeepestEffectNesting = 512;

inline std::uint32_t GetDeepestNesting(const Limits& limits) {
    return std::min(limits.MaxNesting, DeepestEffectNesting);
}

/// Ends a refusal. It names the limit only if raising that would help.
inline const char* NameNestingLimit(const Limits& limits) {
    return limits.MaxNesting < DeepestEffectNesting ? "Limits::MaxNesting" : "the most that the compiler can follow";
}

}  // namespace maquette::fx
