#pragma once

#include "program.hpp"

namespace maquette::command {

/// Reads the arguments and runs the command. Throws whatever that does.
ExitStatus RunCommandLine(int argc, char** argv);

}  // namespace maquette::command
