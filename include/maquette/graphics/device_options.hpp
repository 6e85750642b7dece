#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace maquette {

struct WindowSurface;

enum class GraphicsBackend {
    Vulkan,
    Recording,  ///< Keeps the commands and draws nothing. It needs no driver: for tests, benchmarks and servers.
};

struct GraphicsDeviceOptions {
    /// The back buffer's size in pixels. With a window, it follows the window's size instead.
    int Width = 1280;
    int Height = 720;
    /// The back buffer gets the largest count that the GPU has, up to this. 0 or 1 turns anti-aliasing off.
    int MultiSampleCount = 4;
    /// The window that Present shows the picture in (see vulkan_surface.hpp). Null draws off screen.
    std::shared_ptr<const WindowSurface> Surface;
    bool VSync = true;  ///< Whether Present waits for the display.
    GraphicsBackend Backend = GraphicsBackend::Vulkan;
    /// Part of a GPU's name in any case, its index, or "cpu" for the software renderer. If it is empty, the environment
    /// variable MAQUETTE_DEVICE is read the same way. Failing that: a discrete GPU, an integrated one, then software.
    std::string Adapter;
    /// Turns on the Vulkan validation layer and receives its messages, on any thread. It must not throw.
    /// MAQUETTE_VALIDATION=1 in the environment does the same, and prints them to standard error.
    std::function<void(std::string_view)> OnValidationMessage;
};

}  // namespace maquette
