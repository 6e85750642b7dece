#include "effect_trial.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>

#include "command/content_path.hpp"
#include "command/limit_flag.hpp"
#include "maquette/fx/effect_description.hpp"

namespace maquette::viewer {

void TryEffect(const std::string& program, const EffectTrial& trial, const std::atomic<bool>& isCancelled,
               std::chrono::milliseconds patience) {
    const auto failure = [&](const std::string& cause) {
        return ContentLoadException("fx-trial-failed", trial.Name, "", cause);
    };
    std::vector<std::string> words{program, std::string(TrialFlag), trial.File, trial.Root, trial.Name};
    for (std::string& limit : command::ListLimitSettings(trial.Limits)) words.push_back(std::move(limit));
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t child = 0;
    const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw failure("no process could be started to try it: " + std::generic_category().message(error));

    const auto deadline = std::chrono::steady_clock::now() + patience;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (isCancelled || std::chrono::steady_clock::now() > deadline) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            throw failure("the shader compiler did not finish, and was stopped");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    if (WIFSIGNALED(status)) throw failure(fmt::format("it crashes the shader compiler (signal {})", WTERMSIG(status)));
    if (status != 0) throw failure(fmt::format("it crashes the shader compiler (status {})", WEXITSTATUS(status)));
}

void CompileOnTrial(const std::vector<std::string>& words) {
    EffectTrial trial{words.at(0), words.at(1), words.at(2)};
    for (std::size_t index = 3; index < words.size(); ++index) command::SetLimit(trial.Limits, words[index]);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    try {
        DescribeEffect(*command::FindContentPath(trial.File, trial.Root).Source, trial.Name, {.Limits = trial.Limits});
    } catch (const Exception&) {
        return;  // The viewer will meet the same error, and show it.
    }
}

}  // namespace maquette::viewer
