#pragma once

#include <functional>
#include <string>
#include <vector>

namespace maquette::bench {

/// The same work done twice. Each side keeps its answer somewhere that Check can read.
struct Comparison {
    std::string PeerName;
    std::function<void()> Ours;
    std::function<void()> Peer;
    /// Called once, after both sides have run. It throws if their answers differ.
    std::function<void()> Check;
    /// Optional, and called untimed before each run of a side: for dropping the last answer, say.
    std::function<void()> ResetOurs;
    std::function<void()> ResetPeer;
    /// How often each side is timed, after one run to warm it.
    int Runs = 9;
};

struct Benchmark {
    std::string Name;
    /// Builds the inputs. It is called only if the benchmark is chosen, and what it returns is dropped afterwards.
    std::function<Comparison()> Prepare;
};

/// Each side's least time for one run, in seconds of the whole process's CPU time, so threads earn nothing.
struct Timing {
    double Ours = 0;
    double Peer = 0;
};

/// Runs the sides in turn, so that both meet the same noise, and then checks their answers.
Timing Measure(const Comparison& comparison);

/// Throws std::runtime_error with the message unless the condition holds. For Comparison::Check.
void Require(bool condition, const std::string& message);

// One function for each file of benchmarks. main.cpp calls them all.
void AddAnimationBenchmarks(std::vector<Benchmark>& benchmarks);
void AddLoadBenchmarks(std::vector<Benchmark>& benchmarks);
void AddMathBenchmarks(std::vector<Benchmark>& benchmarks);

}  // namespace maquette::bench
