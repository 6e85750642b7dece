#include <exception>
#include <new>

#include "command/console.hpp"
#include "command_line.hpp"
#include "session/effect_trial.hpp"
#include "viewer.hpp"

int main(int argc, char** argv) {
    using namespace maquette::viewer;
    try {
        if (argc == 5 && argv[1] == TrialFlag) {
            CompileOnTrial({argv[2], argv[3], argv[4]});
            return Done;
        }
        const std::variant<CommandLine, ExitStatus> parsed = ParseCommandLine(argc, argv);
        if (const ExitStatus* status = std::get_if<ExitStatus>(&parsed)) return *status;
        return RunViewer(std::get<CommandLine>(parsed));
    } catch (const std::bad_alloc&) {
        maquette::command::PrintError("there is not enough memory");
    } catch (const std::exception& error) {
        maquette::command::PrintError(error.what());
    }
    return Failed;
}
