#pragma once

// Reading and writing parts of values.

#include <functional>
#include <string>
#include <string_view>

#include "fx/shader/module.hpp"

namespace maquette::fx::shader {

/// The global with this index in the block of constants. An array or a struct is left for Load.
Value LocateUniform(Module& module, int global);
/// Gives Text to a value that has only a Place.
Value Load(Module& module, Value value);

/// `value.name`: a member or a swizzle.
Value GetMember(Module& module, const Value& value, std::string_view name);
/// `value[index]`. An index that is not constant is clamped.
Value GetElement(Module& module, const Value& value, const Value& index);
Value GetElement(Module& module, const Value& value, int index);
/// The members, elements, rows or components. Each repeats the value's Text.
Values Split(Module& module, const Value& value);

/// Fails unless the value can be assigned to, and returns it as Writable.
Value RequireWritable(Module& module, Value value);
/// `target = source`.
Value Store(Module& module, const Value& target, const Value& source);
/// Module::Apply by reference, for arguments that may be matrix swizzles.
Value ApplyInPlace(Module& module, const Type& result, const Values& arguments,
                   const std::function<std::string(const Values&)>& body);

}  // namespace maquette::fx::shader
