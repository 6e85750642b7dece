#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graphics/vulkan/frames.hpp"
#include "graphics/vulkan/image.hpp"
#include "maquette/graphics/vulkan_surface.hpp"

namespace maquette::vulkan {

/// Shows pictures in a window. It takes over the context's surface, and is rebuilt whenever the window's size or the
/// vsync setting changes. For the drawing thread.
class Swapchain {
public:
    Swapchain(Context& context, std::shared_ptr<const WindowSurface> window, bool vsync);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    /// Empty while the window is minimised.
    std::optional<Point> GetWindowSize() const;
    void SetVSync(bool enabled);

    /// Submits the frame, with a copy of `picture` to the window at its end if the window can take one. The frame is
    /// submitted even if the window fails.
    void Present(Frames& frames, Image& picture);

private:
    std::optional<std::uint32_t> Acquire(VkSemaphore acquired);
    /// Takes note of the result of an acquire or a present, and throws if rebuilding cannot cure it.
    void Follow(VkResult result, const char* doing);
    void Rebuild(Point windowSize);
    VkSurfaceFormatKHR ChooseFormat() const;
    VkPresentModeKHR ChoosePresentMode() const;

    Context& context_;
    const Device& device_;
    std::shared_ptr<const WindowSurface> window_;
    OwnedSurface surface_;
    bool vsync_;
    bool stale_ = true;
    bool wasOptimal_ = false;  // Whether these images have ever been shown without a complaint.
    Point builtFor_;
    VkExtent2D extent_{};
    std::vector<OwnedSemaphore> presentable_;  // One for each image, which is free again once that image is acquired.
    OwnedSwapchain swapchain_;
    std::vector<VkImage> images_;
};

}  // namespace maquette::vulkan
