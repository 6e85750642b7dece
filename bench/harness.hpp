#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "maquette/core/executor.hpp"

namespace maquette::bench {

/// One way to do the work. It keeps its answer somewhere that Comparison::Check can read.
struct Side {
    std::string Name;
    std::function<void()> Run;
    /// Optional, and called untimed before each run: for dropping the last answer, say.
    std::function<void()> Reset;
};

enum class Clock : std::uint8_t {
    Cpu,   ///< Of this whole process, so threads earn nothing.
    Wall,  ///< For other processes, and for the gain from threads.
};

/// The same work done by Maquette and by a peer.
struct Comparison {
    Side Ours;
    /// The peer in each of its settings, of which the fastest counts.
    std::vector<Side> Peers;
    /// Called once, after all sides have run. It throws if their answers differ.
    std::function<void()> Check;
    /// How often each side is timed, after one run to warm it.
    int Runs = 9;
    /// How many frames one run holds. Times are given for one.
    int Frames = 1;
    bench::Clock Clock = Clock::Cpu;
    /// Given where our side is another process: the most memory that its last run held.
    std::function<std::size_t()> GetPeakBytes;
};

/// What a benchmark is prepared for.
struct Setting {
    /// Multiplies the amount of work.
    double Scale = 1;
    std::shared_ptr<const maquette::Executor> Executor = Executor::Serial();
    /// If not, only Comparison::Ours is used, and nothing should be built for the peers.
    bool WithPeers = true;

    std::size_t Scaled(std::size_t count) const;
};

struct Benchmark {
    std::string Name;
    /// Builds the inputs. It is called only if the benchmark is chosen, and what it returns is dropped afterwards.
    std::function<Comparison(const Setting&)> Prepare;
    /// The least ratio that the project holds itself to. One without it repeats another's workload for a second peer.
    std::optional<double> Target;
    /// Whether our side is in this process and heeds the executor, and whether it runs the library's SIMD kernels.
    bool UsesExecutor = false;
    bool UsesKernels = true;
};

/// A figure that is no ratio of times.
struct Reading {
    std::string What;
    double Value = 0;
    std::string Unit;
    std::optional<double> Most;  ///< What the project holds it to.
};

struct Gauge {
    std::string Name;
    std::function<std::vector<Reading>()> Read;
};

struct Suite {
    std::vector<Benchmark> Benchmarks;
    std::vector<Gauge> Gauges;
};

/// Runs the sides in turn, so that all meet the same noise. Returns the least seconds that each took.
std::vector<double> TimeInTurn(const std::vector<Side>& sides, int runs, Clock clock);

/// Measures by how much this process's resident memory grows from now on, mapped files included.
class MemoryWatch {
public:
    MemoryWatch();

    /// Forgets the peak so far.
    static void ResetPeak();
    std::size_t GetGrowth() const;
    std::size_t GetPeakGrowth() const;

private:
    std::size_t start_;
};

/// Throws std::runtime_error with the message unless the condition holds. For Comparison::Check.
void Require(bool condition, const std::string& message);

// One function for each file of benchmarks. main.cpp calls them all.
void AddAnimationBenchmarks(Suite& suite);
void AddCharacterBenchmarks(Suite& suite);
void AddFileToPngBenchmarks(Suite& suite);
void AddLoadBenchmarks(Suite& suite);
void AddLoadMemoryGauges(Suite& suite);
void AddMathBenchmarks(Suite& suite);
void AddSceneBenchmarks(Suite& suite);

}  // namespace maquette::bench
