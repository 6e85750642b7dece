#pragma once

// Stands between the library and the Vulkan loader, in the programs that are linked with it, so that the real driver
// can be made to fail or to look like another GPU.

#include <vulkan/vulkan_core.h>

#include <functional>
#include <map>
#include <string_view>

namespace maquette::test {

/// Acts while it lives. One at a time, for one thread.
struct FakeDriver {
    FakeDriver();
    ~FakeDriver();
    FakeDriver(const FakeDriver&) = delete;
    FakeDriver& operator=(const FakeDriver&) = delete;

    /// Makes the next `count` calls of the function of this name return `result`.
    void Answer(std::string_view name, VkResult result, int count = 1);
    VkDeviceSize GetMemoryUsed() const;

    /// Gets the name of each call that can fail. Anything but VK_SUCCESS replaces that call's result.
    std::function<VkResult(std::string_view)> OnCall;
    std::function<void(VkPhysicalDeviceProperties&)> EditProperties;
    std::function<void(VkFormat, VkFormatProperties&)> EditFormat;
    VkDeviceSize MemoryLimit = VK_WHOLE_SIZE;

    std::map<std::string_view, int> Calls;  ///< How often each was made.
    std::map<VkDeviceMemory, VkDeviceSize> Allocations;
    int LivePipelines = 0;
};

}  // namespace maquette::test
