#pragma once

#include "flag_values.hpp"
#include "maquette/effects/effect.hpp"
#include "model_flags.hpp"

namespace maquette::command {

/// Obeys one --set. False if the effect has no parameter with that semantic or name. Throws Exception if the value does
/// not suit the parameter, or if the name goes on to an element or a member that it lacks. `load` is for a texture.
bool ApplySetting(const Effect& effect, const Setting& setting, const LoadFlags& load);

}  // namespace maquette::command
