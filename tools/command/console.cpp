#include "console.hpp"

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include "maquette/core/exception.hpp"
#include "text.hpp"

namespace maquette::command {

void PrintResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Exception("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void PrintNote(std::string_view message) { std::fprintf(stderr, "maquette: note: %s\n", ToPrintable(message).c_str()); }

void PrintWarning(std::string_view message) {
    std::fprintf(stderr, "maquette: warning: %s\n", ToPrintable(message).c_str());
}

void PrintError(std::string_view message) {
    std::fprintf(stderr, "maquette: error: %s\n", ToPrintable(message).c_str());
}

void PrintCompilerError(std::string_view message) { std::fprintf(stderr, "%s\n", ToPrintable(message).c_str()); }

}  // namespace maquette::command
