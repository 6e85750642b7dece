#pragma once

#include <string>

#include "maquette/effects/effect_parameter.hpp"

namespace maquette::viewer {

/// The control that suits a parameter's type and its UIName, UIWidget, UIMin and UIMax annotations. Returns whether it
/// changed the value. If the effect refuses one, `problem` gets the reason.
bool EditParameter(EffectParameter parameter, const std::string& label, bool isBuiltIn, std::string& problem);

}  // namespace maquette::viewer
