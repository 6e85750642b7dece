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
    OwnedDescriptorPool pool;
    Check(vkCreateDescriptorPool(device, &info, nullptr, pool.Receive(device)), "make a descriptor pool");
    return pool;
}

}  // namespace

Frames::Frames(Context& context) : context_(context) {
    VkDevice device = context.Device;
    for (Frame& frame : frames_) {
        const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                           VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, context.Device.QueueFamily};
        Check(vkCreateCommandPool(device, &pool, nullptr, frame.CommandPool.Receive(device)), "make a command pool");
        const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                                   frame.CommandPool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, PhaseCount};
        Check(vkAllocateCommandBuffers(device, &commands, frame.Commands.data()), "make command buffers");
        const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        Check(vkCreateFence(device, &fence, nullptr, frame.Finished.Receive(device)), "make a fence");
        const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        Check(vkCreateSemaphore(device, &semaphore, nullptr, frame.Acquired.Receive(device)), "make a semaphore");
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
    // From here the frame is over, even if it fails: its command buffers are no longer open.
    const std::uint64_t number = number_++;
    frame.NeedsReset = true;

    std::array<VkCommandBufferSubmitInfo, PhaseCount> commands{};
    std::uint32_t count = 0;
    for (std::size_t phase = 0; phase < PhaseCount; ++phase) {
        if (!frame.Begun[phase]) continue;
        if (phase == static_cast<std::size_t>(Phase::Poses)) {
            RecordBarrier(frame.Commands[phase], PoseWrites, BufferDraws | PoseWrites);
        }
        Check(vkEndCommandBuffer(frame.Commands[phase]), "finish recording");
        commands[count++] = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, frame.Commands[phase]};
    }
    const bool presents = frame.Begun[static_cast<std::size_t>(Phase::Present)];
    const std::uint32_t workCount = presents ? count - 1 : count;
    const VkSemaphoreSubmitInfo wait{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = frame.Acquired, .stageMask = Copies.Stages};
    const VkSemaphoreSubmitInfo signal{
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = presentable, .stageMask = Copies.Stages};
    const std::array<VkSubmitInfo2, 2> batches = {
        {{VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 0, nullptr, workCount, commands.data()},
         {VK_STRUCTURE_TYPE_SUBMIT_INFO_2, nullptr, 0, 1, &wait, 1, commands.data() + workCount, 1, &signal}}};
    Check(vkQueueSubmit2(context_.Device.Queue, presents ? 2 : 1, batches.data(), frame.Finished), "submit a frame");
    frame.InFlight = number;
}

void Frames::WaitForSubmitted() {
    for (Frame& frame : frames_) Wait(frame);
}

Frames::Frame& Frames::GetCurrent() {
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
    Check(vkWaitForFences(context_.Device, 1, &fence, VK_TRUE, UINT64_MAX), "finish a frame");
    Check(vkResetFences(context_.Device, 1, &fence), "reuse a fence");
    context_.OnFrameFinished(std::exchange(frame.InFlight, 0));
}

}  // namespace maquette::vulkan
