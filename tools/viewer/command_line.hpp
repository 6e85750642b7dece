#pragma once

#include "command/program.hpp"

namespace maquette::viewer {

/// Reads the arguments and runs the viewer, or the trial of an effect. Throws whatever they do.
command::ExitStatus RunCommandLine(int argc, char** argv);

}  // namespace maquette::viewer
