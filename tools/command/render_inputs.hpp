#pragma once

#include <string>
#include <vector>

#include "maquette/core/exception.hpp"

namespace maquette::command {

struct Input {
    std::string File;
    bool WasFound = false;  ///< In a folder, by its extension, and not named by the user.
    std::string Fault;      ///< Why this folder could not be listed. Empty for a file.
};

/// The paths, then those in the file `list`, if one is named ("-" is standard input). Each folder gives way to the
/// files below it that have a model's extension, in the order of their names' bytes. Hidden files and folders, and
/// links that would loop, are passed over. Throws Exception if the list cannot be read.
std::vector<Input> GatherInputs(const std::vector<std::string>& paths, const std::string& list);

/// Whether the error only says that a file found in a folder is a texture, a clip or other content that shares its
/// container, and so its extension, with models.
bool IsOtherContent(const Input& input, const ContentLoadException& error);

}  // namespace maquette::command
