// A real SDL2 window, on an X server that each test starts for itself.

#include <SDL.h>
#include <SDL_vulkan.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "graphics/canvas.hpp"
#include "graphics/fake_driver.hpp"
#include "graphics/steps.hpp"
#include "maquette/graphics/vulkan_surface.hpp"

// Last, because its macros take names such as None and Always.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace maquette::test {
namespace {

class InAWindow : public testing::Test {
protected:
    void SetUp() override {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const std::string writeEnd = std::to_string(ends[1]);
        server_ = fork();
        if (server_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            // It finds a free display, and writes the number once it is ready.
            execlp("Xvfb", "Xvfb", "-displayfd", writeEnd.c_str(), "-screen", "0", "320x240x24", "-nolisten", "tcp",
                   "-noreset", nullptr);
            _exit(127);
        }
        close(ends[1]);
        std::string name = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
        close(ends[0]);
        ASSERT_NE(name, ":") << "Xvfb did not start (Debian and Ubuntu: apt install xvfb).";

        // Keeps SDL and the driver away from the desktop that the tests were started in.
        setenv("DISPLAY", name.c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
        setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
        setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
        unsetenv("WAYLAND_DISPLAY");
        display_ = XOpenDisplay(name.c_str());
        ASSERT_NE(display_, nullptr);
    }

    void TearDown() override {
        if (display_ != nullptr) XCloseDisplay(display_);
        if (server_ <= 0) return;
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }

    /// 64 x 48 pixels, at the top left of the screen. Only the surface's functions own it.
    std::shared_ptr<WindowSurface> OpenWindow() {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw GraphicsException(SDL_GetError());
        const std::shared_ptr<SDL_Window> window(
            SDL_CreateWindow("Test", 0, 0, 64, 48, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE), [](SDL_Window* each) {
                SDL_DestroyWindow(each);
                SDL_Quit();
            });
        if (!window) throw GraphicsException(SDL_GetError());
        OpenedWindow = window;
        std::array<const char*, 8> names{};
        unsigned count = names.size();
        EXPECT_TRUE(SDL_Vulkan_GetInstanceExtensions(window.get(), &count, names.data()));
        auto surface = std::make_shared<WindowSurface>();
        surface->InstanceExtensions.assign(names.begin(), names.begin() + count);
        surface->Create = [window](VkInstance instance) {
            VkSurfaceKHR made = VK_NULL_HANDLE;
            SDL_Vulkan_CreateSurface(window.get(), instance, &made);
            return made;
        };
        surface->GetSize = [window, this] {
            Point size;
            if (!Minimised) SDL_Vulkan_GetDrawableSize(window.get(), &size.X, &size.Y);
            return size;
        };
        return surface;
    }

    Color ReadScreen(int x, int y) const {
        XImage* image = XGetImage(display_, DefaultRootWindow(display_), x, y, 1, 1, AllPlanes, ZPixmap);
        const auto pixel = static_cast<int>(XGetPixel(image, 0, 0) & 0xFFFFFF);
        XDestroyImage(image);
        return {pixel >> 16, pixel >> 8 & 0xFF, pixel & 0xFF};
    }

    /// Presents frames, with `color` in the top left quarter and teal elsewhere, until the screen shows just that.
    testing::AssertionResult Shows(GraphicsDevice& device, Color color, int width, int height) const {
        const std::vector<Color> expected = {color, color, Color::Teal, Color::Teal, Color::Teal};
        std::vector<Color> seen;
        for (int attempt = 0; attempt < 500; ++attempt) {
            SDL_PumpEvents();
            device.Clear(Color::Teal);
            Quad quarter = MakeColumn(0, 2, color);
            quarter[2].Position.Y = quarter[3].Position.Y = 0;
            Apply(device);
            Draw(device, quarter);
            device.Present();
            seen = {ReadScreen(0, 0), ReadScreen(width / 2 - 1, height / 2 - 1), ReadScreen(width / 2, 0),
                    ReadScreen(0, height / 2), ReadScreen(width - 1, height - 1)};
            const Point size(device.GetBackBufferWidth(), device.GetBackBufferHeight());
            if (seen == expected && size == Point(width, height)) return testing::AssertionSuccess();
            SDL_Delay(20);
        }
        return testing::AssertionFailure() << "the screen shows " << testing::PrintToString(seen);
    }

    std::weak_ptr<SDL_Window> OpenedWindow;
    bool Minimised = false;

private:
    pid_t server_ = -1;
    Display* display_ = nullptr;
};

TEST_F(InAWindow, ThePictureSurvivesResizingVSyncAndMinimising) {
    for (const int samples : {4, 0}) {
        GraphicsDevice device = MakeValidatedDevice({.MultiSampleCount = samples, .Surface = OpenWindow()});
        EXPECT_EQ(device.GetBackBufferWidth(), 64);
        EXPECT_TRUE(Shows(device, Color(200, 100, 50), 64, 48));
        EXPECT_EQ(Picture(device).At(0, 0), Color(200, 100, 50));

        for (const Point size : {Point(200, 120), Point(30, 90)}) {
            SDL_SetWindowSize(OpenedWindow.lock().get(), size.X, size.Y);
            EXPECT_TRUE(Shows(device, Color(size.X, size.Y, 0), size.X, size.Y));
            EXPECT_EQ(device.GetViewport().GetBounds(), Rectangle(0, 0, size.X, size.Y));
        }
        device.SetVSync(false);
        EXPECT_TRUE(Shows(device, Color::Lime, 30, 90));
        // More frames than the window has images.
        for (int frame = 0; frame < 20; ++frame) device.Present();
        device.SetVSync(true);
        EXPECT_TRUE(Shows(device, Color::Blue, 30, 90));

        Minimised = true;
        for (int frame = 0; frame < 8; ++frame) {
            Fill(device, Color::Red);
            device.Present();
        }
        EXPECT_EQ(Picture(device).Pixels, std::vector<Color>(30 * 90, Color::Red));
        EXPECT_EQ(ReadScreen(0, 0), Color::Blue);
        Minimised = false;
        EXPECT_TRUE(Shows(device, Color::Yellow, 30, 90));
    }
}

TEST_F(InAWindow, ATextureOutlivesAWindowThatStartedMinimised) {
    Texture2D texture;
    {
        Minimised = true;
        GraphicsDevice device = MakeValidatedDevice({.Width = 10, .Height = 10, .Surface = OpenWindow()});
        device.Present();
        EXPECT_EQ(device.GetBackBufferWidth(), 10);
        Minimised = false;
        texture = Texture2D(device, Image{1, 1, {Color::Orange}});
        device.SetTexture(0, texture);
        EXPECT_TRUE(Shows(device, Color::Red, 64, 48));
        device.Present();
        EXPECT_FALSE(OpenedWindow.expired());
    }
    EXPECT_TRUE(OpenedWindow.expired());
    EXPECT_EQ(SDL_WasInit(SDL_INIT_VIDEO), 0U);
    EXPECT_EQ(ReadTexel(texture), Color::Orange);
}

TEST_F(InAWindow, ASwapchainThatNoLongerSuitsIsRebuiltOnce) {
    FakeDriver driver;
    GraphicsDevice device = MakeValidatedDevice({.Surface = OpenWindow()});
    EXPECT_TRUE(Shows(device, Color::Red, 64, 48));
    int shade = 0;
    for (const char* call : {"vkAcquireNextImageKHR", "vkQueuePresentKHR"}) {
        for (const VkResult result : {VK_ERROR_OUT_OF_DATE_KHR, VK_SUBOPTIMAL_KHR}) {
            driver.Calls.clear();
            driver.Answer(call, result);
            for (int frame = 0; frame < 5; ++frame) device.Present();
            EXPECT_EQ(driver.Calls["vkCreateSwapchainKHR"], 1) << call << ' ' << result;
            EXPECT_TRUE(Shows(device, Color(shade += 50, 0, 0), 64, 48));
        }
    }
    // A window that is never content.
    driver.Calls.clear();
    driver.Answer("vkQueuePresentKHR", VK_SUBOPTIMAL_KHR, 1000);
    for (int frame = 0; frame < 10; ++frame) device.Present();
    EXPECT_EQ(driver.Calls["vkCreateSwapchainKHR"], 1);
    driver.Answer("vkAcquireNextImageKHR", VK_ERROR_OUT_OF_DATE_KHR, 6);
    for (int frame = 0; frame < 3; ++frame) device.Present();
    EXPECT_TRUE(Shows(device, Color::Blue, 64, 48));
}

TEST_F(InAWindow, AnyCallOfAPresentMayRunOutOfMemory) {
    FakeDriver driver;
    GraphicsDevice device = MakeValidatedDevice({.MultiSampleCount = 0, .Surface = OpenWindow()});
    for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(Shows(device, Color::Red, 64, 48));
    int doomed = 0;
    for (bool reached = true; reached; ++doomed) {
        int count = 0;
        driver.OnCall = [&](std::string_view call) {
            return call != "vkEndCommandBuffer" && count++ == doomed ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
        };
        // So that the swapchain is rebuilt too.
        device.SetVSync(doomed % 2 != 0);
        EXPECT_EQ(GetFailure([&] { device.Present(); }).value_or(GraphicsFailure::OutOfMemory),
                  GraphicsFailure::OutOfMemory);
        reached = count > doomed;
        driver.OnCall = nullptr;
        for (int frame = 0; frame < 4; ++frame) device.Present();
        EXPECT_TRUE(Shows(device, Color(doomed * 8, 0, 0), 64, 48));
    }
    EXPECT_GT(doomed, 12);
}

TEST_F(InAWindow, ALossOfTheGpuOrTheSurfaceLeavesItFreeForANewDevice) {
    FakeDriver driver;
    const std::shared_ptr<WindowSurface> window = OpenWindow();
    int shade = 0;
    for (const char* call : {"vkCreateSwapchainKHR", "vkAcquireNextImageKHR", "vkQueuePresentKHR"}) {
        for (const VkResult result : {VK_ERROR_DEVICE_LOST, VK_ERROR_SURFACE_LOST_KHR}) {
            GraphicsDevice device = MakeValidatedDevice({.Surface = window});
            EXPECT_TRUE(Shows(device, Color(shade += 40, 0, 0), 64, 48));
            device.SetVSync(false);
            driver.Answer(call, result);
            EXPECT_EQ(GetFailure([&] { device.Present(); }), GraphicsFailure::DeviceLost) << call;
            EXPECT_EQ(GetFailure([&] { device.Clear(Color::Red); }), GraphicsFailure::DeviceLost) << call;
        }
    }
}

TEST_F(InAWindow, ADeviceThatCannotStartLetsGoOfIt) {
    EXPECT_THROW(MakeValidatedDevice({.Surface = OpenWindow(), .Adapter = "no such card"}), GraphicsException);
    EXPECT_TRUE(OpenedWindow.expired());
    const auto surface = OpenWindow();
    surface->Create = [](VkInstance) { return VkSurfaceKHR{}; };
    EXPECT_THROW(MakeValidatedDevice({.Surface = surface}), GraphicsException);
    surface->Create = nullptr;
    EXPECT_THROW(MakeValidatedDevice({.Surface = surface}), ArgumentNullException);
}

}  // namespace
}  // namespace maquette::test
