#pragma once

#include <vector>

#include "fx/syntax/tree.hpp"
#include "fx/tokens.hpp"
#include "maquette/core/limits.hpp"

namespace maquette::fx {

/// Throws ContentLoadException.
Tree Parse(std::vector<Token> tokens, const SourceFiles& sources, const Limits& limits);

}  // namespace maquette::fx
