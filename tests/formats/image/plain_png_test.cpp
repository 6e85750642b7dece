#include "formats/image/plain_png.hpp"

#include <gtest/gtest.h>
#include <png.h>

#include <random>
#include <vector>

#include "formats/image/image_files.hpp"

namespace maquette::image_formats {
namespace {

struct PlainPngCase {
    std::vector<Color> Pixels;
    std::vector<std::byte> File;
};

/// Written by libpng, in chunks so small that rows and checksums straddle them.
PlainPngCase MakePlainPng(std::uint32_t width, std::uint32_t height, bool hasAlpha, int filters, std::mt19937& random) {
    PlainPngCase made;
    // A narrow range brings ties in the Paeth predictor, and matches for the compressor.
    const unsigned range = random() % 2 == 0 ? 256 : 4;
    const auto draw = [&] { return static_cast<int>(random() % range); };
    made.Pixels.resize(std::size_t{width} * height);
    for (Color& pixel : made.Pixels) pixel = Color(draw(), draw(), draw(), hasAlpha ? draw() : 255);

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, std::size_t size) {
        auto& file = *static_cast<std::vector<std::byte>*>(png_get_io_ptr(writer));
        const auto bytes = std::as_bytes(std::span(data, size));
        file.insert(file.end(), bytes.begin(), bytes.end());
    };
    png_set_write_fn(png, &made.File, append, [](png_structp) {});
    png_set_IHDR(png, info, width, height, 8, hasAlpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, filters);
    png_set_compression_level(png, static_cast<int>(random() % 10));
    png_set_compression_buffer_size(png, 6 + random() % 300);
    png_write_info(png, info);
    if (!hasAlpha) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (std::size_t row = 0; row < height; ++row) {
        png_write_row(png, reinterpret_cast<png_const_bytep>(&made.Pixels[row * width]));
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return made;
}

TEST(PlainPng, GivesBackWhatLibpngWroteWithEachFilter) {
    std::mt19937 random(7);
    for (const int filters :
         {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH, PNG_ALL_FILTERS}) {
        for (std::uint32_t round = 0; round < 40; ++round) {
            const PlainPngCase png =
                MakePlainPng(1 + round * round / 6, 1 + round * 7 % 90, round % 2 == 0, filters, random);
            std::vector<Color> pixels(png.Pixels.size());
            ASSERT_TRUE(TryDecodePlainPng(png.File, pixels.data())) << filters << ", " << round;
            ASSERT_TRUE(pixels == png.Pixels) << filters << ", " << round;
        }
    }
}

TEST(PlainPng, LeavesOtherKindsAndWrongAmountsOfDataToLibpng) {
    const auto decodes = [](const test::PngFile& file) {
        Color pixel;
        return TryDecodePlainPng(Write(file), &pixel);
    };
    EXPECT_TRUE(decodes({.Rows = {{1, 2, 3}}}));
    EXPECT_FALSE(decodes({.Rows = {{1, 2}}}));
    EXPECT_FALSE(decodes({.Rows = {{1, 2, 3, 4}}}));
    EXPECT_FALSE(decodes({.Kind = test::PngKind::Grey, .Rows = {{1}}}));
    EXPECT_FALSE(decodes({.Depth = 16, .Rows = {{1, 2, 3, 4, 5, 6}}}));
    EXPECT_FALSE(decodes({.Interlaced = true, .Rows = {{1, 2, 3}}}));
    EXPECT_FALSE(decodes({.Chunks = {{"tRNS", {0, 1, 0, 2, 0, 3}}}, .Rows = {{1, 2, 3}}}));
}

}  // namespace
}  // namespace maquette::image_formats
