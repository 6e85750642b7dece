#pragma once

#include "maquette/graphics/render_states.hpp"
#include "maquette/graphics/sampler_state.hpp"

namespace maquette::detail {

// Each returns its argument, or throws ArgumentException if a field holds a value that has no meaning.

const BlendState& Checked(const BlendState& state);
const DepthStencilState& Checked(const DepthStencilState& state);
const RasterizerState& Checked(const RasterizerState& state);
const SamplerState& Checked(const SamplerState& state);

}  // namespace maquette::detail
