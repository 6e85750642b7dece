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
constexpr VkDeviceSize SmallestBlockSize = VkDeviceSize{1} << 20;  // For when a whole one no longer fits.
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

std::vector<std::uint32_t> ListMemoryTypes(const VkPhysicalDeviceMemoryProperties& memory, std::uint32_t allowedTypes,
                                           MemoryUse use, VkDeviceSize size) {
    std::vector<std::uint32_t> types;
    for (const VkMemoryPropertyFlags wanted : GetChoices(use)) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            const VkMemoryType& offered = memory.memoryTypes[type];
            if ((allowedTypes >> type & 1) == 0 || (offered.propertyFlags & wanted) != wanted) continue;
            // Later flags mark types that need a feature which is not enabled.
            if (offered.propertyFlags >= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT) continue;
            // The CPU's window into a card is often 256 MiB, which the driver and other programs need too. Some drivers
            // let it be overfilled, and then move memory about in every frame.
            const VkDeviceSize share = wanted == (Mapped | OnGpu) ? 4 : 1;
            if (size > memory.memoryHeaps[offered.heapIndex].size / share) continue;
            if (std::ranges::find(types, type) == types.end()) types.push_back(type);
        }
    }
    return types;
}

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

MemoryAllocator::MemoryAllocator(const Device& device) : device_(device) {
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
    Block* block = AddBlock(size > BlockSize / 2 ? size : BlockSize, requirements.memoryTypeBits, use);
    if (block == nullptr) {
        blocks_.remove_if([](const Block& each) { return each.Ranges.IsUnused(); });
        block = AddBlock(std::max(size, SmallestBlockSize), requirements.memoryTypeBits, use);
    }
    if (block == nullptr) {
        ranOut_ = true;
        throw GraphicsException(GraphicsFailure::OutOfMemory,
                                fmt::format("The GPU is out of memory: {} MiB more were needed.", (size >> 20) + 1));
    }
    return {*this, *block, block->Ranges.Allocate(size, requirements.alignment).value(), size};
}

void MemoryAllocator::ReleaseEmptyBlocks() {
    const std::lock_guard lock(mutex_);
    blocks_.remove_if([](const Block& each) { return each.Ranges.IsUnused(); });
}

MemoryAllocator::Block* MemoryAllocator::AddBlock(VkDeviceSize size, std::uint32_t allowedTypes, MemoryUse use) {
    if (blocks_.size() >= device_.Properties.limits.maxMemoryAllocationCount) return nullptr;
    const bool isForCpu = use != MemoryUse::Buffers && use != MemoryUse::Images;
    // If one heap is full, or cannot be mapped, another may do.
    for (const std::uint32_t type : ListMemoryTypes(properties_, allowedTypes, use, size)) {
        const VkMemoryAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        if (vkAllocateMemory(device_, &info, nullptr, &memory) != VK_SUCCESS) continue;
        OwnedMemory owned(device_, memory);

        const bool isMainMemory =
            device_.IsSoftware() && (properties_.memoryTypes[type].propertyFlags & Mapped) == Mapped;
        void* data = nullptr;
        if (isForCpu || isMainMemory) {
            if (vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &data) != VK_SUCCESS) continue;
            if (isMainMemory) PreferHugePages(data, size);
        }
        blocks_.push_back({std::move(owned), isForCpu ? static_cast<std::byte*>(data) : nullptr, type, use, size,
                           backend::RangeAllocator(size)});
        return &blocks_.back();
    }
    return nullptr;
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
