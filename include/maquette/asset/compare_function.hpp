#pragma once

#include <cstdint>

namespace maquette {

enum class CompareFunction : std::uint8_t { Always, Never, Less, LessEqual, Equal, GreaterEqual, Greater, NotEqual };

}  // namespace maquette
