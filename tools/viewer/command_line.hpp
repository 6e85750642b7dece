#pragma once

#include <optional>
#include <string>
#include <variant>

#include "command/model_flags.hpp"
#include "maquette/math/point.hpp"

namespace maquette::viewer {

enum ExitStatus { Done = 0, Failed = 1, WrongUsage = 2 };

struct CommandLine {
    /// These three may be empty.
    std::string File;
    std::string Environment;
    std::string Effect;
    command::ModelFlags Model;
    bool HasTime = false;
    std::optional<Point> Size;
    std::optional<float> UiScale;
    std::string Device;
};

/// Gives a status instead once it has printed the help, the version or a mistake.
std::variant<CommandLine, ExitStatus> ParseCommandLine(int argc, char** argv);

}  // namespace maquette::viewer
