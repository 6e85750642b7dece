#pragma once

#include <string_view>

#include "fx/tokens.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/fx/effect_options.hpp"

namespace maquette::fx {

/// Reads the file `name` with all that it includes, and expands its macros. Throws ContentLoadException.
PreprocessedSource Preprocess(const FileSource& source, std::string_view name, const EffectOptions& options);

}  // namespace maquette::fx
