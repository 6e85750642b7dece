#include "graphics/vulkan/swapchain.hpp"

#include <algorithm>
#include <utility>

#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/check.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

VkExtent2D ChooseExtent(const VkSurfaceCapabilitiesKHR& surface, Point windowSize) {
    if (surface.currentExtent.width != UINT32_MAX) return surface.currentExtent;
    // Not std::clamp, since the largest size of a minimised window can be below its smallest.
    const auto fit = [](int side, std::uint32_t least, std::uint32_t most) {
        return std::min(std::max(static_cast<std::uint32_t>(side), least), most);
    };
    return {fit(windowSize.X, surface.minImageExtent.width, surface.maxImageExtent.width),
            fit(windowSize.Y, surface.minImageExtent.height, surface.maxImageExtent.height)};
}

}  // namespace

Swapchain::Swapchain(Context& context, std::shared_ptr<const WindowSurface> window, bool vsync)
    : context_(context),
      device_(context.Device),
      window_(std::move(window)),
      surface_(std::move(context.Surface)),
      vsync_(vsync) {}

Swapchain::~Swapchain() { vkQueueWaitIdle(device_.Queue); }

std::optional<Point> Swapchain::GetWindowSize() const {
    const Point size = window_->GetSize();
    if (size.X <= 0 || size.Y <= 0) return std::nullopt;
    return size;
}

void Swapchain::SetVSync(bool enabled) {
    if (std::exchange(vsync_, enabled) != enabled) stale_ = true;
}

void Swapchain::Present(Frames& frames, Image& picture) {
    // Begun first, because nothing may fail between getting an image and submitting the wait for it.
    VkCommandBuffer commands = frames.GetCommands(Phase::Present);
    std::optional<std::uint32_t> index;
    try {
        index = Acquire(frames.GetAcquireSemaphore());
    } catch (...) {
        frames.Submit();
        throw;
    }
    if (!index) {
        frames.Submit();
        return;
    }
    VkImage shown = images_[*index];
    constexpr VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    constexpr VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    picture.MarkDrawn(frames.GetNumber());
    picture.Transition(commands, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    RecordTransition(commands, shown, whole, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    // A blit reorders the channels, and stretches the one frame that is drawn before the back buffer follows a resize.
    const VkOffset3D corner{static_cast<int>(extent_.width), static_cast<int>(extent_.height), 1};
    const VkImageBlit blit{layer, {{}, picture.GetCorner(0)}, layer, {{}, corner}};
    vkCmdBlitImage(commands, picture, picture.GetLayout(), shown, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                   VK_FILTER_NEAREST);
    RecordTransition(commands, shown, whole, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);

    VkSemaphore presentable = presentable_[*index];
    frames.Submit(presentable);
    VkSwapchainKHR swapchain = swapchain_;
    const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &presentable, 1, &swapchain, &*index};
    const VkResult result = vkQueuePresentKHR(device_.Queue, &info);
    Follow(result, "show a frame");
    if (result == VK_SUCCESS) wasOptimal_ = true;
}

void Swapchain::Follow(VkResult result, const char* doing) {
    // Some windows, such as those of a rotated screen, find every swapchain suboptimal. Another would not help.
    // After an error an image may never come back, nor its semaphore be waited for, and both go with the swapchain.
    if (result < 0 || (result == VK_SUBOPTIMAL_KHR && wasOptimal_)) stale_ = true;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) context_.Check(result, doing);
}

std::optional<std::uint32_t> Swapchain::Acquire(VkSemaphore acquired) {
    const std::optional<Point> size = GetWindowSize();
    // A window that changes again while it is being caught up with loses one frame.
    for (int attempt = 0; size && attempt < 2; ++attempt) {
        if (stale_ || *size != builtFor_) Rebuild(*size);
        if (stale_) break;
        std::uint32_t index = 0;
        const VkResult result =
            vkAcquireNextImageKHR(device_, swapchain_, UINT64_MAX, acquired, VK_NULL_HANDLE, &index);
        Follow(result, "get the window's next image");
        if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) return index;
    }
    return std::nullopt;
}

void Swapchain::Rebuild(Point windowSize) {
    stale_ = true;
    VkSurfaceCapabilitiesKHR surface;
    context_.Check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.Physical, surface_, &surface),
                   "ask about the window");
    if ((surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
        throw GraphicsException("This window's images cannot be copied to.");
    }
    extent_ = ChooseExtent(surface, windowSize);
    if (extent_.width == 0 || extent_.height == 0) return;

    context_.Check(vkQueueWaitIdle(device_.Queue), "finish the frames before a resize");
    // Passing the old one retires it, even if the call fails. Its semaphores outlast it.
    const std::vector<OwnedSemaphore> oldSemaphores = std::exchange(presentable_, {});
    const OwnedSwapchain old = std::move(swapchain_);
    const VkSurfaceFormatKHR format = ChooseFormat();
    const std::uint32_t imageCount = surface.minImageCount + 1;
    const VkCompositeAlphaFlagsKHR alphas = surface.supportedCompositeAlpha;
    const bool upright = (surface.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = surface.maxImageCount != 0 ? std::min(imageCount, surface.maxImageCount) : imageCount,
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        // The picture is drawn upright, so on a rotated screen the window system has to turn it.
        .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : surface.currentTransform,
        // The lowest bit: opaque, where that is offered.
        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (~alphas + 1)),
        .presentMode = ChoosePresentMode(),
        .clipped = VK_TRUE,
        .oldSwapchain = old};
    VkSwapchainKHR made = VK_NULL_HANDLE;
    context_.Check(vkCreateSwapchainKHR(device_, &info, nullptr, &made), "make the window's images");
    swapchain_ = {device_, made};
    images_ = Enumerate<VkImage>("list the window's images", [this](auto* count, auto* items) {
        return vkGetSwapchainImagesKHR(device_, swapchain_, count, items);
    });
    const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    while (presentable_.size() < images_.size()) {
        presentable_.emplace_back(device_, vkCreateSemaphore, semaphore, "make a semaphore");
    }
    wasOptimal_ = false;
    builtFor_ = windowSize;
    stale_ = false;
}

VkSurfaceFormatKHR Swapchain::ChooseFormat() const {
    const auto formats = Enumerate<VkSurfaceFormatKHR>("list the window's formats", [this](auto* count, auto* items) {
        return vkGetPhysicalDeviceSurfaceFormatsKHR(device_.Physical, surface_, count, items);
    });
    // The back buffer is already encoded, and a blit to an sRGB format would encode it again.
    for (const VkFormat plain : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                 VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_R5G6B5_UNORM_PACK16}) {
        if ((device_.GetFormatProperties(plain).optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT) == 0) continue;
        for (const VkSurfaceFormatKHR& offered : formats) {
            if (offered.format == plain && offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return offered;
        }
    }
    throw GraphicsException("This window offers no plain colour format.");
}

VkPresentModeKHR Swapchain::ChoosePresentMode() const {
    if (vsync_) return VK_PRESENT_MODE_FIFO_KHR;
    const auto modes = Enumerate<VkPresentModeKHR>("list the window's modes", [this](auto* count, auto* items) {
        return vkGetPhysicalDeviceSurfacePresentModesKHR(device_.Physical, surface_, count, items);
    });
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) {
        if (std::find(modes.begin(), modes.end(), mode) != modes.end()) return mode;
    }
    return VK_PRESENT_MODE_FIFO_KHR;
}

}  // namespace maquette::vulkan
