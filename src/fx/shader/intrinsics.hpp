#pragma once

#include <string_view>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

bool IsIntrinsic(std::string_view name);

/// Calls one of HLSL's own functions. The name must be one.
Value CallIntrinsic(Module& module, std::string_view name, const Values& arguments);

/// Fails unless there are `least` to `most` arguments.
void RequireArguments(const Module& module, std::string_view name, const Values& arguments, std::size_t least,
                      std::size_t most);

}  // namespace maquette::fx::shader
