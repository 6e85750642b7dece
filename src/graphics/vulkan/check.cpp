#include "graphics/vulkan/check.hpp"

#include <fmt/core.h>

#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

std::string Explain(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return "the computer is out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the GPU is out of memory";
        case VK_ERROR_DEVICE_LOST: return "the GPU was lost or reset; make a new GraphicsDevice";
        case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
        case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "another device is using the window";
        case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension that is needed";
        case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to start";
        case VK_ERROR_TOO_MANY_OBJECTS: return "the driver's limit on objects was reached";
        default: return fmt::format("the driver returned error {}", static_cast<int>(result));
    }
}

}  // namespace

void Check(VkResult result, const char* doing) {
    if (result < 0) throw GraphicsException(fmt::format("Vulkan could not {}: {}.", doing, Explain(result)));
}

}  // namespace maquette::vulkan
