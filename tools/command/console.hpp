#pragma once

#include <cstddef>
#include <string_view>

namespace maquette::command {

/// Writes to standard output, as it is. Throws Exception if that fails, as on a full disk.
void PrintResult(std::string_view text);

/// These write one line to standard error. The message may hold any bytes. On a terminal the word before it is in
/// colour, unless NO_COLOR is set.
void PrintNote(std::string_view message);
void PrintWarning(std::string_view message);
void PrintError(std::string_view message);
/// With nothing before it, so that an editor can jump to the "file:line:" that it starts with.
void PrintCompilerError(std::string_view message);

/// The columns of standard error. 0 unless it is a terminal that can rewrite a line.
std::size_t GetTerminalWidth();

}  // namespace maquette::command
