#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "fx/tokens.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/fx/effect_options.hpp"

namespace maquette::fx {

/// Reads the file `name` with all that it includes, and expands its macros. Throws ContentLoadException.
PreprocessedSource Preprocess(const FileSource& source, std::string_view name, const EffectOptions& options);

/// For SourceFiles::File::Hash. It may differ from one build to the next.
std::uint64_t HashSource(std::span<const std::byte> contents);

}  // namespace maquette::fx
