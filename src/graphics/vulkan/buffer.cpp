#include "graphics/vulkan/buffer.hpp"

#include <fmt/core.h>

#include "graphics/vulkan/check.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

VkBufferUsageFlags GetUsage(MemoryUse use) {
    constexpr VkBufferUsageFlags drawn =
        VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    switch (use) {
        case MemoryUse::Staging: return VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
        case MemoryUse::ReadBack: return VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        case MemoryUse::PerFrame: return drawn | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
        default: return drawn | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    }
}

}  // namespace

// The size is rounded up because vkCmdFillBuffer writes whole words.
Buffer::Buffer(Context& context, std::size_t size, MemoryUse use) : size_((size + 3) / 4 * 4) {
    if (size_ > context.Device.MaxBufferSize) {
        throw GraphicsException(fmt::format("A buffer of {} MiB is too large for {}, whose limit is {} MiB.",
                                            (size_ >> 20) + 1, context.Device.Properties.deviceName,
                                            context.Device.MaxBufferSize >> 20));
    }
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_, .usage = GetUsage(use)};
    buffer_ = {context.Device, vkCreateBuffer, info, "make a buffer"};
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(context.Device, buffer_, &requirements);
    memory_ = context.Memory.Allocate(requirements, use);
    Check(vkBindBufferMemory(context.Device, buffer_, memory_.GetMemory(), memory_.GetOffset()), "make a buffer");
}

}  // namespace maquette::vulkan
