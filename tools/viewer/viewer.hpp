#pragma once

#include "command/program.hpp"
#include "command/view.hpp"

namespace maquette::viewer {

/// Opens the window and runs until it is closed. Throws Exception if a named file is missing, or if there is no display
/// or GPU.
command::ExitStatus RunViewer(const command::ViewOptions& options);

}  // namespace maquette::viewer
