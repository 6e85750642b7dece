#include <gtest/gtest.h>

#include "command/limit_flag.hpp"
#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

TEST(LimitSetting, TakesAnyCaseAndTheUsualUnits) {
    const std::pair<std::string, std::uint64_t> amounts[] = {{"7", 7},
                                                             {"7B", 7},
                                                             {"2k", 2048},
                                                             {"2KB", 2000},
                                                             {"512MiB", 512U << 20U},
                                                             {"8G", 8ULL << 30U},
                                                             {"1tb", 1'000'000'000'000}};
    for (const auto& [text, amount] : amounts) {
        Limits limits;
        command::SetLimit(limits, "maxfilebytes=" + text);
        EXPECT_EQ(limits.MaxFileBytes, amount) << text;
    }
}

TEST(LimitSetting, RefusesWhatIsNoAmountOrDoesNotFit) {
    Limits limits;
    for (const char* setting : {"MaxCount", "MaxCount=", "MaxCount=0", "MaxCount=-1", "MaxCount=1.5K", "MaxCount=4G",
                                "MaxCount=K", "MaxCount=1Q", "MaxCount=1KiBs", "MaxFileBytes=16777216T", "Count=1"}) {
        EXPECT_THROW(command::SetLimit(limits, setting), ArgumentException) << setting;
    }
    EXPECT_EQ(command::ListLimitSettings(limits), command::ListLimitSettings({}));
}

class LimitFlag : public RenderFixture {
protected:
    CommandResult RunHere(const Words& words) const { return RunMaquette(words, {.Folder = Folder.GetPath()}); }
};

TEST_F(LimitFlag, EveryCommandObeysItAndARefusalNamesIt) {
    Folder.Write("flat.fx", "technique Flat { pass { } }");
    for (Words words : {Words{"inspect", "sail.glb"}, Words{"convert", "sail.glb", "out.cnb"},
                        Words{"render", "sail.glb", "-o", "out.png"}, Words{"effect", "flat.fx"}}) {
        if (words[0] == "effect" && !MAQUETTE_WITH_FX) continue;
        words.insert(words.end(), {"--limit", "MaxNesting=99", "--limit=MaxFileBytes=9"});
        const CommandResult result = RunHere(words);
        EXPECT_EQ(result.Status, 1) << words[0];
        EXPECT_TRUE(result.Errors.ends_with("with --limit MaxFileBytes=VALUE [limit-exceeded]\n")) << result.Errors;
    }
    EXPECT_TRUE(FailsWith(RunHere({"inspect", "sail.glb", "--limit=size=1"}), 2, {"--limit", "MaxEffectTokens"}));
    EXPECT_TRUE(FailsWith(RunHere({"inspect", "sail.glb", "--limit=MaxCount=x"}), 2, {"--limit", "whole number"}));
}

TEST_F(LimitFlag, LetsInAFileThatTheDefaultsRefuse) {
    Folder.Write("deep.gltf",
                 R"({"asset":{"version":"2.0"},"extras":)" + std::string(300, '[') + std::string(300, ']') + "}");
    EXPECT_TRUE(FailsWith(RunHere({"inspect", "deep.gltf"}), 1, {"deep.gltf", "--limit MaxNesting=VALUE"}));
    const CommandResult raised = RunHere({"inspect", "deep.gltf", "--limit", "MaxNesting=400"});
    EXPECT_EQ(raised.Status, 0) << raised.Errors;
}

TEST_F(LimitFlag, HoldsForThePanorama) {
    Folder.Write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + std::string(32, '\x80'));
    EXPECT_TRUE(FailsWith(Run({"sail.glb", "-o", "out.png", "--env", "sky.hdr", "--limit", "MaxImageSide=3"}), 1,
                          {"sky.hdr", "--limit MaxImageSide=VALUE"}));
}

}  // namespace
}  // namespace maquette::test
