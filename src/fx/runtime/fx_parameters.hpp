#pragma once

#include "effects/effect_state.hpp"
#include "fx/runtime/effect_values.hpp"

namespace maquette::fx {

/// Makes `listed` the parameters of the module that `values` has now. Those of `listed` and `retired` that still have
/// their name and shape are used again, so that handles keep working, and the others end up in `retired`.
void ListParameters(detail::EffectState& effect, EffectValues& values, detail::ParameterList& listed,
                    detail::ParameterList& retired);

}  // namespace maquette::fx
