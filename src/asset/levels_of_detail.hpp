#pragma once

#include <cstddef>

#include "maquette/asset/model_data.hpp"

namespace maquette {

/// How many levels a part may have beside itself.
inline constexpr std::size_t MostStoredLevels = 31;

}  // namespace maquette
