#pragma once

#include <optional>
#include <string>
#include <vector>

#include "maquette/core/limits.hpp"

namespace maquette {

/// How an .fx file is compiled.
struct EffectOptions {
    /// Each is NAME, which means 1, or NAME=VALUE.
    std::vector<std::string> Defines;
    /// Folders, from the content root, that an #include searches after the including file's own.
    std::vector<std::string> IncludeFolders;
    /// Refuses a file whose report would hold a warning.
    bool Strict = false;
    maquette::Limits Limits;
    /// Where compiled shaders are kept, by default with the filtered environments. Empty turns the cache off.
    std::optional<std::string> CacheFolder;
};

}  // namespace maquette
