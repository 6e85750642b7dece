#pragma once

// --limit NAME=VALUE, where NAME is a field of Limits.

#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/limits.hpp"

namespace maquette::command {

std::vector<std::string> ListLimitNames();

/// Obeys one "NAME=VALUE". The name may be in any case, and the value may end in a unit, as in 8G, 512MiB or 2GB.
/// Throws ArgumentException, which says what was expected.
void SetLimit(Limits& limits, std::string_view setting);

/// A setting for each field, as SetLimit takes it.
std::vector<std::string> ListLimitSettings(const Limits& limits);

/// A message that names a field of Limits gets the flag that raises it, before its "[code]". Any other stays as it is.
std::string AddLimitAdvice(std::string message);

}  // namespace maquette::command
