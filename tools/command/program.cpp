#include "program.hpp"

#include <new>

#include "console.hpp"
#include "limit_flag.hpp"

namespace maquette::command {

std::string DescribeFailure(const std::exception& failure) {
    if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return "there is not enough memory";
    return AddLimitAdvice(failure.what());
}

int RunMain(ExitStatus (*run)(int argc, char** argv), int argc, char** argv) {
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const std::exception& failure) {
        PrintError(DescribeFailure(failure));
    }
    return static_cast<int>(ExitStatus::Failed);
}

}  // namespace maquette::command
