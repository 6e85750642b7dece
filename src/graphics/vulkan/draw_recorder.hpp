#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/render_pass.hpp"
#include "graphics/vulkan/shader_interface.hpp"

namespace maquette::vulkan {

struct Sampler;

/// Turns draws into commands, and leaves out those that would set what is already set. For the drawing thread.
class DrawRecorder {
public:
    /// `zeros` feeds the inputs that a draw's vertices lack, and stands for storage buffers that it does not use.
    DrawRecorder(Context& context, Frames& frames, RenderPass& pass, std::shared_ptr<Buffer> zeros);

    void Draw(const backend::DrawGeometry& geometry, const backend::DrawShading& shading,
              const backend::DrawStates& states);
    /// For when other commands among the draws have pushed constants.
    void ForgetPushed() { bound_.Pushed.reset(); }

private:
    /// What the current command buffer has been told.
    struct Bound {
        std::uint64_t Frame = 0;
        VkPipeline Pipeline = VK_NULL_HANDLE;
        const backend::Program* Program = nullptr;
        std::optional<backend::DrawStates> States;
        VkFormat DepthFormat = VK_FORMAT_UNDEFINED;
        std::optional<PushConstants> Pushed;
        std::array<VkBuffer, DrawSetBindingCount> DrawBuffers{};
        VkDescriptorSet DrawSet = VK_NULL_HANDLE;
        std::uint32_t ConstantsOffset = 0;
        std::array<backend::TextureSlot, backend::MaxTextures> Textures;
    };

    void PrepareTextures(std::span<const backend::TextureSlot> textures);
    void BindDrawSet(VkCommandBuffer commands, const backend::Deformation& deform, const backend::DrawShading& shading,
                     bool sameProgram);
    void BindTextures(VkCommandBuffer commands, const backend::DrawShading& shading, bool sameProgram);
    void BindGeometry(VkCommandBuffer commands, const backend::DrawGeometry& geometry);
    void SetStates(VkCommandBuffer commands, const backend::DrawStates& states);
    VkSampler GetSampler(const SamplerState& state);
    /// Notes that this frame uses the buffer. Null stands for the zeros.
    VkBuffer Use(backend::Buffer* buffer);

    Context& context_;
    Frames& frames_;
    RenderPass& pass_;
    std::shared_ptr<Buffer> zeros_;
    std::vector<std::pair<SamplerState, std::shared_ptr<Sampler>>> samplers_;
    Bound bound_;
};

}  // namespace maquette::vulkan
