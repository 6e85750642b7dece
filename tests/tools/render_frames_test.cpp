#include <gtest/gtest.h>
#include <webp/demux.h>

#include "maquette/core/exception.hpp"
#include "maquette/formats/animated_webp.hpp"
#include "tools/render_fixture.hpp"

namespace maquette::test {
namespace {

struct Animation {
    std::vector<Image> Frames;
    std::vector<int> Ends;  ///< In milliseconds.
};

Animation DecodeAnimation(std::span<const std::byte> file) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    Animation animation;
    WebPAnimInfo info{};
    EXPECT_TRUE(WebPAnimDecoderGetInfo(decoder.get(), &info));
    EXPECT_EQ(info.loop_count, 0);
    std::uint8_t* bytes = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder.get(), &bytes, &end) != 0;) {
        const auto* pixels = reinterpret_cast<const Color*>(bytes);
        animation.Frames.push_back({static_cast<int>(info.canvas_width),
                                    static_cast<int>(info.canvas_height),
                                    {pixels, pixels + std::size_t{info.canvas_width} * info.canvas_height}});
        animation.Ends.push_back(end);
    }
    return animation;
}

TEST(AnimatedWebp, EachFrameReplacesTheLastAndARefusedOneAddsNothing) {
    const auto fill = [](Color colour) { return Image{5, 3, std::vector<Color>(15, colour)}; };
    AnimatedWebpEncoder encoder;
    EXPECT_THROW(encoder.Encode(), InvalidOperationException);
    EXPECT_THROW(encoder.AddFrame({}, 20), ArgumentException);
    EXPECT_THROW(encoder.AddFrame({16384, 1, std::vector<Color>(16384)}, 20), ArgumentException);
    encoder.AddFrame(fill(Color(200, 0, 0, 255)), 20);
    EXPECT_THROW(encoder.AddFrame({3, 5, std::vector<Color>(15)}, 20), ArgumentException);
    EXPECT_THROW(encoder.AddFrame({5, 3, {}}, 20), ArgumentException);
    EXPECT_THROW(encoder.AddFrame(fill(Color::Black), 0), ArgumentOutOfRangeException);
    encoder.AddFrame(fill(Color(0, 0, 200, 77)), 70'000);

    const Animation animation = DecodeAnimation(encoder.Encode());
    ASSERT_EQ(animation.Ends, (std::vector{20, 70'020}));
    EXPECT_NEAR(At(animation.Frames[0], 4, 2).R, 200, 4);
    EXPECT_NEAR(At(animation.Frames[1], 4, 2).B, 200, 4);
    EXPECT_EQ(At(animation.Frames[1], 4, 2).A, 77);
}

class RenderFrames : public RenderFixture {
protected:
    void Film(Words flags) {
        flags.insert(flags.end(), {"sail.glb", "--background=transparent", "--size=64x64"});
        const CommandResult result = Run(flags);
        EXPECT_EQ(result.Status, 0);
        EXPECT_EQ(result.Errors, "");
    }
    Image ReadFrame(int frame) const { return Read(fmt::format("f-{:04}.png", frame)); }
};

TEST_F(RenderFrames, StepThroughTheClipFromItsTimeAndStopOneShortOfTheLoop) {
    Film({"--eye=0,0,4", "--forward=0,0,-1", "--fov=90", "--clip=Grow", "--time=0.5", "--frames=4", "-o", "f.png"});
    int frame = 0;
    for (const int width : {12, 14, 8, 10}) EXPECT_EQ(GetOutline(ReadFrame(frame++)).Width, width);
    EXPECT_FALSE(Exists("f-0004.png") || Exists("f.png"));
}

TEST_F(RenderFrames, OneFramingHoldsEveryFrame) {
    GltfFile file = MakeFile();
    file.Set("materials", {"{'doubleSided':true}"});
    Folder.Write("sail.glb", file.ToGlb());
    for (Words flags : {Words{}, Words{"--clip=0"}, Words{"--instances=3"}, Words{"--clip=0", "--instances=12"}}) {
        flags.insert(flags.end(), {"--frames=6", "-o", "f.png"});
        Film(flags);
        Rectangle all = GetOutline(ReadFrame(0));
        for (int frame = 1; frame < 6; ++frame) {
            EXPECT_NE(ReadFrame(frame).Pixels, ReadFrame(frame - 1).Pixels) << flags[0];
            all = Rectangle::Union(all, GetOutline(ReadFrame(frame)));
        }
        EXPECT_TRUE(Rectangle(1, 1, 62, 62).Contains(all)) << flags[0] << all;
        EXPECT_GT(std::max(all.Width, all.Height), 40) << flags[0];
    }
}

TEST_F(RenderFrames, AWebpLastsAsLongAsTheClipAndHasThePngsOutlines) {
    Film({"--clip=Grow", "--frames=3", "-o", "f.png"});
    Film({"--clip=Grow", "--frames=3", "-o", "f.webp"});
    const std::string file = ReadWholeFile(Folder.GetPath() / "f.webp");
    const Animation animation = DecodeAnimation(std::as_bytes(std::span(file)));
    ASSERT_EQ(animation.Ends, (std::vector{333, 667, 1000}));
    int frame = 0;
    for (const Image& image : animation.Frames) EXPECT_EQ(GetOutline(image), GetOutline(ReadFrame(frame++)));
}

TEST_F(RenderFrames, ResumingDrawsOnlyTheMissingOnesAndDrawsThemAlike) {
    const Words flags{"--clip=Grow", "--frames=4", "--skip-existing", "-o", "f.png"};
    Film(flags);
    const Image lost = ReadFrame(2);
    std::filesystem::remove(Folder.GetPath() / "f-0002.png");
    Folder.Write("f-0000.png", "kept");
    Folder.Write("f-0003.png", "");
    Film(flags);
    EXPECT_EQ(ReadFrame(2).Pixels, lost.Pixels);
    EXPECT_EQ(ReadFrame(3).Width, 64);
    EXPECT_EQ(ReadWholeFile(Folder.GetPath() / "f-0000.png"), "kept");
}

TEST_F(RenderFrames, InALibraryAFileWithNoClipsTurns) {
    Folder.Write("still.glb", GltfFile::Triangle().ToGlb());
    Film({"still.glb", "--clip=0", "--frames=2", "-o", "out"});
    EXPECT_NE(Read("out/still.glb/0000.png").Pixels, Read("out/still.glb/0001.png").Pixels);
    Film({"still.glb", "--frames=2", "--format=webp", "-o", "out"});
    EXPECT_TRUE(Exists("out/still.glb.webp") && Exists("out/sail.glb.webp"));
}

}  // namespace
}  // namespace maquette::test
