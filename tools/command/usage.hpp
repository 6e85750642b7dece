#pragma once

// What the parser knows of the command line, as plain data, and the documents that are made from it.

#include <string>
#include <vector>

namespace maquette::command {

struct FlagUsage {
    std::vector<std::string> Names;  ///< With their dashes. None for a positional argument.
    /// Such as "DIR", "FILE.hdr" or "neutral|aces|none": words in lower case stand for themselves. Empty for a switch.
    std::string Value;
    std::string Help;
    std::string Group;
    bool Repeats = false;
};

struct Example {
    std::string Purpose;
    std::string Line;
};

struct CommandUsage {
    std::string Name;
    std::string Help;
    std::vector<FlagUsage> Flags;
    std::vector<Example> Examples;
};

struct Usage {
    std::string Version;
    std::string ExitStatus;
    CommandUsage Program;
    std::vector<CommandUsage> Commands;
};

/// A script for bash to source.
std::string ToBashCompletion(const Usage& usage);

/// maquette(1), in roff.
std::string ToManPage(const Usage& usage);

}  // namespace maquette::command
