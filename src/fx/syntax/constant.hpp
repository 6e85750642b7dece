#pragma once

// Arithmetic on values that are known without running a shader.

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fx/syntax/tree.hpp"

namespace maquette::fx {

/// Floats keep a double's precision until they are stored, as in Direct3D's compiler.
struct Constant {
    fx::Type Type;                ///< An initialiser list's is Void.
    std::vector<double> Numbers;  ///< Element by element, member by member, row by row.

    /// Whether it is one scalar, vector or matrix.
    bool IsPlain() const { return Type.IsNumeric() && Type.Sizes.empty(); }
};

/// A scalar for 1, else a vector.
Type MakeVectorType(BaseType base, std::size_t size);

/// As a cast gives it. Integers wrap, and a NaN makes 0.
double ConvertNumber(double number, BaseType base);

/// The position that a number picks among `count` things, clamped.
std::size_t ClampIndex(double index, std::size_t count);

/// The type in which an operator works on these two.
BaseType Promote(BaseType left, BaseType right);

/// The type of what the binary operator gives when it works in `base`.
BaseType GetResultBase(std::string_view operation, BaseType base);

/// An integer divided by zero gives 0.
double ApplyOperator(std::string_view operation, double left, double right, BaseType base);

/// A plain value as a plain type, by repeating a scalar or dropping what is left over. Empty if it is too small.
std::optional<Constant> Reshape(const Constant& value, const Type& type);

/// Gives plain values the one shape that an operator needs. False if there is none.
bool Unify(std::span<Constant> values);

/// One of HLSL's functions. Empty if it is not known here, or does not take these arguments.
std::optional<Constant> CallIntrinsic(std::string_view name, std::vector<Constant> arguments);

}  // namespace maquette::fx
