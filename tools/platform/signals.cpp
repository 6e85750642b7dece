#include "signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>

namespace maquette::platform {
namespace {

using SignalAction = struct sigaction;

constexpr std::array StopSignals{SIGINT, SIGTERM, SIGHUP};

// A handler has no other way to speak to the program.
std::atomic<int> heldSignal = 0;
std::array<SignalAction, StopSignals.size()> formerActions{};

}  // namespace

void MakeWriteFaultsErrors() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // It gets the lowest free number, and is open the wrong way round, so that using it still fails.
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

HeldSignals::HeldSignals() {
    SignalAction hold{};
    hold.sa_handler = [](int number) { heldSignal = number; };
    hold.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    for (std::size_t index = 0; index < StopSignals.size(); ++index) {
        sigaction(StopSignals[index], nullptr, &formerActions[index]);
        if (formerActions[index].sa_handler != SIG_IGN) sigaction(StopSignals[index], &hold, nullptr);
    }
}

HeldSignals::~HeldSignals() {
    for (std::size_t index = 0; index < StopSignals.size(); ++index) {
        sigaction(StopSignals[index], &formerActions[index], nullptr);
    }
    if (const int number = heldSignal.exchange(0); number != 0) std::raise(number);
}

}  // namespace maquette::platform
