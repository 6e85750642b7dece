#include "harness.hpp"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string_view>

namespace maquette::bench {
namespace {

double GetSeconds(Clock clock) {
    timespec now{};
    clock_gettime(clock == Clock::Cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double Time(const Side& side, Clock clock) {
    if (side.Reset) side.Reset();
    const double start = GetSeconds(clock);
    side.Run();
    return GetSeconds(clock) - start;
}

std::size_t ReadStatusBytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(key)) return std::stoul(line.substr(key.size())) * 1024;
    }
    throw std::runtime_error("/proc/self/status has no " + std::string(key));
}

/// What was freed is given back first, or its reuse would count as nothing.
std::size_t GetResidentBytes() {
    malloc_trim(0);
    return ReadStatusBytes("VmRSS:");
}

}  // namespace

std::size_t Setting::Scaled(std::size_t count) const {
    return std::max<std::size_t>(static_cast<std::size_t>(std::llround(static_cast<double>(count) * Scale)), 1);
}

std::vector<double> TimeInTurn(const std::vector<Side>& sides, int runs, Clock clock) {
    for (const Side& side : sides) Time(side, clock);
    std::vector<double> least(sides.size(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < runs; ++run) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            least[side] = std::min(least[side], Time(sides[side], clock));
        }
    }
    return least;
}

MemoryWatch::MemoryWatch() : start_(GetResidentBytes()) { ResetPeak(); }

void MemoryWatch::ResetPeak() {
    malloc_trim(0);
    std::ofstream control("/proc/self/clear_refs");
    Require(static_cast<bool>(control << '5' << std::flush), "the peak of resident memory cannot be reset");
}

std::size_t MemoryWatch::GetGrowth() const { return std::max(GetResidentBytes(), start_) - start_; }

std::size_t MemoryWatch::GetPeakGrowth() const { return std::max(ReadStatusBytes("VmHWM:"), start_) - start_; }

void Require(bool condition, const std::string& message) {
    if (!condition) throw std::runtime_error(message);
}

}  // namespace maquette::bench
