#pragma once

#include <string>

#include "model_flags.hpp"

namespace maquette::command {

struct InspectOptions {
    std::string File;
    ModelFlags Model;
    bool Json = false;
};

/// Prints what a model holds, and its extent in the chosen pose. Throws Exception.
void Inspect(const InspectOptions& options);

}  // namespace maquette::command
