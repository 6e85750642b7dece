#include "harness.hpp"

#include <algorithm>
#include <ctime>
#include <limits>
#include <stdexcept>

namespace maquette::bench {
namespace {

double GetCpuSeconds() {
    timespec now{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double Time(const std::function<void()>& reset, const std::function<void()>& work) {
    if (reset) reset();
    const double start = GetCpuSeconds();
    work();
    return GetCpuSeconds() - start;
}

}  // namespace

Timing Measure(const Comparison& comparison) {
    Time(comparison.ResetOurs, comparison.Ours);
    Time(comparison.ResetPeer, comparison.Peer);
    Timing least{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    for (int run = 0; run < comparison.Runs; ++run) {
        least.Ours = std::min(least.Ours, Time(comparison.ResetOurs, comparison.Ours));
        least.Peer = std::min(least.Peer, Time(comparison.ResetPeer, comparison.Peer));
    }
    comparison.Check();
    return least;
}

void Require(bool condition, const std::string& message) {
    if (!condition) throw std::runtime_error(message);
}

}  // namespace maquette::bench
