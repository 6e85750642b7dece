#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

namespace maquette::vulkan {

/// Throws GraphicsException, saying what failed and why, if `result` is an error. `doing` completes "Vulkan could not".
void Check(VkResult result, const char* doing);

/// Runs one of Vulkan's count-then-fill calls. `call` takes the count and the array.
template <class T, class Call>
std::vector<T> Enumerate(const Call& call) {
    std::uint32_t count = 0;
    call(&count, static_cast<T*>(nullptr));
    std::vector<T> items(count);
    if (count != 0) call(&count, items.data());
    items.resize(count);
    return items;
}

template <class Container>
std::uint32_t Count(const Container& items) {
    return static_cast<std::uint32_t>(items.size());
}

}  // namespace maquette::vulkan
