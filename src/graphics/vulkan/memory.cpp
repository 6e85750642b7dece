#include "graphics/vulkan/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/huge_pages.hpp"
#include "graphics/vulkan/check.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

constexpr VkDeviceSize BlockSize = VkDeviceSize{32} << 20;
// Sizes are rounded to the usual largest alignment, so that aligning leaves no slivers to search past.
constexpr VkDeviceSize Granule = 256;

constexpr VkMemoryPropertyFlags OnGpu = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags Mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

/// The properties wanted, then those that will do. Vulkan lists the plainest type with given properties first.
std::array<VkMemoryPropertyFlags, 2> GetChoices(MemoryUse use) {
    switch (use) {
        case MemoryUse::Staging: return {Mapped, Mapped};
        case MemoryUse::PerFrame: return {Mapped | OnGpu, Mapped};
        case MemoryUse::ReadBack: return {Mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, Mapped};
        default: return {OnGpu, 0};
    }
}

}  // namespace

MemoryAllocator::Allocation::Allocation(MemoryAllocator& owner, Block& block, VkDeviceSize offset, VkDeviceSize size)
    : owner_(&owner), block_(&block), offset_(offset), size_(size) {}

MemoryAllocator::Allocation::Allocation(Allocation&& other) noexcept { *this = std::move(other); }

MemoryAllocator::Allocation& MemoryAllocator::Allocation::operator=(Allocation&& other) noexcept {
    std::swap(owner_, other.owner_);
    std::swap(block_, other.block_);
    std::swap(offset_, other.offset_);
    std::swap(size_, other.size_);
    return *this;
}

MemoryAllocator::Allocation::~Allocation() {
    if (owner_ != nullptr) owner_->Free(*block_, offset_, size_);
}

VkDeviceMemory MemoryAllocator::Allocation::GetMemory() const { return block_->Memory; }

std::byte* MemoryAllocator::Allocation::GetData() const {
    return block_->Data != nullptr ? block_->Data + offset_ : nullptr;
}

MemoryAllocator::MemoryAllocator(const Device& device)
    : device_(device), isSoftware_(device.Properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
    vkGetPhysicalDeviceMemoryProperties(device.Physical, &properties_);
}

MemoryAllocator::Allocation MemoryAllocator::Allocate(const VkMemoryRequirements& requirements, MemoryUse use) {
    const VkDeviceSize size = (requirements.size + Granule - 1) / Granule * Granule;
    const std::lock_guard lock(mutex_);
    for (Block& block : blocks_) {
        if (block.Use != use || (requirements.memoryTypeBits >> block.Type & 1) == 0) continue;
        if (const auto offset = block.Ranges.Allocate(size, requirements.alignment)) {
            return {*this, block, *offset, size};
        }
    }
    Block& block = AddBlock(size > BlockSize / 2 ? size : BlockSize, requirements.memoryTypeBits, use);
    return {*this, block, block.Ranges.Allocate(size, requirements.alignment).value(), size};
}

MemoryAllocator::Block& MemoryAllocator::AddBlock(VkDeviceSize size, std::uint32_t allowedTypes, MemoryUse use) {
    for (const VkMemoryPropertyFlags wanted : GetChoices(use)) {
        for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
            const VkMemoryType& offered = properties_.memoryTypes[type];
            if ((allowedTypes >> type & 1) == 0 || (offered.propertyFlags & wanted) != wanted) continue;
            // Later flags mark types that need a feature which is not enabled.
            if (offered.propertyFlags >= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT) continue;
            if (size > properties_.memoryHeaps[offered.heapIndex].size) continue;

            const VkMemoryAllocateInfo info{
                .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            // If this heap is full, another may not be.
            if (vkAllocateMemory(device_, &info, nullptr, &memory) != VK_SUCCESS) continue;

            Block block{.Type = type, .Use = use, .Size = size, .Ranges = backend::RangeAllocator(size)};
            *block.Memory.Receive(device_) = memory;
            const bool isMainMemory = isSoftware_ && (offered.propertyFlags & Mapped) == Mapped;
            if ((wanted & Mapped) != 0 || isMainMemory) {
                void* data = nullptr;
                Check(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &data), "map memory");
                if ((wanted & Mapped) != 0) block.Data = static_cast<std::byte*>(data);
                if (isMainMemory) PreferHugePages(data, size);
            }
            return blocks_.emplace_back(std::move(block));
        }
    }
    throw GraphicsException(fmt::format("The GPU is out of memory: {} MiB more were needed.", (size >> 20) + 1));
}

void MemoryAllocator::Free(Block& block, VkDeviceSize offset, VkDeviceSize size) {
    const std::lock_guard lock(mutex_);
    block.Ranges.Free(offset, size);
    if (!block.Ranges.IsUnused()) return;
    // One empty block of each use is kept, so that a resource made and released in every frame costs no allocation.
    const auto isSpare = [&block](const Block& other) {
        return &other != &block && other.Use == block.Use && other.Ranges.IsUnused();
    };
    if (block.Size != BlockSize || std::any_of(blocks_.begin(), blocks_.end(), isSpare)) {
        blocks_.remove_if([&block](const Block& other) { return &other == &block; });
    }
}

}  // namespace maquette::vulkan
