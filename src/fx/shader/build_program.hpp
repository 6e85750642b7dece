#pragma once

#include <span>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/effect/effect_layout.hpp"

namespace maquette::fx {

// These throw ContentLoadException, at the user's line.

/// Finds the mistakes in the shaders, and the limits that they pass, without glslang.
void CheckPrograms(std::span<const ShaderCalls> calls, const Tree& tree, const EffectLayout& layout,
                   const SourceFiles& sources, const Limits& limits);

/// One for each of `calls`. A shader that several share is compiled once.
std::vector<Program> BuildPrograms(std::span<const ShaderCalls> calls, const Tree& tree, const EffectLayout& layout,
                                   const SourceFiles& sources, const EffectOptions& options, Report& report);

}  // namespace maquette::fx
