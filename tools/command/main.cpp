#include <cstdlib>
#include <exception>
#include <new>

#include "command_line.hpp"
#include "console.hpp"

int main(int argc, char** argv) {
    using namespace maquette::command;
    try {
        return RunCommandLine(argc, argv);
    } catch (const std::bad_alloc&) {
        PrintError("there is not enough memory");
    } catch (const std::exception& error) {
        PrintError(error.what());
    }
    return EXIT_FAILURE;
}
