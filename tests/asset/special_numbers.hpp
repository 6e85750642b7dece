#pragma once

#include <limits>

namespace maquette::test {

inline constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();
inline constexpr float Infinity = std::numeric_limits<float>::infinity();

}  // namespace maquette::test
