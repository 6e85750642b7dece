#pragma once

#include "graphics/backend.hpp"
#include "graphics/vulkan/frames.hpp"
#include "graphics/vulkan/program.hpp"

namespace maquette::vulkan {

/// Opens and closes rendering on the current targets as draws, clears and copies need. A clear that comes before
/// any draw becomes the pass's load operation. For the drawing thread.
class RenderPass {
public:
    explicit RenderPass(Frames& frames) : frames_(frames) {}

    void SetTargets(const backend::TargetSet& targets);
    const TargetFormats& GetFormats() const { return formats_; }
    void Clear(const backend::ClearValues& values);
    /// Whether it is one of the colour targets, and so may have a clear that is not recorded yet.
    bool DrawsTo(const backend::Image& image) const;

    /// The frame's draw commands, inside the pass.
    VkCommandBuffer Enter();
    /// The frame's draw commands, outside the pass, after every clear asked for so far.
    VkCommandBuffer Leave();

private:
    VkRect2D GetArea() const;

    Frames& frames_;
    backend::TargetSet targets_;
    TargetFormats formats_;
    backend::ClearValues pendingClear_;
    bool inside_ = false;
};

}  // namespace maquette::vulkan
