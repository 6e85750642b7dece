#pragma once

// The parts of file_output.hpp's implementation.

#include <span>
#include <string>
#include <system_error>

#include "maquette/core/file_output.hpp"

namespace maquette::os {

/// With its last slash. Empty for a bare name.
inline std::string GetFolder(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Throws std::system_error.
void WriteAll(int descriptor, std::span<const std::byte> contents);

[[noreturn]] void ThrowWriteFailure(const std::string& path, const std::error_code& error);

/// Replaces files of one folder so that, wherever the process is killed, their names lead all to the old contents or
/// all to the new. Returns false, with nothing changed, if one is a link, a pipe or in another folder, or if the file
/// system lacks links or locks. Throws Exception, also with nothing changed.
bool SwitchFiles(std::span<const OutputFile> files);

}  // namespace maquette::os
