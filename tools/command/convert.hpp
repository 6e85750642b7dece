#pragma once

#include <optional>
#include <string>

#include "model_flags.hpp"

namespace maquette::command {

struct ConvertOptions {
    std::string Input;
    std::string Output;
    ModelFlags Model;
    bool FreezesPose = false;   ///< Whether a time was given, at which the clip's pose becomes the rest pose.
    std::optional<int> Levels;  ///< How many levels of detail replace the file's own.
    bool Compress = false;
    bool AcceptWarnings = false;
    bool All = false;  ///< Whether to print notes too, every warning and every file's name.
};

/// Writes the model in the format that the output's extension names, and prints what it wrote. Throws Exception.
void Convert(const ConvertOptions& options);

}  // namespace maquette::command
