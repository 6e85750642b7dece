#include "graphics/vulkan/frames.hpp"

#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/shader_interface.hpp"

namespace maquette::vulkan {
namespace {

constexpr std::uint32_t SetsPerPool = 128;

/// Has room for its sets whatever their layouts, so counting them is enough to know when it is full.
OwnedDescriptorPool CreateDescriptorPool(VkDevice device) {
    const std::array<VkDescriptorPoolSize, 3> sizes = {
        {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, SetsPerPool},
         {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SetsPerPool * DrawSetBindingCount},
         {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SetsPerPool * backend::MaxTextures}}};
    const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = SetsPerPool,
                                          .poolSizeCount = Count(sizes),
                                          .pPoolSizes = sizes.data()};
    return {device, vkCreateDescriptorPool, info, "make a descriptor pool"};
}

}  // namespace

Frames::Frames(Context& context) : context_(context) {
    VkDevice device = context.Device;
    for (Frame& frame : frames_) {
        const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                           VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, context.Device.QueueFamily};
        frame.CommandPool = {device, vkCreateCommandPool, pool, "make a command pool"};
        const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                                   frame.CommandPool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, PhaseCount};
        Check(vkAllocateCommandBuffers(device, &commands, frame.Commands.data()), "make command buffers");
        const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        frame.Finished = {device, vkCreateFence, fence, "make a fence"};
        const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        frame.Acquired = {device, vkCreateSemaphore, semaphore, "make a semaphore"};
    }
}

Frames::~Frames() {
    vkQueueWaitIdle(context_.Device.Queue);
    // The frame being recorded will never run, so nothing need wait for it either.
    for (Frame& frame : frames_) frame.CommandPool = {};
    context_.OnFrameFinished(number_);
}

VkCommandBuffer Frames::GetCommands(Phase phase) {
    Frame& frame = GetCurrent();
    const auto index = static_cast<std::size_t>(phase);
    if (!frame.Begun[index]) {
        const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                            VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        Check(vkBeginCommandBuffer(frame.Commands[index], &info), "begin recording");
        frame.Begun[index] = true;
    }
    return frame.Commands[index];
}

backend::FrameSlice Frames::AllocateData(std::size_t size) {
    return GetCurrent().Data.Allocate(size, [this](std::size_t chunkSize) {
        auto buffer = context_.Make<Buffer>(chunkSize, MemoryUse::PerFrame);
        return backend::FrameAllocator::Chunk{buffer, buffer->GetData(), chunkSize};
    });
}

VkDescriptorSet Frames::AllocateSet(VkDescriptorSetLayout layout) {
    Frame& frame = GetCurrent();
    const std::size_t pool = frame.SetsUsed / SetsPerPool;
    if (pool == frame.DescriptorPools.size()) frame.DescriptorPools.push_back(CreateDescriptorPool(context_.Device));
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                           frame.DescriptorPools[pool], 1, &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    Check(vkAllocateDescriptorSets(context_.Device, &info, &set), "make a descriptor set");
    ++frame.SetsUsed;
    return set;
}

void Frames::Submit(VkSemaphore presentable) {
    Frame& frame = GetCurrent();
    std::array<VkCommandBufferSubmitInfo, PhaseCount> commands{};
    std::uint32_t count = 0;
    for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
        if (!frame.Begun[phase]) continue;
        if (phase == static_cast<std::size_t>(Phase::Poses)) {
            RecordBarrier(frame.Commands[phase], PoseWrites, BufferDraws | PoseWrites);
        }
        // A frame that cannot run takes its uploads and its changes of layout with it, and nothing can make up for
        // them.
        const VkResult ended = vkEndCommandBuffer(frame.Commands[phase]);
        if (ended < 0) context_.Lose(ended, "record a frame");
        commands[count++] = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, frame.Commands[phase]};
    }
    const bool presents = presentable != VK_NULL_HANDLE;
    const std::uint32_t workCount = presents ? count - 1 : count;
    const VkSemaphoreSubmitInfo wait{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = frame.Acquired, .stageMask = Copies.Stages};
    const VkSemaphoreSubmitInfo signal{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = presentable, .stageMask = Copies.Stages};
    const std::array<VkSubmitInfo2, 2> batches = {
        {{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 0, nullptr, workCount, commands.data()},
         {VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &wait, 1, commands.data() + workCount, 1, &signal}}};
    const auto submit = [&] {
        return vkQueueSubmit2(context_.Device.Queue, presents ? 2 : 1, batches.data(), frame.Finished);
    };
    VkResult result = submit();
    // That error leaves everything as it was, and the earlier frames may be holding what is needed.
    if (IsOutOfMemory(result) && vkQueueWaitIdle(context_.Device.Queue) == VK_SUCCESS) {
        context_.OnFrameFinished(number_ - 1);
        context_.Memory.ReleaseEmptyBlocks();
        result = submit();
    }
    if (result < 0) context_.Lose(result, "submit a frame");
    frame.InFlight = number_++;
    frame.NeedsReset = true;
}

void Frames::WaitForSubmitted() {
    for (Frame& frame : frames_) Wait(frame);
}

void Frames::ReleaseMemory() {
    WaitForSubmitted();
    for (Frame& frame : frames_) frame.Data = {};
}

Frames::Frame& Frames::GetCurrent() {
    context_.CheckNotLost();
    Frame& frame = frames_[number_ % frames_.size()];
    if (!frame.NeedsReset) return frame;
    Wait(frame);
    Check(vkResetCommandPool(context_.Device, frame.CommandPool, 0), "reuse a command pool");
    for (const OwnedDescriptorPool& pool : frame.DescriptorPools) vkResetDescriptorPool(context_.Device, pool, 0);
    frame.Begun = {};
    frame.SetsUsed = 0;
    frame.Data.Reset();
    frame.NeedsReset = false;
    return frame;
}

void Frames::Wait(Frame& frame) {
    if (frame.InFlight == 0) return;
    VkFence fence = frame.Finished;
    context_.Check(vkWaitForFences(context_.Device, 1, &fence, VK_TRUE, UINT64_MAX), "finish a frame");
    Check(vkResetFences(context_.Device, 1, &fence), "reuse a fence");
    context_.OnFrameFinished(std::exchange(frame.InFlight, 0));
}

}  // namespace maquette::vulkan
