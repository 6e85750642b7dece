#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "fx/shader/user_call.hpp"

namespace maquette::fx::shader {

/// One stage as HLSL, whose entry point is `main`.
struct PrintedShader {
    std::string Text;
    Location At;                       ///< The user's function, or else the pass.
    std::vector<Port> Inputs;          ///< By location.
    std::vector<SamplerUse> Samplers;  ///< By binding.
    std::set<int> Uniforms;            ///< Indices into Tree::Globals.
    std::uint32_t ColorOutputs = 0;
    bool ReadsInstanceId = false;
};

/// For a pass that has none, one that gives the vertices' COLOR0.
PrintedShader PrintPixelShader(const EffectContext& effect, const ShaderCalls& calls);

/// It writes `varyings`, by location, and nothing else. For a pass that has none, one that transforms the position and
/// passes on the vertex elements with those semantics.
PrintedShader PrintVertexShader(const EffectContext& effect, const ShaderCalls& calls,
                                const std::vector<Port>& varyings);

}  // namespace maquette::fx::shader
