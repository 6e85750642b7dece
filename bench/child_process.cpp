#include "child_process.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <string_view>
#include <utility>

#include "harness.hpp"

namespace maquette::bench {
namespace {

constexpr int NotStarted = 127;

std::vector<char*> ToNullTerminated(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

void InheritEnvironment(std::vector<std::string>& settings) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view setting = *entry;
        const std::string_view name = setting.substr(0, setting.find('=') + 1);
        const auto overrides = [name](const std::string& other) { return other.starts_with(name); };
        if (std::ranges::none_of(settings, overrides)) settings.emplace_back(setting);
    }
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, std::vector<std::string> settings) : name_(command.at(0)) {
    InheritEnvironment(settings);
    const std::vector<char*> arguments = ToNullTerminated(command);
    const std::vector<char*> environment = ToNullTerminated(settings);
    // A child of posix_spawn would inherit this process's peak of memory. This one inherits only its present heap.
    id_ = fork();
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execvpe(arguments[0], arguments.data(), environment.data());
        _exit(NotStarted);
    }
    Require(id_ > 0, "no process can be made for " + name_);
}

ChildProcess::~ChildProcess() {
    if (id_ <= 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::size_t ChildProcess::Wait() {
    int status = 0;
    rusage usage{};
    Require(id_ > 0 && wait4(std::exchange(id_, -1), &status, 0, &usage) > 0, name_ + " cannot be waited for");
    Require(!WIFEXITED(status) || WEXITSTATUS(status) != NotStarted, name_ + " cannot be started: is it installed?");
    Require(status == 0, name_ + " failed");
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

}  // namespace maquette::bench
