// Runs the manual's whole programs and compiles its whole effects.

#include <gtest/gtest.h>

#include <algorithm>

#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"
#include "viewer/desktop.hpp"

namespace maquette::test {
namespace {

bool ShowsThePanda(const Image& image) {
    const auto isFur = [](Color pixel) { return pixel.R > pixel.G + 50 && pixel.G > pixel.B; };
    return image.Pixels[0] == Color::CornflowerBlue && std::ranges::count_if(image.Pixels, isFur) > 10'000;
}

TEST(Manual, ReadmeProgramDrawsTheDemosCharacter) {
    const TemporaryFolder folder;
    folder.Write("build/demo/character.glb", ReadWholeFile(MAQUETTE_CHARACTER));
    const CommandResult result =
        RunProgram(MAQUETTE_README_PROGRAM, {}, {.Folder = folder.GetPath(), .Environment = {"MAQUETTE_VALIDATION=1"}});
    EXPECT_EQ(result.Status, 0);
    EXPECT_EQ(result.Errors, "");
    const std::string bytes = ReadWholeFile(folder.GetPath() / "panda.png");
    EXPECT_TRUE(ShowsThePanda(DecodeImage(std::as_bytes(std::span(bytes)), "panda.png")));
}

#ifdef MAQUETTE_TUTORIAL_PROGRAM
TEST(Manual, TutorialProgramAnimatesTheCharacterInAWindow) {
    const TemporaryFolder folder;
    folder.Write("Content/panda.glb", ReadWholeFile(MAQUETTE_CHARACTER));
    Desktop screen(960, 540);
    screen.Start({MAQUETTE_TUTORIAL_PROGRAM}, folder.GetPath());
    ASSERT_TRUE(screen.Shows(ShowsThePanda));
    const Image first = screen.Screen;
    ASSERT_TRUE(screen.Shows([&](const Image& now) { return ShowsThePanda(now) && now.Pixels != first.Pixels; }));
    screen.Send({"key", "Escape"});
    EXPECT_EQ(screen.GetStatus(), 0);
    EXPECT_EQ(screen.GetErrors(), "");
}
#endif

#ifdef MAQUETTE_MANUAL_CODE
TEST(Manual, WholeEffectsCompileWithoutWarnings) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(MAQUETTE_MANUAL_CODE)) {
        if (entry.path().extension() != ".fx") continue;
        const CommandResult result = RunMaquette({"effect", "--strict", entry.path().string()});
        EXPECT_EQ(result.Status, 0) << result.Errors;
        ++count;
    }
    EXPECT_GT(count, 0);
}
#endif

}  // namespace
}  // namespace maquette::test
