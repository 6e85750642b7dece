#pragma once

#include <memory>

#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/frames.hpp"
#include "graphics/vulkan/image.hpp"

namespace maquette::vulkan {

/// Whether an image holds samples that a Resolver averages. Lavapipe compiles the shaders behind vkCmdResolveImage anew
/// in every process, which takes as long as drawing a model, while ours come from its cache on disk.
bool IsResolvedByShader(const Device& device, const backend::ImageDescription& description);

struct ResolvePipeline;

/// Resolves multisampled images with a compute shader. For the drawing thread.
class Resolver {
public:
    Resolver(Context& context, Frames& frames) : context_(context), frames_(frames) {}

    /// Records among the draws, outside a pass, and pushes constants. `samples` must be laid out for a shader to read,
    /// and `destination` for a copy to write.
    void Record(const Image& samples, const Image& destination, int face);

private:
    VkDescriptorSet MakeSet(const Image& samples);

    Context& context_;
    Frames& frames_;
    std::shared_ptr<ResolvePipeline> pipeline_;
    std::shared_ptr<Buffer> pixels_;
};

}  // namespace maquette::vulkan
