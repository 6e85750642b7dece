#include <gtest/gtest.h>

#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

/// Runs the examples on the project's character, under the validation layer.
class Example : public testing::Test {
protected:
    Image Run(const char* program, std::vector<std::string> arguments) const {
        const CommandOptions options{.Folder = folder_.GetPath(), .Environment = {"MAQUETTE_VALIDATION=1"}};
        std::filesystem::copy_file(MAQUETTE_CHARACTER, folder_.GetPath() / "panda.glb");
        arguments.insert(arguments.begin(), {".", "panda"});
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
    const Image image = Run(MAQUETTE_FIRST_PICTURE, {"Run"});
    EXPECT_EQ(image.Pixels[0], Color::CornflowerBlue);
    EXPECT_GT(CountOrange(image, true), 10'000);
    EXPECT_GT(CountOrange(image, false), 10'000);
}

TEST_F(Example, MeshLoopGivesThePictureOfModelDraw) {
    const Image image = Run(MAQUETTE_MESH_LOOP, {});
    EXPECT_GT(CountOrange(image, true), 10'000);
    EXPECT_NEAR(CountOrange(image, true), CountOrange(image, false), 20);
}

}  // namespace
}  // namespace maquette::test
