#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <fstream>
#include <system_error>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace maquette::platform {
namespace {

/// With a null after the last.
std::vector<char*> ToArguments(std::vector<std::string>& words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    return arguments;
}

}  // namespace

std::size_t MeasureTerminal() {
    if (isatty(STDERR_FILENO) == 0) return 0;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::int64_t MeasureResidentBytes() {
    std::int64_t mappedPages = 0;
    std::int64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE);
}

void ReturnFreeMemory() {
#ifdef __GLIBC__
    // glibc would keep the pages of each thread's largest model, and more as its heaps fragment. It also learns to put
    // ever larger blocks in those heaps, unless it is given a size from which to map them.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    malloc_trim(0);
#endif
}

void DisableCoreFiles() {
    const rlimit none{0, 0};
    setrlimit(RLIMIT_CORE, &none);
}

void ReplaceProcess(std::vector<std::string> words) {
    const std::vector<char*> arguments = ToArguments(words);
    execv(words.front().c_str(), arguments.data());
    throw std::system_error(errno, std::generic_category());
}

std::optional<ChildEnd> RunChild(std::vector<std::string> words, const std::function<bool()>& givesUp) {
    const std::vector<char*> arguments = ToArguments(words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    pid_t child = 0;
    const int error = posix_spawn(&child, words.front().c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());

    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (givesUp()) {
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            return std::nullopt;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return WIFSIGNALED(status) ? ChildEnd{true, WTERMSIG(status)} : ChildEnd{false, WEXITSTATUS(status)};
}

}  // namespace maquette::platform
