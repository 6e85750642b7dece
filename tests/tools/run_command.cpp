#include "tools/run_command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/files.hpp"

namespace maquette::test {
namespace {

std::vector<char*> ToPointers(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> MergeEnvironment(const std::vector<std::string>& overrides) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
    for (const std::string& added : overrides) {
        const std::string name = added.substr(0, added.find('=') + 1);
        std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(name); });
        entries.push_back(added);
    }
    return entries;
}

int Wait(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

const char* GetCommandPath() { return MAQUETTE_COMMAND; }

CommandResult RunMaquette(const std::vector<std::string>& arguments, const CommandOptions& options) {
    return RunProgram(MAQUETTE_COMMAND, arguments, options);
}

CommandResult RunProgram(const char* program, const std::vector<std::string>& arguments,
                         const CommandOptions& options) {
    const TemporaryFolder captures;
    const std::filesystem::path output = captures.Write("output", "");
    const std::filesystem::path errors = captures.Write("errors", "");
    std::vector<std::string> words{program};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<std::string> environment = MergeEnvironment(options.Environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                     (options.OutputFile.empty() ? output : options.OutputFile).c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors.c_str(), O_WRONLY, 0);
    if (!options.Folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.Folder.c_str());
    pid_t process = 0;
    const int error =
        posix_spawn(&process, program, &actions, nullptr, ToPointers(words).data(), ToPointers(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), program);

    const int status = Wait(process);
    return {status, ReadWholeFile(output), ReadWholeFile(errors)};
}

testing::AssertionResult FailsWith(const CommandResult& result, int status,
                                   std::initializer_list<std::string_view> fragments) {
    const auto failure = [&](std::string_view fault) {
        return testing::AssertionFailure() << fault << "; status " << result.Status << ", errors: " << result.Errors;
    };
    if (result.Status != status) return failure("wrong exit status");
    if (!result.Output.empty()) return failure("it printed a result");
    if (!result.Errors.starts_with("maquette: error: ") || result.Errors.find('\n') != result.Errors.size() - 1) {
        return failure("not one line of error");
    }
    for (const std::string_view fragment : fragments) {
        if (result.Errors.find(fragment) == std::string::npos) return failure("no mention of " + std::string(fragment));
    }
    return testing::AssertionSuccess();
}

}  // namespace maquette::test
