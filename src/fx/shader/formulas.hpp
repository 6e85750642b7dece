#pragma once

// The intrinsics that take scalars, vectors or matrices of one shape and give that shape back.

#include <string_view>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

bool IsFormula(std::string_view name);

/// The name must be one.
Value CallFormula(Module& module, std::string_view name, const Values& arguments);

}  // namespace maquette::fx::shader
