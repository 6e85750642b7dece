#pragma once

#include <string_view>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

/// tex2D, texCUBElod and their kin.
bool IsTextureFunction(std::string_view name);
Value CallTextureFunction(Module& module, std::string_view name, const Values& arguments);

/// `texture.name(arguments)`.
Value CallTextureMethod(Module& module, const Value& texture, std::string_view name, const Values& arguments);

/// `texture[position]`.
Value GetTexel(Module& module, const Value& texture, const Value& position);

}  // namespace maquette::fx::shader
