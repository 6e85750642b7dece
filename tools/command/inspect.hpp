#pragma once

#include <string>

#include "model_flags.hpp"

namespace maquette::command {

struct InspectOptions {
    std::string File;
    ModelFlags Model;
    bool Json = false;
    bool All = false;  ///< Whether the summary cuts nothing short.
};

/// Prints what a model holds, and its extent in the chosen pose. Throws Exception.
void Inspect(const InspectOptions& options);

}  // namespace maquette::command
