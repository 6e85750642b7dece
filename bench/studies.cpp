#include "studies.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <exception>
#include <stdexcept>

namespace maquette::bench {
namespace {

template <class... Values>
void PrintRow(std::FILE* table, fmt::format_string<Values...> format, Values&&... values) {
    fmt::print(table, "{}\n", fmt::format(format, std::forward<Values>(values)...));
    std::fflush(table);
}

/// Puts the name before whatever `work` throws.
void RunNamed(const std::string& name, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        throw std::runtime_error(name + ": " + error.what());
    }
}

double ToMilliseconds(double seconds, const Comparison& comparison) { return seconds * 1e3 / comparison.Frames; }

/// The side, with the library's kernels held to these instruction sets. 0 means all that the machine has.
Side Restrict(const Side& side, std::int64_t targets) {
    return {side.Name, side.Run, [side, targets] {
                hwy::SetSupportedTargetsForTest(targets);
                if (side.Reset) side.Reset();
            }};
}

struct Cost {
    double Milliseconds;
    double Mebibytes;
};

/// The memory is what the inputs hold and what the first run adds.
Cost MeasureAt(const Benchmark& benchmark, double scale) {
    const MemoryWatch watch;
    const Comparison comparison = benchmark.Prepare({.Scale = scale, .WithPeers = false});
    MemoryWatch::ResetPeak();
    TimeInTurn({comparison.Ours}, 0, comparison.Clock);
    const std::size_t bytes = comparison.GetPeakBytes ? comparison.GetPeakBytes() : watch.GetPeakGrowth();
    const double seconds = TimeInTurn({comparison.Ours}, scale > 1 ? 3 : comparison.Runs, comparison.Clock)[0];
    return {ToMilliseconds(seconds, comparison), static_cast<double>(bytes) / (1 << 20)};
}

}  // namespace

std::vector<std::pair<std::string, double>> ComparePeers(const Suite& suite, std::FILE* table) {
    PrintRow(table, "{:<26}{:<24}{:>10}{:>10}{:>8}{:>8}", "Benchmark", "Peer", "Ours, ms", "Peer, ms", "Ratio",
             "Target");
    std::vector<std::pair<std::string, double>> ratios;
    for (const Benchmark& benchmark : suite.Benchmarks) {
        RunNamed(benchmark.Name, [&] {
            const Comparison comparison = benchmark.Prepare({});
            std::vector<Side> sides = comparison.Peers;
            sides.push_back(comparison.Ours);
            const std::vector<double> times = TimeInTurn(sides, comparison.Runs, comparison.Clock);
            comparison.Check();

            const auto best = std::min_element(times.begin(), times.end() - 1);
            const double ratio = *best / times.back();
            PrintRow(table, "{:<26}{:<24}{:>10.3f}{:>10.3f}{:>8.2f}{:>8}{}", benchmark.Name,
                     sides[static_cast<std::size_t>(best - times.begin())].Name,
                     ToMilliseconds(times.back(), comparison), ToMilliseconds(*best, comparison), ratio,
                     benchmark.Target ? fmt::format("{}", *benchmark.Target) : "",
                     ratio < benchmark.Target.value_or(0) ? "  short" : "");
            ratios.emplace_back(benchmark.Name, ratio);
        });
    }
    return ratios;
}

void ReadGauges(const Suite& suite, std::FILE* table) {
    if (suite.Gauges.empty()) return;
    PrintRow(table, "\n{:<66}{:>10} {:<8}{:>8}", "Figure", "Value", "", "Most");
    for (const Gauge& gauge : suite.Gauges) {
        RunNamed(gauge.Name, [&] {
            for (const Reading& reading : gauge.Read()) {
                PrintRow(table, "{:<66}{:>10.3f} {:<8}{:>8}{}", reading.What, reading.Value, reading.Unit,
                         reading.Most ? fmt::format("{:.4g}", *reading.Most) : "",
                         reading.Value > reading.Most.value_or(reading.Value) ? "  over" : "");
            }
        });
    }
}

void StudyCores(const Suite& suite, std::FILE* table) {
    PrintRow(table, "\n{:<26}{:>16}{:>16}{:>8}", "Elapsed time", "One thread, ms", "All cores, ms", "Gain");
    for (const Benchmark& benchmark : suite.Benchmarks) {
        if (!benchmark.UsesExecutor) continue;
        RunNamed(benchmark.Name, [&] {
            const Comparison one = benchmark.Prepare({.WithPeers = false});
            const Comparison all = benchmark.Prepare({.Executor = Executor::Parallel(), .WithPeers = false});
            const std::vector<double> times = TimeInTurn({one.Ours, all.Ours}, one.Runs, Clock::Wall);
            PrintRow(table, "{:<26}{:>16.3f}{:>16.3f}{:>8.2f}", benchmark.Name, ToMilliseconds(times[0], one),
                     ToMilliseconds(times[1], all), times[0] / times[1]);
        });
    }
}

void StudySimd(const Suite& suite, std::FILE* table) {
    // Of a set of targets, the lowest bit is the best.
    const std::int64_t supported = hwy::SupportedTargets() & HWY_TARGETS;
    PrintRow(table, "\n{:<26}{:>16}{:>16}{:>8}", "Kernels", "Scalar, ms",
             fmt::format("{}, ms", hwy::TargetName(supported & -supported)), "Gain");
    for (const Benchmark& benchmark : suite.Benchmarks) {
        if (!benchmark.Target || !benchmark.UsesKernels) continue;
        RunNamed(benchmark.Name, [&] {
            const Comparison work = benchmark.Prepare({.WithPeers = false});
            const std::vector<double> times = TimeInTurn(
                {Restrict(work.Ours, HWY_SCALAR | HWY_EMU128), Restrict(work.Ours, 0)}, work.Runs, work.Clock);
            PrintRow(table, "{:<26}{:>16.3f}{:>16.3f}{:>8.2f}", benchmark.Name, ToMilliseconds(times[0], work),
                     ToMilliseconds(times[1], work), times[0] / times[1]);
        });
    }
}

void StudyScaling(const Suite& suite, std::FILE* table) {
    PrintRow(table, "\n{:<26}{:>12}{:>12}{:>12}{:>12}{:>12}{:>12}", "Size", "0.1x, ms", "1x, ms", "10x, ms",
             "0.1x, MiB", "1x, MiB", "10x, MiB");
    for (const Benchmark& benchmark : suite.Benchmarks) {
        if (!benchmark.Target) continue;
        RunNamed(benchmark.Name, [&] {
            const Cost small = MeasureAt(benchmark, 0.1);
            const Cost usual = MeasureAt(benchmark, 1);
            const Cost large = MeasureAt(benchmark, 10);
            PrintRow(table, "{:<26}{:>12.3f}{:>12.3f}{:>12.3f}{:>12.1f}{:>12.1f}{:>12.1f}", benchmark.Name,
                     small.Milliseconds, usual.Milliseconds, large.Milliseconds, small.Mebibytes, usual.Mebibytes,
                     large.Mebibytes);
        });
    }
}

}  // namespace maquette::bench
