#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>
#include <vector>

namespace maquette::vulkan {

bool IsOutOfMemory(VkResult result);
/// A device is tied to its window's surface, so the loss of that counts as its own.
bool IsLoss(VkResult result);

/// A sentence on what failed and why. `doing` completes "Vulkan could not".
std::string DescribeFailure(VkResult result, const char* doing);

/// Throws GraphicsException, with that sentence and the kind of failure, if `result` is an error.
void Check(VkResult result, const char* doing);

/// Runs one of Vulkan's count-then-fill calls. `call` takes the count and the array, and returns a VkResult.
template <class T, class Call>
std::vector<T> Enumerate(const char* doing, const Call& call) {
    std::uint32_t count = 0;
    Check(call(&count, static_cast<T*>(nullptr)), doing);
    std::vector<T> items(count);
    if (count != 0) Check(call(&count, items.data()), doing);
    items.resize(count);
    return items;
}

template <class Container>
std::uint32_t Count(const Container& items) {
    return static_cast<std::uint32_t>(items.size());
}

}  // namespace maquette::vulkan
