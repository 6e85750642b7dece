#pragma once

#include <cstdint>

namespace maquette {

/// How a new value must compare with a stored or reference one to pass: Less is `new < stored`.
enum class CompareFunction : std::uint8_t { Always, Never, Less, LessEqual, Equal, GreaterEqual, Greater, NotEqual };

}  // namespace maquette
