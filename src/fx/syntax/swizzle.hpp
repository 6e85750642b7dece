#pragma once

#include <string_view>
#include <vector>

#include "fx/syntax/tree.hpp"

namespace maquette::fx {

/// The components, counted along the rows, that `zyx`, `_m01_m10` or `_12_21` picks from a scalar, a vector or a
/// matrix. Empty if it is no swizzle of this type.
std::vector<int> FindSwizzle(std::string_view name, const Type& type);

}  // namespace maquette::fx
