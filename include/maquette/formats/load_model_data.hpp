#pragma once

#include <memory>
#include <string_view>

#include "maquette/asset/model_data.hpp"
#include "maquette/core/executor.hpp"
#include "maquette/core/file_source.hpp"
#include "maquette/core/limits.hpp"

namespace maquette {

struct LoadOptions {
    /// Refuses a file whose report would hold a warning.
    bool Strict = false;
    maquette::Limits Limits;
    /// Runs the parallel parts of a load. Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
};

/// Reads and checks the model file `name`, and what it refers to. Its content decides the format, not its name.
/// Needs no GPU, and is safe on any thread. Throws ContentLoadException.
ModelData LoadModelData(const FileSource& source, std::string_view name, const LoadOptions& options = {});

}  // namespace maquette
