#pragma once

#include <memory>
#include <optional>
#include <string>

#include "maquette/graphics/device_options.hpp"
#include "maquette/math/point.hpp"

struct SDL_Window;

namespace maquette::viewer {

/// The one window, and SDL, which lives as long as it or its surface does.
class Window {
public:
    /// Without a size, it takes one that suits the screen. Throws Exception, which points to `render` if there is no
    /// display.
    explicit Window(std::optional<Point> size);

    std::shared_ptr<const WindowSurface> MakeSurface() const;

    /// Zero while it is minimised or hidden.
    Point GetSizeInPixels() const;
    /// Pixels for each unit of the mouse's position.
    float GetPixelRatio() const;
    /// How much larger than on a screen of 96 dpi things should be, in pixels.
    float GetDisplayScale() const;
    int GetRefreshRate() const;

    void SetTitle(const std::string& title);
    void ToggleFullScreen();
    void Hide();

private:
    std::shared_ptr<SDL_Window> window_;
    std::string title_;
};

}  // namespace maquette::viewer
