#pragma once

namespace maquette::command {

/// Reads the arguments, runs the command and returns the exit status. Throws whatever the command does.
int RunCommandLine(int argc, char** argv);

}  // namespace maquette::command
