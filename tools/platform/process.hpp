#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace maquette::platform {

/// A link to this process's program. It runs the same program even after the file has been replaced.
inline constexpr const char* OwnProgram = "/proc/self/exe";

/// The columns of standard error. 0 unless it is a terminal.
std::size_t MeasureTerminal();

/// 0 where the system does not say.
std::int64_t MeasureResidentBytes();

/// Gives the system back the pages that the heap no longer uses.
void ReturnFreeMemory();

/// For a process that may well crash.
void DisableCoreFiles();

/// `words` are a program's path and its arguments. Throws std::system_error if it cannot be run.
[[noreturn]] void ReplaceProcess(std::vector<std::string> words);

struct ChildEnd {
    bool WasSignalled = false;
    int Number = 0;  ///< The signal, or else the exit status.
};

/// Runs a program with no input or output, and waits for it. If `givesUp` becomes true first, it kills the child and
/// returns nothing. Throws std::system_error if it cannot be run.
std::optional<ChildEnd> RunChild(std::vector<std::string> words, const std::function<bool()>& givesUp);

}  // namespace maquette::platform
