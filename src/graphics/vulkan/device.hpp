#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string_view>

namespace maquette::vulkan {

/// The chosen GPU, opened with one graphics queue and the optional features that it has.
class Device {
public:
    /// `surface` may be null. `wanted` is GraphicsDeviceOptions::Adapter.
    Device(VkInstance instance, VkSurfaceKHR surface, std::string_view wanted);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    operator VkDevice() const { return device_; }

    /// Whether it draws on the CPU.
    bool IsSoftware() const { return Properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
    VkFormatProperties GetFormatProperties(VkFormat format) const;
    /// Whether vertex buffers can hold it.
    bool CanFetch(VkFormat format) const;

    VkPhysicalDevice Physical = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties Properties{};
    VkPhysicalDeviceFeatures Features{};  ///< Those that are enabled.
    VkDeviceSize MaxBufferSize = 0;
    std::uint32_t MaxInstanceFrequency = 1;
    std::uint32_t QueueFamily = 0;
    VkQueue Queue = VK_NULL_HANDLE;

private:
    void Choose(VkInstance instance, VkSurfaceKHR surface, std::string_view wanted);

    VkDevice device_ = VK_NULL_HANDLE;
};

}  // namespace maquette::vulkan
