#pragma once

#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>
#include <vector>

#include "graphics/range_allocator.hpp"
#include "graphics/vulkan/device.hpp"
#include "graphics/vulkan/owned.hpp"

namespace maquette::vulkan {

/// Each use has blocks of its own, which also keeps buffers and images as far apart as Vulkan may ask.
enum class MemoryUse {
    Buffers,   ///< On the GPU.
    Images,    ///< On the GPU.
    Staging,   ///< The CPU writes it, and the GPU copies from it.
    PerFrame,  ///< The CPU writes it, and shaders read it: on the GPU, where the CPU can reach.
    ReadBack,  ///< The GPU writes it, and the CPU reads it.
};

/// The memory types to try for a block of `size` bytes, the best first. `allowedTypes` has a bit for each.
std::vector<std::uint32_t> ListMemoryTypes(const VkPhysicalDeviceMemoryProperties& memory, std::uint32_t allowedTypes,
                                           MemoryUse use, VkDeviceSize size);

/// Carves resources out of a few large blocks, since drivers allow few allocations and make them slowly.
/// Safe on any thread. Memory that the CPU uses is coherent and stays mapped.
class MemoryAllocator {
    struct Block;

public:
    /// A range of a block, which is given back when this is destroyed.
    class Allocation {
    public:
        Allocation() = default;
        Allocation(MemoryAllocator& owner, Block& block, VkDeviceSize offset, VkDeviceSize size);
        Allocation(Allocation&& other) noexcept;
        Allocation& operator=(Allocation&& other) noexcept;
        ~Allocation();

        VkDeviceMemory GetMemory() const;
        VkDeviceSize GetOffset() const { return offset_; }
        /// Null for the two uses that are on the GPU alone.
        std::byte* GetData() const;

    private:
        MemoryAllocator* owner_ = nullptr;
        Block* block_ = nullptr;
        VkDeviceSize offset_ = 0;
        VkDeviceSize size_ = 0;
    };

    explicit MemoryAllocator(const Device& device);

    /// Throws GraphicsException if no heap has room.
    Allocation Allocate(const VkMemoryRequirements& requirements, MemoryUse use);
    /// Whether Allocate has thrown since this was last asked.
    bool TakeShortage() { return ranOut_.exchange(false); }
    void ReleaseEmptyBlocks();

private:
    struct Block {
        OwnedMemory Memory;
        std::byte* Data = nullptr;
        std::uint32_t Type = 0;
        MemoryUse Use = MemoryUse::Buffers;
        VkDeviceSize Size = 0;
        backend::RangeAllocator Ranges;
    };

    /// Null if there is no room.
    Block* AddBlock(VkDeviceSize size, std::uint32_t allowedTypes, MemoryUse use);
    void Free(Block& block, VkDeviceSize offset, VkDeviceSize size);

    const Device& device_;
    std::atomic<bool> ranOut_ = false;
    VkPhysicalDeviceMemoryProperties properties_{};
    std::mutex mutex_;
    std::list<Block> blocks_;
};

}  // namespace maquette::vulkan
