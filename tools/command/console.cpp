#include "console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include "maquette/core/exception.hpp"
#include "platform/process.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

std::string_view GetVariable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// One write, so that the lines of processes that share a log stay whole.
void PrintLabelled(const char* label, const char* colour, std::string_view message) {
    const std::string text = ToPrintable(message);
    if (GetTerminalWidth() > 0 && GetVariable("NO_COLOR").empty()) {
        std::fprintf(stderr, "maquette: \x1b[1;%sm%s:\x1b[0m %s\n", colour, label, text.c_str());
    } else {
        std::fprintf(stderr, "maquette: %s: %s\n", label, text.c_str());
    }
}

}  // namespace

void PrintResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Exception("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void PrintNote(std::string_view message) { PrintLabelled("note", "36", message); }

void PrintWarning(std::string_view message) { PrintLabelled("warning", "33", message); }

void PrintError(std::string_view message) { PrintLabelled("error", "31", message); }

void PrintCompilerError(std::string_view message) { std::fprintf(stderr, "%s\n", ToPrintable(message).c_str()); }

std::size_t GetTerminalWidth() { return GetVariable("TERM") == "dumb" ? 0 : platform::MeasureTerminal(); }

}  // namespace maquette::command
