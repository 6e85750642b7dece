// The real programs, in real windows, with real input.

#include <algorithm>

#include "maquette/core/file_output.hpp"
#include "maquette/formats/image_codec.hpp"
#include "maquette/math/rectangle.hpp"
#include "tools/run_command.hpp"
#include "viewer/desktop.hpp"

namespace maquette::test {
namespace {

/// In a window of 800 x 500: the picture, without the notes at its foot.
constexpr Rectangle PictureArea{0, 24, 450, 360};
constexpr Color ErrorBanner{122, 32, 38};
constexpr Color PanelGrey{32, 34, 40};

bool IsFur(Color color) { return color.R > 120 && color.R > color.G + 40 && color.G > color.B + 15; }

Color GetPixel(const Image& image, int x, int y) {
    const int index = y * image.Width + x;
    return image.Pixels[static_cast<std::size_t>(index)];
}

/// Every other pixel of every other row stands for four.
template <class Test>
int CountPixels(const Rectangle& area, const Test& test) {
    int count = 0;
    for (int y = area.Y; y < area.Y + area.Height; y += 2) {
        for (int x = area.X; x < area.X + area.Width; x += 2) count += test(x, y) ? 4 : 0;
    }
    return count;
}

int CountFur(const Image& image, const Rectangle& area = PictureArea) {
    return CountPixels(area, [&](int x, int y) { return IsFur(GetPixel(image, x, y)); });
}

int CountColor(const Image& image, Color color) {
    return CountPixels(PictureArea, [&](int x, int y) { return GetPixel(image, x, y) == color; });
}

auto DiffersFrom(const Image& before, int pixels = 1500) {
    return [before, pixels](const Image& now) {
        return CountPixels(PictureArea, [&](int x, int y) { return GetPixel(now, x, y) != GetPixel(before, x, y); }) >
               pixels;
    };
}

std::string MakeFlatEffect(const std::string& color) {
    return "float4 Paint() : COLOR0 { return float4(" + color +
           ", 1); }\ntechnique Flat { pass { PixelShader = compile ps_3_0 Paint(); } }\n";
}

class ViewerWindow : public testing::Test {
protected:
    void Open(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {MAQUETTE_VIEWER, "--size", "800x500"});
        Screen.Start(arguments, Folder.GetPath());
    }

    TemporaryFolder Folder;
    Desktop Screen{800, 500};
};

TEST_F(ViewerWindow, OpensOrbitsPlaysPicksResizesSavesAndQuits) {
    Open({MAQUETTE_CHARACTER});
    ASSERT_TRUE(Screen.Shows([](const Image& screen) { return CountFur(screen) > 8000; }));
    ASSERT_TRUE(Screen.Rests());
    const Image front = Screen.Screen;
    EXPECT_EQ(GetPixel(front, 795, 495), PanelGrey);
    EXPECT_EQ(CountFur(front, {0, 24, 10, 360}) + CountFur(front, {440, 24, 10, 360}), 0) << "it is not framed";

    Screen.Send({"mousemove", "100", "200", "mousedown", "1", "mousemove", "350", "200", "mouseup", "1"});
    ASSERT_TRUE(Screen.Shows(DiffersFrom(front, 20000)));
    Screen.Send({"key", "r"});
    ASSERT_TRUE(Screen.Shows(std::not_fn(DiffersFrom(front, 200))));

    // The timeline's button plays, the picture keeps changing, and Space stops it.
    Screen.Send({"mousemove", "30", "478", "click", "1"});
    ASSERT_TRUE(Screen.Shows(DiffersFrom(front)));
    ASSERT_TRUE(Screen.Shows(DiffersFrom(Screen.Screen)));
    Screen.Send({"key", "space"});
    ASSERT_TRUE(Screen.Rests());

    const Color selection(255, 176, 64);
    Screen.Send({"mousemove", "228", "200", "click", "1"});
    ASSERT_TRUE(Screen.Shows([&](const Image& screen) { return CountColor(screen, selection) > 20; }));
    Screen.Send({"key", "Escape"});
    ASSERT_TRUE(Screen.Shows([&](const Image& screen) { return CountColor(screen, selection) == 0; }));

    Screen.Send({"windowsize", "WINDOW", "700", "400"});
    ASSERT_TRUE(Screen.Shows([](const Image& screen) {
        return GetPixel(screen, 695, 395) == PanelGrey && GetPixel(screen, 5, 395) == PanelGrey &&
               GetPixel(screen, 795, 495) == Color::Black && CountFur(screen, {0, 24, 350, 280}) > 4000;
    }));
    Screen.Send({"key", "p"});
    ASSERT_TRUE(WaitUntil([&] { return Screen.GetOutput() == "character-001.png\n"; }));
    const std::string file = ReadWholeFile(Folder.GetPath() / "character-001.png");
    const Image saved = DecodeImage(std::as_bytes(std::span(file)), "screenshot");
    EXPECT_EQ(saved.Width, 700 - 345);
    EXPECT_GT(std::ranges::count_if(saved.Pixels, IsFur), 4000);

    // Hidden, as when it is minimised, it sleeps even while a clip plays.
    Screen.Send({"key", "space"});
    ASSERT_TRUE(Screen.Shows(DiffersFrom(Screen.Capture())));
    Screen.Send({"windowunmap", "--sync", "WINDOW"});
    ASSERT_TRUE(Screen.Rests());
    Screen.Send({"windowmap", "--sync", "WINDOW", "windowfocus", "WINDOW"});
    ASSERT_TRUE(Screen.Shows([](const Image& screen) { return CountFur(screen, {0, 24, 350, 280}) > 4000; }));

    Screen.Send({"key", "ctrl+q"});
    EXPECT_EQ(Screen.GetStatus(), 0);
    EXPECT_EQ(Screen.GetErrors(), "");
}

TEST_F(ViewerWindow, TakesDropsAndKeepsTheLastGoodEffect) {
    if (!MAQUETTE_WITH_FX) GTEST_SKIP() << "built without the effect compiler";
    const auto isPainted = [](Color color, bool hasError) {
        return [=](const Image& screen) {
            return CountColor(screen, color) > 8000 && (CountColor(screen, ErrorBanner) > 5000) == hasError;
        };
    };
    // In one step. A file that stayed empty for a moment would load, and give an error of its own.
    const std::string effect = Folder.GetPath() / "flat.fx";
    const auto save = [&](const std::string& color) {
        const std::string text = MakeFlatEffect(color);
        WriteFileAtomically(effect, std::as_bytes(std::span(text)));
    };
    Open({});
    Screen.Drop(MAQUETTE_CHARACTER);
    ASSERT_TRUE(Screen.Shows([](const Image& screen) { return CountFur(screen) > 8000; }));
    save("0, 1, 0");
    Screen.Drop(effect);
    ASSERT_TRUE(Screen.Shows(isPainted(Color::Lime, false)));
    save("0, 0, oops");
    ASSERT_TRUE(Screen.Shows(isPainted(Color::Lime, true)));
    save("0, 0, 1");
    ASSERT_TRUE(Screen.Shows(isPainted(Color::Blue, false)));

    Screen.Send({"key", "ctrl+q"});
    EXPECT_EQ(Screen.GetStatus(), 0);
    const std::string errors = Screen.GetErrors();
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
    EXPECT_NE(errors.find("flat.fx:1"), std::string::npos) << errors;
}

#ifdef MAQUETTE_WINDOW_EXAMPLE
TEST(WindowExample, RunsItsCharacterByTheArrowKeys) {
    const std::filesystem::path model = MAQUETTE_CHARACTER;
    Desktop screen(960, 540);
    screen.Start({MAQUETTE_WINDOW_EXAMPLE, ".", model.filename(), "Idle", "Run"}, model.parent_path());
    const auto isOnlyIn = [](int left) {
        return [left](const Image& image) {
            const int within = CountFur(image, {left, 0, 320, 540});
            return within > 500 && within == CountFur(image, {0, 0, 960, 540});
        };
    };
    ASSERT_TRUE(screen.Shows(isOnlyIn(320)));
    screen.Send({"keydown", "Right"});
    ASSERT_TRUE(screen.Shows(isOnlyIn(580)));
    screen.Send({"keyup", "Right", "key", "Escape"});
    EXPECT_EQ(screen.GetStatus(), 0);
    EXPECT_EQ(screen.GetErrors(), "");
}
#endif

TEST(ViewerCommand, SaysWhatIsWrongWithoutAWindow) {
    const CommandOptions noDisplay{.Environment = {"DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER="}};
    const auto run = [&](const std::vector<std::string>& words) {
        return RunProgram(MAQUETTE_VIEWER, words, noDisplay);
    };
    EXPECT_TRUE(FailsWith(run({MAQUETTE_CHARACTER}), 1, {"no display", "maquette render"}));
    EXPECT_TRUE(FailsWith(run({"missing.glb"}), 1, {"missing.glb", "file-not-found"}));
    EXPECT_TRUE(FailsWith(run({"--size", "big"}), 2, {"--size", "maquette view --help"}));
    EXPECT_TRUE(FailsWith(run({"--time", "1"}), 2, {"--clip"}));
    EXPECT_TRUE(FailsWith(run({"--ui-scale=nan"}), 2, {"--ui-scale"}));
    EXPECT_TRUE(FailsWith(run({"--limit=MaxCount=0"}), 2, {"--limit", "MaxCount"}));
    const CommandResult help = run({"--help"});
    EXPECT_EQ(help.Status, 0);
    EXPECT_NE(help.Output.find("Usage: maquette view"), std::string::npos);
}

}  // namespace
}  // namespace maquette::test
