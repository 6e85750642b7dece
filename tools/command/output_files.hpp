#pragma once

#include <span>
#include <string>

#include "maquette/core/file_output.hpp"

namespace maquette::command {

/// WriteFilesAtomically, during which a request to stop waits, so that it leaves no temporary file.
/// For the main thread.
void WriteOutputs(std::span<const OutputFile> files);
void WriteOutput(const std::string& path, std::span<const std::byte> contents);

}  // namespace maquette::command
