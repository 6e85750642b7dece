#include "graphics/vulkan/check.hpp"

#include <fmt/core.h>

#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

std::string Explain(VkResult result) {
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY: return "the computer is out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "the GPU is out of memory";
        case VK_ERROR_MEMORY_MAP_FAILED: return "no more of the GPU's memory can be mapped";
        case VK_ERROR_OUT_OF_POOL_MEMORY:
        case VK_ERROR_FRAGMENTED_POOL: return "the driver is out of memory for descriptors";
        case VK_ERROR_DEVICE_LOST: return "the GPU was lost or reset";
        case VK_ERROR_SURFACE_LOST_KHR: return "the window's surface was lost";
        case VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: return "another device is using the window";
        case VK_ERROR_EXTENSION_NOT_PRESENT: return "the driver lacks an extension that is needed";
        case VK_ERROR_INITIALIZATION_FAILED: return "the driver failed to start";
        case VK_ERROR_TOO_MANY_OBJECTS: return "the driver's limit on objects was reached";
        default: return fmt::format("the driver returned error {}", static_cast<int>(result));
    }
}

}  // namespace

bool IsOutOfMemory(VkResult result) {
    return result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
           result == VK_ERROR_MEMORY_MAP_FAILED || result == VK_ERROR_OUT_OF_POOL_MEMORY ||
           result == VK_ERROR_FRAGMENTED_POOL || result == VK_ERROR_TOO_MANY_OBJECTS;
}

bool IsLoss(VkResult result) { return result == VK_ERROR_DEVICE_LOST || result == VK_ERROR_SURFACE_LOST_KHR; }

std::string DescribeFailure(VkResult result, const char* doing) {
    return fmt::format("Vulkan could not {}: {}.", doing, Explain(result));
}

void Check(VkResult result, const char* doing) {
    if (result >= 0) return;
    GraphicsFailure failure = GraphicsFailure::Other;
    if (IsOutOfMemory(result)) failure = GraphicsFailure::OutOfMemory;
    if (IsLoss(result)) failure = GraphicsFailure::DeviceLost;
    throw GraphicsException(failure, DescribeFailure(result, doing));
}

}  // namespace maquette::vulkan
