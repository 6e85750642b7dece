#include <gtest/gtest.h>
#include <simdjson.h>

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <vector>

#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

TEST(CorpusMemory, ARunOfManyKindsOfMaterialStaysBounded) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "A sanitizer keeps freed memory.";
#endif
    const std::optional<std::filesystem::path> corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    const TemporaryFolder folder;
    const std::string library = std::filesystem::absolute(*corpus / "gltf").string();
    const CommandResult result =
        RunMaquette({"render", library, "-o", "out", "--size=32x32", "--report=-"}, {.Folder = folder.GetPath()});

    std::vector<std::int64_t> mebibytes;
    std::istringstream lines(result.Output);
    simdjson::dom::parser parser;
    for (std::string line; std::getline(lines, line);) {
        std::int64_t bytes = 0;
        if (parser.parse(line)["residentBytes"].get(bytes) == simdjson::SUCCESS) mebibytes.push_back(bytes >> 20);
    }
    ASSERT_GE(mebibytes.size(), 92U) << result.Errors;
    // One lavapipe device for them all grows by over 800 MiB.
    const auto [least, most] = std::ranges::minmax(mebibytes);
    EXPECT_LT(most - least, 750);
}

}  // namespace
}  // namespace maquette::test
