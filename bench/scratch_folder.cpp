#include "scratch_folder.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "harness.hpp"

namespace maquette::bench {
namespace {

/// Passes the blocked signals on to the worker, until it and all that it left behind have ended. Returns its status.
int WaitForAll(pid_t worker, const sigset_t& blocked) {
    int result = 0;
    for (bool isRunning = true;;) {
        int status = 0;
        const pid_t ended = waitpid(-1, &status, WNOHANG);
        if (ended < 0) return result;
        if (ended == worker) {
            result = status;
            isRunning = false;
        } else if (ended == 0) {
            const int received = sigwaitinfo(&blocked, nullptr);
            if (isRunning && received > 0 && received != SIGCHLD) kill(worker, received);
        }
    }
}

}  // namespace

int RunInScratchFolder(const std::function<int()>& work) {
    sigset_t blocked;
    sigset_t usual;
    sigemptyset(&blocked);
    for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&blocked, number);
    sigprocmask(SIG_BLOCK, &blocked, &usual);
    std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, there would be nothing to wait for.
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    std::string folder = (std::filesystem::temp_directory_path() / "maquette-bench-XXXXXX").string();
    Require(mkdtemp(folder.data()) != nullptr, "cannot make a temporary folder");
    const pid_t worker = fork();
    if (worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        sigprocmask(SIG_SETMASK, &usual, nullptr);
        setenv("TMPDIR", folder.c_str(), 1);
        return work();
    }
    const int status = worker > 0 ? WaitForAll(worker, blocked) : 0;
    std::filesystem::remove_all(folder);
    Require(worker > 0, "no process can be made for the benchmarks");

    sigprocmask(SIG_SETMASK, &usual, nullptr);
    if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

}  // namespace maquette::bench
