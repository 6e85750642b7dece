#pragma once

#include <string_view>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

/// The remainder of floats, with the sign of the dividend, as a pattern for Componentwise.
inline constexpr std::string_view FloatRemainder = "$0 - $1 * trunc($0 / $1)";

/// What these scalars, vectors and matrices all become when they meet: the smallest shape that is not a scalar, of the
/// widest base.
Type FindCommonType(Module& module, const Values& values);

/// Fills `pattern` with the values, each evaluated once: $0 is the first, and $T its type.
Value Substitute(Module& module, const Type& result, std::string_view pattern, const Values& values);

/// Converts the values to the type `common`, and applies `pattern`: to each row, if that is a matrix.
Value Componentwise(Module& module, const Type& common, BaseType result, std::string_view pattern, Values values);

/// + - ! ~
Value ApplyUnary(Module& module, std::string_view symbol, const Value& operand);
Value ApplyBinary(Module& module, std::string_view symbol, const Value& left, const Value& right);
/// `target symbol= operand`. With `givesOld` its value is that of the target before, as for `target++`.
Value ApplyCompound(Module& module, std::string_view symbol, const Value& target, const Value& operand,
                    bool givesOld = false);
/// `condition ? whenTrue : whenFalse`, which evaluates all three.
Value Select(Module& module, const Value& condition, const Value& whenTrue, const Value& whenFalse);

}  // namespace maquette::fx::shader
