#pragma once

#include <optional>
#include <string>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

/// Integers wrap, as they do in a shader.
Value MakeConstant(BaseType base, double number);
Value MakeZero(Module& module, const Type& type);

/// How poor a fit `from` is where `to` is wanted: 0 if they are the same, and nothing if it needs a cast or cannot be.
std::optional<int> RankConversion(Module& module, const Type& from, const Type& to);
/// The least rank of a conversion that changes more than the type of the components.
inline constexpr int ReshapingRank = 8;

/// An implicit conversion, which spreads a scalar and drops surplus components.
Value Convert(Module& module, const Value& value, const Type& to);
/// `(to)value`.
Value Cast(Module& module, const Value& value, const Type& to);

/// What follows the = of a declaration that takes the components of `items` in order. For a plain type it is also an
/// expression.
std::string Assemble(Module& module, const Type& type, const Values& items);

}  // namespace maquette::fx::shader
