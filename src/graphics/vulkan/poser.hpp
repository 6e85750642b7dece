#pragma once

#include <array>
#include <cstdint>

#include "graphics/frame_allocator.hpp"
#include "graphics/vulkan/render_pass.hpp"

namespace maquette::vulkan {

/// Poses vertices with shaders/pose/pose.comp. The work goes ahead of all the frame's draws, so that it ends no render
/// pass, unless its vertices were written behind one of them. For the drawing thread.
class Poser {
public:
    /// `zeros` stands for the buffers that a job does not use.
    Poser(Context& context, Frames& frames, RenderPass& pass, backend::Buffer& zeros)
        : context_(context), frames_(frames), pass_(pass), zeros_(zeros) {}

    /// Whether the job has to go among the draws, where it replaces their push constants.
    bool IsLate(const backend::PoseJob& job) const;
    backend::FrameSlice Pose(const backend::PoseJob& job);
    /// Gives back the results' memory if nothing has been posed for a while.
    void Trim();
    /// Between frames: gives it back now.
    void ReleaseMemory() { results_ = {}; }

private:
    static constexpr std::size_t BindingCount = 5;
    using Ranges = std::array<VkDescriptorBufferInfo, BindingCount>;

    void BeginFrame();
    VkPipeline GetPipeline(std::uint32_t deform);
    VkDescriptorSet GetSet(const Ranges& ranges);
    VkDescriptorBufferInfo Bind(backend::Buffer* buffer) const;

    Context& context_;
    Frames& frames_;
    RenderPass& pass_;
    backend::Buffer& zeros_;
    std::shared_ptr<struct PosePipelines> pipelines_;  // Made at first use.
    // One for all frames in flight: a barrier makes each wait for the last one's draws.
    backend::FrameAllocator results_;
    std::uint64_t frame_ = 0;
    Ranges ranges_{};
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace maquette::vulkan
