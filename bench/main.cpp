#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "scratch_folder.hpp"
#include "studies.hpp"

namespace maquette::bench {
namespace {

constexpr std::string_view Usage =
    "Usage: maquette_bench [--json] [--studies] [TEXT...]\n"
    "Times Maquette beside its peers, in the benchmarks whose names hold any TEXT, or in all, and reads its memory.\n"
    "  --json     tables go to standard error, and standard output is {\"ratios\": {name: peer time / ours}}\n"
    "  --studies  also the gains from threads and from SIMD, and each workload at a tenth and ten times its size\n";

Suite Choose(const std::vector<std::string_view>& filters) {
    Suite suite;
    AddLoadBenchmarks(suite);
    AddLoadMemoryGauges(suite);
    AddAnimationBenchmarks(suite);
    AddCharacterBenchmarks(suite);
    AddSceneBenchmarks(suite);
    AddFileToPngBenchmarks(suite);
    AddMathBenchmarks(suite);

    const auto isLeftOut = [&](const auto& entry) {
        const auto matches = [&](std::string_view text) { return entry.Name.find(text) != std::string::npos; };
        return !filters.empty() && std::none_of(filters.begin(), filters.end(), matches);
    };
    std::erase_if(suite.Benchmarks, isLeftOut);
    std::erase_if(suite.Gauges, isLeftOut);
    return suite;
}

int Run(const std::vector<std::string_view>& arguments) {
    bool json = false;
    bool studies = false;
    std::vector<std::string_view> filters;
    for (const std::string_view argument : arguments) {
        if (argument == "--json") {
            json = true;
        } else if (argument == "--studies") {
            studies = true;
        } else if (argument.starts_with('-')) {
            const bool isHelp = argument == "--help" || argument == "-h";
            fmt::print(isHelp ? stdout : stderr, "{}", Usage);
            return isHelp ? 0 : 2;
        } else {
            filters.push_back(argument);
        }
    }
    const Suite suite = Choose(filters);
    if (suite.Benchmarks.empty() && suite.Gauges.empty()) {
        fmt::print(stderr, "maquette_bench: no benchmark matches. They are:\n");
        const Suite all = Choose({});
        for (const Benchmark& benchmark : all.Benchmarks) fmt::print(stderr, "  {}\n", benchmark.Name);
        for (const Gauge& gauge : all.Gauges) fmt::print(stderr, "  {}\n", gauge.Name);
        return 2;
    }

    std::FILE* table = json ? stderr : stdout;
    std::string ratios;
    for (const auto& [name, ratio] : ComparePeers(suite, table)) {
        ratios += fmt::format("{}\"{}\": {:.3f}", ratios.empty() ? "" : ", ", name, ratio);
    }
    ReadGauges(suite, table);
    if (studies) {
        StudyCores(suite, table);
        StudySimd(suite, table);
        StudyScaling(suite, table);
    }
    if (json) fmt::print("{{\"ratios\": {{{}}}}}\n", ratios);
    return 0;
}

}  // namespace
}  // namespace maquette::bench

int main(int argc, char** argv) {
    try {
        return maquette::bench::RunInScratchFolder([=] { return maquette::bench::Run({argv + 1, argv + argc}); });
    } catch (const std::exception& error) {
        std::fprintf(stderr, "maquette_bench: %s\n", error.what());
        return 1;
    }
}
