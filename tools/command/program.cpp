#include "program.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

#include "console.hpp"
#include "limit_flag.hpp"
#include "platform/signals.hpp"

namespace maquette::command {
namespace {

/// Memory may run out where nothing can be thrown: in a destructor, or while an error is being printed.
void ReportUncaughtShortages() {
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr failure = std::current_exception()) std::rethrow_exception(failure);
        } catch (const std::bad_alloc&) {
            std::fputs("maquette: error: there is not enough memory\n", stderr);
            std::_Exit(static_cast<int>(ExitStatus::Failed));
        } catch (...) {
            usual();
        }
        usual();
    });
}

}  // namespace

std::string DescribeFailure(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return "there is not enough memory";
    return AddLimitAdvice(failure.what());
}

int RunMain(ExitStatus (*run)(int argc, char** argv), int argc, char** argv) {
    platform::MakeWriteFaultsErrors();
    ReportUncaughtShortages();
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const std::exception& failure) {
        PrintError(DescribeFailure(failure));
    }
    return static_cast<int>(ExitStatus::Failed);
}

}  // namespace maquette::command
