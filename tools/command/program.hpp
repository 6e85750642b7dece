#pragma once

// How the command and the viewer start and end.

#include <exception>
#include <string>

namespace maquette::command {

enum class ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

inline constexpr const char* ExitStatusHelp = "0 done, 1 an input was refused or the work failed, 2 wrong usage.";

/// What to tell the user of an exception.
std::string DescribeFailure(const std::exception& failure);

/// The whole of `main`. Whatever `run` throws becomes a line of error and a status.
int RunMain(ExitStatus (*run)(int argc, char** argv), int argc, char** argv);

}  // namespace maquette::command
