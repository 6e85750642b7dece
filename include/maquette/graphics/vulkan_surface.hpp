#pragma once

// The one header that names Vulkan. Include it only where the program makes its window.

#include <vulkan/vulkan_core.h>

#include <functional>
#include <string>
#include <vector>

#include "maquette/math/point.hpp"

namespace maquette {

/// How a GraphicsDevice reaches a window that the program owns. docs/graphics.md shows it for SDL2.
///
/// The device lets go of the window, and then of these functions, when the program's last copy of the GraphicsDevice
/// is destroyed, even if models and textures live on. Let a function own the window, by capturing a shared pointer,
/// and the order of destruction does not matter.
/// They are called while the device is made, and then on its drawing thread.
struct WindowSurface {
    /// The instance extensions that the window system needs.
    std::vector<std::string> InstanceExtensions;
    /// Makes the surface, which the device will destroy. Returns VK_NULL_HANDLE or throws if it cannot.
    std::function<VkSurfaceKHR(VkInstance)> Create;
    /// The window's present width and height in pixels. Zero while it is minimised.
    std::function<Point()> GetSize;
};

}  // namespace maquette
