#pragma once

// What each target's folder defines.

#include <string>
#include <string_view>
#include <vector>

namespace maquette::fuzz {

/// Loads `input` and uses the result. A ContentLoadException is a refusal; any other exception is a finding.
void RunTarget(std::string_view input);

/// Inputs for the fuzzer to start from. Every one must load.
std::vector<std::string> MakeSeeds();

}  // namespace maquette::fuzz
