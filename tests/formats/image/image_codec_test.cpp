#include "maquette/formats/image_codec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "formats/image/image_files.hpp"
#include "support/load_failure.hpp"

namespace maquette {
namespace {

using namespace std::string_view_literals;
using test::CatchLoadFailure;
using test::JpegKind;
using test::JpegScans;
using test::PngFile;
using test::PngKind;
using test::Samples;
using File = std::vector<std::byte>;
using Pixels = std::vector<Color>;

constexpr std::array AllScans{JpegScans::Single, JpegScans::Restarts, JpegScans::OneForEachComponent,
                              JpegScans::Progressive, JpegScans::Arithmetic};

std::span<const std::byte> AsBytes(std::string_view text) { return std::as_bytes(std::span(text)); }

Pixels Decode(const PngFile& file) { return DecodeImage(Write(file), "a.png").Pixels; }

ContentLoadException GetFailure(std::span<const std::byte> file, const Limits& limits = {}) {
    return CatchLoadFailure([&] { DecodeImage(file, "picture", limits); });
}

File::iterator Find(File& file, std::string_view text) {
    return std::search(file.begin(), file.end(), AsBytes(text).begin(), AsBytes(text).end());
}

File MakeNoisyJpeg(JpegScans scans) { return WriteJpeg(JpegKind::YCbCr, scans, {0, 200, 31, 255, 90, 7, 140}); }

/// The libraries underneath print their warnings unless they are stopped.
struct ImageCodec : testing::Test {
    void SetUp() override { testing::internal::CaptureStderr(); }
    void TearDown() override { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }
};

TEST_F(ImageCodec, DetectsFormatsByTheirLeadingBytes) {
    EXPECT_EQ(DetectImageType(Write(PngFile{})), "image/png");
    EXPECT_EQ(DetectImageType(MakeNoisyJpeg(JpegScans::Single)), "image/jpeg");
    EXPECT_EQ(DetectImageType(AsBytes("RIFF1234WEBPVP8 ")), "image/webp");
    EXPECT_EQ(DetectImageType(AsBytes("\xABKTX 20\xBB\r\n\x1A\n")), "image/ktx2");
    EXPECT_EQ(DetectImageType(AsBytes("DDS |")), "image/vnd-ms.dds");
    EXPECT_EQ(DetectImageType(AsBytes("GIF89a")), "image/gif");
    EXPECT_EQ(DetectImageType(AsBytes("BM123456781234(\0\0\0"sv)), "image/bmp");
    for (const char* other : {"", "\x89PN", "RIFF1234WAVE", "BMX bicycles are not images"}) {
        EXPECT_EQ(DetectImageType(AsBytes(other)), "");
    }
}

TEST_F(ImageCodec, SaysWhatAnUndecodableImageIsAndHowToFixIt) {
    EXPECT_STREQ(GetFailure(AsBytes("GIF87a")).what(),
                 "picture: cannot decode the GIF image: that format is not supported; save it again as a PNG or a "
                 "JPEG [image-undecodable]");
    EXPECT_EQ(GetFailure(AsBytes("text")).GetCode(), "image-undecodable");
}

TEST_F(ImageCodec, DecodesEachPngColourTypeAndDepth) {
    EXPECT_EQ(Decode({.Rows = {{1, 2, 3}}}), (Pixels{{1, 2, 3}}));
    EXPECT_EQ(Decode({.Kind = PngKind::Rgba, .Rows = {{1, 2, 3, 4}}}), (Pixels{{1, 2, 3, 4}}));
    EXPECT_EQ(Decode({.Kind = PngKind::GreyAlpha, .Rows = {{9, 4}}}), (Pixels{{9, 9, 9, 4}}));
    EXPECT_EQ(Decode({.Kind = PngKind::Grey, .Depth = 1, .Rows = {{0x80}}}), (Pixels{{255, 255, 255}}));
    EXPECT_EQ(Decode({.Kind = PngKind::Grey, .Depth = 2, .Rows = {{0x40}}}), (Pixels{{85, 85, 85}}));
    EXPECT_EQ(Decode({.Kind = PngKind::Grey, .Depth = 16, .Rows = {{0x01, 0xFF}}}), (Pixels{{2, 2, 2}}));
    EXPECT_EQ(Decode({.Kind = PngKind::GreyAlpha, .Depth = 16, .Rows = {{9, 9, 4, 4}}}), (Pixels{{9, 9, 9, 4}}));
    EXPECT_EQ(Decode({.Depth = 16, .Rows = {{1, 1, 128, 128, 255, 255}}}), (Pixels{{1, 128, 255}}));
    EXPECT_EQ(Decode({.Kind = PngKind::Palette, .Chunks = {{"PLTE", {1, 2, 3, 4, 5, 6}}}, .Rows = {{1}}}),
              (Pixels{{4, 5, 6}}));
}

TEST_F(ImageCodec, AppliesPngTransparencyChunks) {
    EXPECT_EQ(Decode({.Width = 2,
                      .Kind = PngKind::Palette,
                      .Depth = 4,
                      .Chunks = {{"PLTE", {1, 2, 3, 4, 5, 6}}, {"tRNS", {77}}},
                      .Rows = {{0x01}}}),
              (Pixels{{1, 2, 3, 77}, {4, 5, 6}}));
    EXPECT_EQ(Decode({.Width = 2, .Kind = PngKind::Grey, .Chunks = {{"tRNS", {0, 8}}}, .Rows = {{8, 9}}}),
              (Pixels{{8, 8, 8, 0}, {9, 9, 9}}));
    EXPECT_EQ(Decode({.Width = 2, .Chunks = {{"tRNS", {0, 1, 0, 2, 0, 3}}}, .Rows = {{1, 2, 3, 1, 2, 4}}}),
              (Pixels{{1, 2, 3, 0}, {1, 2, 4}}));
}

TEST_F(ImageCodec, DecodesAnInterlacedPng) {
    EXPECT_EQ(Decode({.Width = 2, .Height = 2, .Kind = PngKind::Grey, .Interlaced = true, .Rows = {{1}, {2}, {3, 4}}}),
              (Pixels{{1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}}));
}

TEST_F(ImageCodec, IgnoresGammaAndBadOrHugeAncillaryChunks) {
    File file = Write(PngFile{.Chunks = {{"gAMA", {0, 1, 0x86, 0xA0}},
                                         {"iCCP", {1, 2, 3}},
                                         {"tRNS", {1}},
                                         {"tEXt", {'k', 0, 'v'}},
                                         {"iTXt", Samples(9'000'000)}},
                              .Rows = {{10, 100, 200}}});
    Find(file, "tEXt")[4] = std::byte{'x'};
    EXPECT_EQ(DecodeImage(file, "a.png").Pixels, (Pixels{{10, 100, 200}}));
}

TEST_F(ImageCodec, RefusesAPngWithDamagedOrMissingPixels) {
    File file = Write(PngFile{.Rows = {{1, 2, 3}}});
    Find(file, "IDAT")[7] ^= std::byte{0x10};
    EXPECT_EQ(GetFailure(file).GetCode(), "image-undecodable");
    EXPECT_EQ(GetFailure(Write(PngFile{.Height = 2, .Rows = {{1, 2, 3}}})).GetCode(), "image-undecodable");
}

void ExpectFlatJpeg(JpegKind kind, JpegScans scans, const Samples& pixel, Color expected) {
    const Image image = DecodeImage(WriteJpeg(kind, scans, pixel), "a.jpg");
    ASSERT_EQ(image.Width, 24);
    ASSERT_EQ(image.Height, 17);
    for (const Color found : image.Pixels) {
        const int error =
            std::max({std::abs(found.R - expected.R), std::abs(found.G - expected.G), std::abs(found.B - expected.B)});
        ASSERT_TRUE(error <= 2 && found.A == 255) << found << " in kind " << static_cast<int>(kind);
    }
}

TEST_F(ImageCodec, DecodesEachKindOfJpeg) {
    for (const JpegScans scans : AllScans) {
        ExpectFlatJpeg(JpegKind::Grey, scans, {90}, {90, 90, 90});
        ExpectFlatJpeg(JpegKind::YCbCr, scans, {200, 100, 50}, {200, 100, 50});
        ExpectFlatJpeg(JpegKind::AdobeRgb, scans, {200, 100, 50}, {200, 100, 50});
        ExpectFlatJpeg(JpegKind::AdobeCmyk, scans, {250, 100, 50, 204}, {200, 80, 40});
        ExpectFlatJpeg(JpegKind::AdobeYcck, scans, {250, 100, 50, 204}, {200, 80, 40});
        ExpectFlatJpeg(JpegKind::PlainCmyk, scans, {5, 155, 205, 51}, {200, 80, 40});
    }
}

TEST_F(ImageCodec, AcceptsAJpegWithStrayBytesOrNoEndMarker) {
    for (const JpegScans scans : {JpegScans::Single, JpegScans::OneForEachComponent, JpegScans::Progressive}) {
        File file = MakeNoisyJpeg(scans);
        const Pixels expected = DecodeImage(file, "a.jpg").Pixels;
        file.insert(Find(file, "\xFF\xDB"), 3, std::byte{0});
        file.resize(file.size() - 2);
        EXPECT_EQ(DecodeImage(file, "a.jpg").Pixels, expected);
    }
}

TEST_F(ImageCodec, EveryTruncationIsRefusedOrLosesNoPixel) {
    std::vector<File> files{Write(PngFile{.Width = 2, .Height = 2, .Rows = {{1, 2, 3, 4, 5, 6}, {7, 8, 9, 1, 2, 3}}})};
    for (const JpegScans scans : AllScans) files.push_back(MakeNoisyJpeg(scans));
    for (const File& file : files) {
        const Pixels expected = DecodeImage(file, "whole").Pixels;
        for (auto end = file.begin(); end != file.end(); ++end) {
            try {
                ASSERT_TRUE(DecodeImage(File(file.begin(), end), "cut").Pixels == expected)
                    << "file " << &file - files.data() << " less " << file.end() - end;
            } catch (const ContentLoadException& failure) {
                ASSERT_EQ(failure.GetCode(), "image-undecodable");
            }
        }
        EXPECT_NE(GetFailure(std::span(file).first(file.size() / 2)).GetCause().find("cut short"), std::string::npos);
    }
}

TEST_F(ImageCodec, EveryDamagedByteGivesAnImageOrALoadFailure) {
    for (const File& file : {Write(PngFile{.Rows = {{1, 2, 3}}}), MakeNoisyJpeg(JpegScans::Progressive)}) {
        for (std::size_t at = 0; at < file.size(); ++at) {
            File damaged = file;
            damaged[at] ^= std::byte{0x81};
            ASSERT_NO_THROW(GetFailure(damaged)) << at;
        }
    }
}

TEST_F(ImageCodec, ChecksTheClaimedSizeAgainstTheLimitsAndTheFile) {
    const File jpeg = MakeNoisyJpeg(JpegScans::Single);
    EXPECT_EQ(GetFailure(jpeg, {.MaxExpandedBytes = 24 * 17 * 4, .MaxImageSide = 24}).GetCode(), "none");
    EXPECT_EQ(GetFailure(jpeg, {.MaxImageSide = 23}).GetCode(), "limit-exceeded");
    EXPECT_EQ(GetFailure(jpeg, {.MaxExpandedBytes = 24 * 17 * 4 - 1}).GetCode(), "limit-exceeded");
    EXPECT_EQ(GetFailure(Write(PngFile{.Width = INT32_MAX, .Height = INT32_MAX})).GetCode(), "limit-exceeded");
    const Limits none{.MaxExpandedBytes = UINT64_MAX, .MaxImageSide = UINT32_MAX};
    EXPECT_EQ(GetFailure(Write(PngFile{.Width = INT32_MAX, .Height = INT32_MAX}), none).GetCode(), "image-undecodable");
}

TEST_F(ImageCodec, EncodesWithoutLossAndLeavesOutAlphaWhenOpaque) {
    Image image{33, 7};
    for (int index = 0; index < 33 * 7; ++index) image.Pixels.emplace_back(index, index * 7 % 256, 255 - index);
    constexpr std::size_t colourTypeOffset = 25;
    for (const PngKind kind : {PngKind::Rgb, PngKind::Rgba}) {
        if (kind == PngKind::Rgba) image.Pixels.back().A = 0;
        const File file = EncodePng(image);
        EXPECT_EQ(static_cast<PngKind>(file[colourTypeOffset]), kind);
        const Image decoded = DecodeImage(file, "a.png");
        EXPECT_EQ(decoded.Width, 33);
        EXPECT_EQ(decoded.Pixels, image.Pixels);
    }
}

TEST_F(ImageCodec, RefusesToEncodeAMalformedImage) {
    EXPECT_THROW(EncodePng({}), ArgumentException);
    EXPECT_THROW(EncodePng({2, 2, Pixels(3)}), ArgumentException);
    EXPECT_THROW(EncodePng({-1, -1, Pixels(1)}), ArgumentException);
}

/// Only a variant draws its fifth image, and its last is of a material that nothing draws.
ModelData MakeTexturedModel() {
    const File good = Write(PngFile{.Rows = {{1, 2, 3}}});
    ModelData model{.File = "m.glb"};
    model.Images = {{"good.png", good},    {"cut.png", File(good.begin(), good.end() - 20)}, {"unread.png"},
                    {"junk.png", File(9)}, {"good.jpg", MakeNoisyJpeg(JpegScans::Single)},   {"unused.png", File(9)}};
    model.Materials.resize(3);
    int image = 0;
    for (MapData& map : std::span(model.Materials[0].Maps).first(4)) map.Image = image++;
    model.Materials[1].Maps[0].Image = 3;
    model.Materials[1].Maps[1].Image = 4;
    model.Materials[2].Maps[0].Image = 5;
    model.Parts.resize(1);
    model.Variants = {{"Other", {{0, 1}}}};
    return model;
}

TEST_F(ImageCodec, DecodesTheImagesInUseAndWarnsOnceOfEachBadOne) {
    for (const auto& executor : {std::shared_ptr<const Executor>(), Executor::Serial()}) {
        Report report;
        const auto images = DecodeImages(MakeTexturedModel(), {.Executor = executor}, report);
        ASSERT_EQ(images.size(), 6U);
        EXPECT_EQ(images[0].value().ToImage().Pixels, (Pixels{{1, 2, 3}}));
        EXPECT_EQ(images[4].value().Width, 24);
        EXPECT_FALSE(images[1] || images[2] || images[3] || images[5]);
        ASSERT_EQ(report.size(), 2U);
        EXPECT_EQ(report[0], (Diagnostic{Severity::Warning, "image-undecodable", "cut.png",
                                         "cannot decode the PNG image: it is cut short; save it again as a PNG or a "
                                         "JPEG (a neutral map stands in for it)"}));
        EXPECT_EQ(report[1].Subject, "junk.png");
    }
}

TEST_F(ImageCodec, StrictDecodingRefusesABadImage) {
    Report report;
    const auto failure = CatchLoadFailure([&] { DecodeImages(MakeTexturedModel(), {.Strict = true}, report); });
    EXPECT_EQ(failure.GetCode(), "image-undecodable");
    EXPECT_EQ(failure.GetFile(), "m.glb");
    EXPECT_EQ(failure.GetPlace(), "cut.png");
}

TEST_F(ImageCodec, RefusesImagesThatTogetherExceedTheLimit) {
    Report report;
    const LoadOptions options{.Limits = {.MaxExpandedBytes = 24 * 17 * 4}};
    EXPECT_EQ(CatchLoadFailure([&] { DecodeImages(MakeTexturedModel(), options, report); }).GetCode(),
              "limit-exceeded");
}

}  // namespace
}  // namespace maquette
