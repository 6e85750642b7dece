#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

/// Runs the examples under the validation layer.
class Example : public testing::Test {
protected:
    Image RunOnPanda(const char* program, std::vector<std::string> arguments) const {
        std::filesystem::copy_file(MAQUETTE_CHARACTER, folder_.GetPath() / "panda.glb");
        arguments.insert(arguments.begin(), {".", "panda"});
        return Run(program, std::move(arguments));
    }

    Image Run(const char* program, std::vector<std::string> arguments) const {
        const CommandOptions options{.Folder = folder_.GetPath(), .Environment = {"MAQUETTE_VALIDATION=1"}};
        arguments.emplace_back("out.png");
        const CommandResult result = RunProgram(program, arguments, options);
        EXPECT_EQ(result.Status, 0);
        EXPECT_EQ(result.Errors, "");
        const std::string bytes = ReadWholeFile(folder_.GetPath() / "out.png");
        return DecodeImage(std::as_bytes(std::span(bytes)), "out.png");
    }

    /// The pixels of the panda's fur in the left or right half.
    static int CountOrange(const Image& image, bool left) {
        int count = 0;
        for (std::size_t index = 0; index < image.Pixels.size(); ++index) {
            const Color pixel = image.Pixels[index];
            const bool inLeft = static_cast<int>(index) % image.Width < image.Width / 2;
            if (inLeft == left && pixel.R > pixel.G + 50 && pixel.G > pixel.B) ++count;
        }
        return count;
    }

private:
    TemporaryFolder folder_;
};

TEST_F(Example, FirstPictureDrawsTheModelDirectlyAndAsAnObject) {
    const Image image = RunOnPanda(MAQUETTE_FIRST_PICTURE, {"Run"});
    EXPECT_EQ(image.Pixels[0], Color::CornflowerBlue);
    EXPECT_GT(CountOrange(image, true), 10'000);
    EXPECT_GT(CountOrange(image, false), 10'000);
}

TEST_F(Example, CrowdFillsThePicture) {
    const Image image = RunOnPanda(MAQUETTE_CROWD, {"Run"});
    EXPECT_GT(CountOrange(image, true), 30'000);
    EXPECT_GT(CountOrange(image, false), 30'000);
}

TEST_F(Example, AttachmentRaisesGoldenSwords) {
    const Image image = RunOnPanda(MAQUETTE_ATTACHMENT, {"Wave", "LeftForearm", "Head"});
    const auto isGold = [](Color pixel) { return pixel.G > pixel.B + 80 && pixel.R < pixel.G + 40; };
    EXPECT_GT(std::ranges::count_if(image.Pixels, isGold), 5'000);
}

TEST_F(Example, PickingTintsTheMiddleRunnerAndLeavesBeadsOnAllThree) {
    const Image image = RunOnPanda(MAQUETTE_PICKING, {"Run"});
    std::array<int, 3> beads{};
    std::array<int, 3> green{};
    for (std::size_t index = 0; index < image.Pixels.size(); ++index) {
        const Color pixel = image.Pixels[index];
        const std::size_t third = index % 1280 * 3 / 1280;
        if (pixel == Color::Magenta) ++beads.at(third);
        if (pixel.G > pixel.R + 40 && pixel.G > pixel.B + 40) ++green.at(third);
    }
    EXPECT_GT(std::ranges::min(beads), 100);
    EXPECT_GT(green[1], 10'000);
    EXPECT_LT(green[0] + green[2], green[1] / 10);
}

TEST_F(Example, LevelsOfDetailDrawsACrowd) {
    const Image image = RunOnPanda(MAQUETTE_LEVELS_OF_DETAIL, {"Run"});
    EXPECT_GT(CountOrange(image, true), 10'000);
    EXPECT_GT(CountOrange(image, false), 10'000);
}

TEST_F(Example, RipplingTerrainHasASphereAndABoxOnIt) {
    const Image image = Run(MAQUETTE_RIPPLING_TERRAIN, {});
    EXPECT_GT(CountOrange(image, true), 10'000);
    const auto isGreen = [](Color pixel) { return pixel.G > pixel.R + 30 && pixel.G > pixel.B + 15; };
    EXPECT_GT(std::ranges::count_if(image.Pixels, isGreen), 200'000);
}

TEST_F(Example, BlendingShowsOtherPosesForOtherClips) {
    const Image image = RunOnPanda(MAQUETTE_BLENDING, {"Idle", "Run", "Wave", "Chest"});
    EXPECT_GT(CountOrange(image, true), 10'000);
    const Image other = Run(MAQUETTE_BLENDING, {".", "panda", "Idle", "Run", "Run", "Chest"});
    // Only the last of the five has the layer.
    EXPECT_EQ(CountOrange(image, true), CountOrange(other, true));
    EXPECT_NE(CountOrange(image, false), CountOrange(other, false));
}

TEST_F(Example, MeshLoopGivesThePictureOfModelDraw) {
    const Image image = RunOnPanda(MAQUETTE_MESH_LOOP, {});
    EXPECT_GT(CountOrange(image, true), 10'000);
    EXPECT_NEAR(CountOrange(image, true), CountOrange(image, false), 20);
}

TEST_F(Example, TagsGivesEachObjectItsLook) {
    const Image image = RunOnPanda(MAQUETTE_TAGS, {});
    const auto at = [&image](std::size_t x, std::size_t y) { return image.Pixels[y * 1280 + x]; };
    const Color plain = at(80, 150);
    const Color tinted = at(205, 150);
    const Color gold = at(490, 500);
    const Color clay = at(1075, 490);
    EXPECT_TRUE(tinted.R < plain.R - 50 && std::abs(tinted.G - plain.G) < 30);
    EXPECT_GT(gold.G, gold.B + 60);
    EXPECT_GT(clay.G, clay.R + 40);
}

#ifdef MAQUETTE_EXAMPLE_EFFECTS
TEST_F(Example, ToonCrowdHasFurInkAndShadows) {
    const Image image = RunOnPanda(MAQUETTE_TOON_CROWD, {"Run", MAQUETTE_EXAMPLE_EFFECTS});
    EXPECT_GT(CountOrange(image, true), 30'000);
    EXPECT_GT(CountOrange(image, false), 30'000);
    const auto count = [&image](Color wanted) {
        return std::ranges::count_if(image.Pixels, [wanted](Color pixel) {
            return std::abs(pixel.R - wanted.R) + std::abs(pixel.G - wanted.G) + std::abs(pixel.B - wanted.B) <= 3;
        });
    };
    EXPECT_GT(count(Color(43, 18, 23)), 4'000);
    EXPECT_GT(count(Color(199, 182, 149)), 20'000);
}

TEST_F(Example, PartEffectsDrawsEachPartInItsOwnWay) {
    const Image image = Run(MAQUETTE_PART_EFFECTS, {MAQUETTE_EXAMPLE_EFFECTS});
    EXPECT_GT(CountOrange(image, true), 30'000);
    EXPECT_GT(CountOrange(image, false), 3'000);
    const auto at = [&image](std::size_t x, std::size_t y) { return image.Pixels[y * 1280 + x]; };
    const Color air = at(399, 189);
    const Color ring = at(150, 500);
    const Color moon = at(135, 160);
    EXPECT_GT(air.B, air.R + 60);
    EXPECT_TRUE(ring.G > 100 && std::abs(ring.R - ring.B) < 50);
    EXPECT_TRUE(moon.G > 80 && std::abs(moon.R - moon.B) < 50);
}
#endif

}  // namespace
}  // namespace maquette::test
