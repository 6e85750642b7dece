#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "harness.hpp"

namespace maquette::bench {
namespace {

constexpr std::string_view Usage =
    "Usage: maquette_bench [--json] [TEXT...]\n"
    "Times Maquette beside its peers, in the benchmarks whose names hold any TEXT, or in all.\n"
    "With --json the table goes to standard error, and standard output is {\"ratios\": {name: peer time / ours}}.\n";

std::vector<Benchmark> Choose(const std::vector<std::string_view>& filters) {
    std::vector<Benchmark> benchmarks;
    AddLoadBenchmarks(benchmarks);
    AddAnimationBenchmarks(benchmarks);
    AddMathBenchmarks(benchmarks);

    std::erase_if(benchmarks, [&](const Benchmark& benchmark) {
        const auto matches = [&](std::string_view text) { return benchmark.Name.find(text) != std::string::npos; };
        return !filters.empty() && std::none_of(filters.begin(), filters.end(), matches);
    });
    return benchmarks;
}

/// Prints a row of the table, and returns the ratio.
double RunOne(const Benchmark& benchmark, std::FILE* table) {
    try {
        const Comparison comparison = benchmark.Prepare();
        const Timing timing = Measure(comparison);
        const double ratio = timing.Peer / timing.Ours;
        fmt::print(table, "{:<24}{:<16}{:>12.3f}{:>12.3f}{:>8.2f}\n", benchmark.Name, comparison.PeerName,
                   timing.Ours * 1e3, timing.Peer * 1e3, ratio);
        std::fflush(table);
        return ratio;
    } catch (const std::exception& error) {
        throw std::runtime_error(benchmark.Name + ": " + error.what());
    }
}

int Run(const std::vector<std::string_view>& arguments) {
    bool json = false;
    std::vector<std::string_view> filters;
    for (const std::string_view argument : arguments) {
        if (argument == "--json") {
            json = true;
        } else if (argument.starts_with('-')) {
            const bool isHelp = argument == "--help" || argument == "-h";
            fmt::print(isHelp ? stdout : stderr, "{}", Usage);
            return isHelp ? 0 : 2;
        } else {
            filters.push_back(argument);
        }
    }
    const std::vector<Benchmark> benchmarks = Choose(filters);
    if (benchmarks.empty()) {
        fmt::print(stderr, "maquette_bench: no benchmark matches. They are:\n");
        for (const Benchmark& benchmark : Choose({})) fmt::print(stderr, "  {}\n", benchmark.Name);
        return 2;
    }

    std::FILE* table = json ? stderr : stdout;
    fmt::print(table, "{:<24}{:<16}{:>12}{:>12}{:>8}\n", "Benchmark", "Peer", "Ours, ms", "Peer, ms", "Ratio");
    std::string ratios;
    for (const Benchmark& benchmark : benchmarks) {
        ratios += fmt::format("{}\"{}\": {:.3f}", ratios.empty() ? "" : ", ", benchmark.Name, RunOne(benchmark, table));
    }
    if (json) fmt::print("{{\"ratios\": {{{}}}}}\n", ratios);
    return 0;
}

}  // namespace
}  // namespace maquette::bench

int main(int argc, char** argv) {
    try {
        return maquette::bench::Run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "maquette_bench: %s\n", error.what());
        return 1;
    }
}
