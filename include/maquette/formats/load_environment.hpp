#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "maquette/asset/environment_data.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/limits.hpp"

namespace maquette {

struct EnvironmentOptions {
    maquette::Limits Limits;
    /// Runs the filtering. Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
    /// Where filtered environments are kept; an empty name keeps none. If it is not given, the first that is set of
    /// $MAQUETTE_CACHE_DIR, $XDG_CACHE_HOME/maquette and $HOME/.cache/maquette. Processes may share the folder.
    std::optional<std::string> CacheFolder;
    /// The side of the sharpest reflections' cube: a power of two from 16 to 1024.
    int CubeSize = 256;
};

/// Reads a Radiance .hdr panorama and filters it, unless the cache holds the result for the same content. A cache that
/// is damaged or cannot be written only costs time. Needs no GPU, and is safe on any thread.
/// Throws ContentLoadException, and ArgumentOutOfRangeException for a wrong CubeSize.
EnvironmentData LoadEnvironment(const FileSource& source, std::string_view name,
                                const EnvironmentOptions& options = {});

}  // namespace maquette
