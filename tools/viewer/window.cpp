#include "window.hpp"

#include <SDL.h>
#include <SDL_vulkan.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "maquette/core/exception.hpp"
#include "maquette/graphics/vulkan_surface.hpp"

namespace maquette::viewer {
namespace {

bool IsSet(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

void StartVideo() {
    const auto noDisplay = [](const std::string& cause) {
        return Exception("there is no display to open a window on (" + cause +
                         "); `maquette render FILE -o OUT.png` draws a picture without one");
    };
    if (!IsSet("DISPLAY") && !IsSet("WAYLAND_DISPLAY") && !IsSet("SDL_VIDEODRIVER")) {
        throw noDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    // SDL's defaults are a game's.
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Left to itself, SDL goes on to drivers that show nothing, or that take over the console.
    const char* drivers = !IsSet("WAYLAND_DISPLAY") ? "x11" : IsSet("DISPLAY") ? "x11,wayland" : "wayland";
    if (!IsSet("SDL_VIDEODRIVER")) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers, SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        const std::string cause = SDL_GetError();
        SDL_Quit();
        throw noDisplay(cause);
    }
}

/// X11 has no scale of its own, and counts in pixels.
float GetX11Scale(int display) {
    float dpi = 0;
    if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
    if (SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr) != 0 || !(dpi >= 115 && dpi < 500)) return 1;
    return std::min(std::round(dpi / 24) / 4, 4.0F);
}

Point ChooseSize() {
    const float scale = GetX11Scale(0);
    const Point size(static_cast<int>(1280 * scale), static_cast<int>(800 * scale));
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0) return size;
    return {std::min(size.X, screen.w * 9 / 10), std::min(size.Y, screen.h * 9 / 10)};
}

Point MeasureWindow(SDL_Window* window) {
    Point size;
    if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0) {
        SDL_Vulkan_GetDrawableSize(window, &size.X, &size.Y);
    }
    return size;
}

}  // namespace

Window::Window(std::optional<Point> size) {
    StartVideo();
    if (!size) size = ChooseSize();
    SDL_Window* opened = SDL_CreateWindow("Maquette", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size->X, size->Y,
                                          SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (opened == nullptr) {
        const std::string cause = SDL_GetError();
        SDL_Quit();
        throw Exception("no window could be opened (" + cause + "); `maquette render` draws a picture without one");
    }
    window_ = {opened, [](SDL_Window* each) {
                   SDL_DestroyWindow(each);
                   SDL_Quit();
               }};
}

std::shared_ptr<const WindowSurface> Window::MakeSurface() const {
    unsigned count = 0;
    SDL_Vulkan_GetInstanceExtensions(window_.get(), &count, nullptr);
    std::vector<const char*> names(count);
    SDL_Vulkan_GetInstanceExtensions(window_.get(), &count, names.data());

    auto surface = std::make_shared<WindowSurface>();
    surface->InstanceExtensions.assign(names.begin(), names.end());
    surface->Create = [window = window_](VkInstance instance) {
        VkSurfaceKHR made = VK_NULL_HANDLE;
        if (!SDL_Vulkan_CreateSurface(window.get(), instance, &made)) throw GraphicsException(SDL_GetError());
        return made;
    };
    surface->GetSize = [window = window_] { return MeasureWindow(window.get()); };
    return surface;
}

Point Window::GetSizeInPixels() const { return MeasureWindow(window_.get()); }

float Window::GetPixelRatio() const {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window_.get(), &units, nullptr);
    SDL_Vulkan_GetDrawableSize(window_.get(), &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Window::GetDisplayScale() const {
    return std::round(GetPixelRatio() * 4) / 4 * GetX11Scale(SDL_GetWindowDisplayIndex(window_.get()));
}

int Window::GetRefreshRate() const {
    SDL_DisplayMode mode;
    const bool isKnown = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode) == 0;
    return isKnown && mode.refresh_rate >= 24 ? mode.refresh_rate : 60;
}

void Window::SetTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::ToggleFullScreen() {
    const bool isFull = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.get(), isFull ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Window::Hide() { SDL_HideWindow(window_.get()); }

}  // namespace maquette::viewer
