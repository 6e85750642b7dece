#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "fx/compiled_effect.hpp"
#include "fx/effect/effect_layout.hpp"

namespace maquette::fx {

/// Makes the programs of one effect. A shader that several passes share is compiled once.
struct ProgramBuilder {
    /// Throws ContentLoadException, at the user's line.
    Program Build(const ShaderCalls& calls);

    const fx::Tree& Tree;
    const EffectLayout& Layout;
    const SourceFiles& Sources;
    const EffectOptions& Options;
    maquette::Report& Report;
    /// SPIR-V, by the HLSL that it was made from.
    std::unordered_map<std::string, std::vector<std::uint32_t>> Compiled{};
};

}  // namespace maquette::fx
