#pragma once

#include <array>
#include <vector>

#include "graphics/frame_allocator.hpp"
#include "graphics/vulkan/context.hpp"

namespace maquette::vulkan {

/// The commands of a frame, in the order in which they run.
enum class Phase {
    Uploads,  ///< Writes that no draw of the frame has to see the old value of.
    Poses,    ///< Compute passes, whose results the draws read.
    Draws,
    Present,  ///< Apart, so that nothing else waits for the window's next image.
};

/// The frames in flight. While the GPU runs two, the CPU records a third; each has its own commands, descriptors and
/// per-frame memory, which are reused once its fence has signalled. For the drawing thread.
class Frames {
public:
    explicit Frames(Context& context);
    ~Frames();
    Frames(const Frames&) = delete;
    Frames& operator=(const Frames&) = delete;

    /// The frame being recorded.
    std::uint64_t GetNumber() const { return number_; }
    VkCommandBuffer GetCommands(Phase phase);
    backend::FrameSlice AllocateData(std::size_t size);
    VkDescriptorSet AllocateSet(VkDescriptorSetLayout layout);
    /// Free for the window to signal in this frame.
    VkSemaphore GetAcquireSemaphore() { return GetCurrent().Acquired; }

    /// Submits the frame and starts the next. With `presentable`, the frame must have a Present phase, which waits for
    /// the acquire semaphore and signals that one. If the frame cannot be submitted, the device is lost.
    void Submit(VkSemaphore presentable = VK_NULL_HANDLE);
    /// Waits for every frame that was submitted.
    void WaitForSubmitted();
    /// Just after Submit: waits likewise, and gives back all per-frame memory.
    void ReleaseMemory();

private:
    static constexpr std::size_t PhaseCount = 4;

    struct Frame {
        OwnedCommandPool CommandPool;
        std::array<VkCommandBuffer, PhaseCount> Commands{};
        std::array<bool, PhaseCount> Begun{};
        OwnedFence Finished;
        OwnedSemaphore Acquired;
        std::uint64_t InFlight = 0;  ///< The number that it was submitted as, until that is seen to finish.
        bool NeedsReset = false;
        backend::FrameAllocator Data;
        std::vector<OwnedDescriptorPool> DescriptorPools;
        std::uint32_t SetsUsed = 0;
    };

    /// Waits, at the first use in a frame, for the GPU to finish with that frame's resources.
    Frame& GetCurrent();
    void Wait(Frame& frame);

    Context& context_;
    std::array<Frame, 3> frames_;
    std::uint64_t number_ = 1;
};

}  // namespace maquette::vulkan
