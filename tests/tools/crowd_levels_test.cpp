#include <gtest/gtest.h>

#include <cmath>
#include <iostream>

#include "maquette/formats/image_codec.hpp"
#include "support/files.hpp"
#include "tools/run_command.hpp"

namespace maquette::test {
namespace {

/// In decibels, over the red, green and blue of every pixel.
double MeasurePsnr(const Image& left, const Image& right) {
    double sum = 0;
    for (std::size_t index = 0; index < left.Pixels.size(); ++index) {
        const Color a = left.Pixels[index];
        const Color b = right.Pixels.at(index);
        for (const int difference : {a.R - b.R, a.G - b.G, a.B - b.B}) sum += difference * difference;
    }
    return 10 * std::log10(255.0 * 255 * 3 * static_cast<double>(left.Pixels.size()) / sum);
}

TEST(CrowdLevels, CutAThousandCesiumMenThreefoldAt33Decibels) {
    const std::optional<std::filesystem::path> corpus = FindCorpus();
    if (!corpus) GTEST_SKIP() << "There is no corpus.";
    const std::string source = std::filesystem::absolute(*corpus / "gltf/CesiumMan/CesiumMan.glb").string();
    const TemporaryFolder folder;
    ASSERT_EQ(RunMaquette({"convert", source, "man.cnb", "--lods=4"}, {.Folder = folder.GetPath()}).Status, 0);

    const auto render = [&folder](const std::string& file) {
        const CommandResult result = RunMaquette(
            {"render", file, "--instances=1000", "--clip=0", "--background=#808080", "--stats", "-o", "out.png"},
            {.Folder = folder.GetPath()});
        EXPECT_EQ(result.Status, 0) << result.Errors;
        const std::string png = ReadWholeFile(folder.GetPath() / "out.png");
        const std::string key = "\"triangles\":";
        return std::pair(std::stod(result.Output.substr(result.Output.find(key) + key.size())),
                         DecodeImage(std::as_bytes(std::span(png)), "out.png"));
    };
    const auto [fullTriangles, fullPicture] = render(source);
    const auto [triangles, picture] = render("man.cnb");
    const double psnr = MeasurePsnr(fullPicture, picture);
    std::cout << fullTriangles / triangles << " times fewer triangles at " << psnr << " dB\n";
    EXPECT_EQ(fullTriangles, 4'672'000);
    EXPECT_GE(fullTriangles / triangles, 3);
    EXPECT_GE(psnr, 33);
}

}  // namespace
}  // namespace maquette::test
