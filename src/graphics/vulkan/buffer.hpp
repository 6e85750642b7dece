#pragma once

#include "graphics/backend.hpp"
#include "graphics/vulkan/context.hpp"

namespace maquette::vulkan {

class Buffer final : public backend::Buffer, public Tracked {
public:
    Buffer(Context& context, std::size_t size, MemoryUse use);

    operator VkBuffer() const { return buffer_; }
    /// Null unless the CPU can reach it.
    std::byte* GetData() const { return memory_.GetData(); }
    std::size_t GetSize() const { return size_; }

    /// The last run of copies, with no barrier between them, that wrote to it.
    std::uint64_t LastCopyRun = 0;
    /// The last frame in which a write had to wait behind draws. Later writes of that frame must follow it.
    std::uint64_t LastLateWriteFrame = 0;

private:
    std::size_t size_;
    MemoryAllocator::Allocation memory_;
    OwnedBuffer buffer_;
};

}  // namespace maquette::vulkan
