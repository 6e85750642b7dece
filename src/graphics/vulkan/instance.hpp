#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <string_view>

#include "maquette/graphics/device_options.hpp"

namespace maquette::vulkan {

/// Throws the GraphicsException that says what to install. `finding` is a sentence on what was found instead.
[[noreturn]] void ThrowNoDriver(std::string_view finding);

/// The Vulkan instance, with the validation layer if it was asked for.
class Instance {
public:
    explicit Instance(const GraphicsDeviceOptions& options);
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    operator VkInstance() const { return instance_; }

private:
    std::function<void(std::string_view)> onMessage_;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace maquette::vulkan
