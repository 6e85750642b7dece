#pragma once

#include "command_line.hpp"

namespace maquette::viewer {

/// Opens the window and runs until it is closed. Throws Exception if a named file is missing, or if there is no display
/// or GPU.
ExitStatus RunViewer(const CommandLine& line);

}  // namespace maquette::viewer
