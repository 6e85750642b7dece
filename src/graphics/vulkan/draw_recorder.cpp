#include "graphics/vulkan/draw_recorder.hpp"

#include <algorithm>

#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/conversions.hpp"
#include "graphics/vulkan/image.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {

struct Sampler final : Tracked {
    Sampler(Context& context, const SamplerState& state) {
        const Device& device = context.Device;
        const VkPhysicalDeviceLimits& limits = device.Properties.limits;
        VkSamplerCreateInfo info = ToVulkan(state);
        info.anisotropyEnable &= device.Features.samplerAnisotropy;
        info.maxAnisotropy = std::clamp(info.maxAnisotropy, 1.0F, limits.maxSamplerAnisotropy);
        info.mipLodBias = std::clamp(info.mipLodBias, -limits.maxSamplerLodBias, limits.maxSamplerLodBias);
        Object = {device, vkCreateSampler, info, "make a sampler"};
    }

    OwnedSampler Object;
};

namespace {

// A program that animates a sampler's bias would otherwise reach the driver's limit, which may be 4,000.
constexpr std::size_t MostSamplersKept = 256;

void SetViewport(VkCommandBuffer commands, const Viewport& area) {
    // A negative height turns Vulkan's clip space over, so that +Y is up.
    const VkViewport viewport{static_cast<float>(area.X),
                              static_cast<float>(area.Y + area.Height),
                              static_cast<float>(area.Width),
                              static_cast<float>(-area.Height),
                              area.MinDepth,
                              area.MaxDepth};
    vkCmdSetViewport(commands, 0, 1, &viewport);
}

void SetDepthStencil(VkCommandBuffer commands, const DepthStencilState& state) {
    vkCmdSetDepthTestEnable(commands, static_cast<VkBool32>(state.DepthBufferEnable));
    vkCmdSetDepthWriteEnable(commands, static_cast<VkBool32>(state.DepthBufferWriteEnable));
    vkCmdSetDepthCompareOp(commands, ToVulkan(state.DepthBufferFunction));
    vkCmdSetStencilTestEnable(commands, static_cast<VkBool32>(state.StencilEnable));
    constexpr VkStencilFaceFlags both = VK_STENCIL_FACE_FRONT_AND_BACK;
    vkCmdSetStencilOp(commands, both, ToVulkan(state.StencilFail), ToVulkan(state.StencilPass),
                      ToVulkan(state.StencilDepthBufferFail), ToVulkan(state.StencilFunction));
    if (state.TwoSidedStencilMode) {
        vkCmdSetStencilOp(commands, VK_STENCIL_FACE_BACK_BIT, ToVulkan(state.CounterClockwiseStencilFail),
                          ToVulkan(state.CounterClockwiseStencilPass),
                          ToVulkan(state.CounterClockwiseStencilDepthBufferFail),
                          ToVulkan(state.CounterClockwiseStencilFunction));
    }
    vkCmdSetStencilCompareMask(commands, both, static_cast<std::uint32_t>(state.StencilMask) & 0xFF);
    vkCmdSetStencilWriteMask(commands, both, static_cast<std::uint32_t>(state.StencilWriteMask) & 0xFF);
    vkCmdSetStencilReference(commands, both, static_cast<std::uint32_t>(state.ReferenceStencil) & 0xFF);
}

void SetRasterizer(VkCommandBuffer commands, const RasterizerState& state, VkFormat depthFormat) {
    vkCmdSetCullMode(commands, ToVulkan(state.CullMode));
    vkCmdSetDepthBiasEnable(commands, static_cast<VkBool32>(state.DepthBias != 0 || state.SlopeScaleDepthBias != 0));
    // XNA's bias is a depth. Vulkan's counts the smallest steps of the depth buffer.
    const float steps = depthFormat == VK_FORMAT_D16_UNORM ? 0x1p16F : 0x1p24F;
    vkCmdSetDepthBias(commands, state.DepthBias * steps, 0, state.SlopeScaleDepthBias);
}

}  // namespace

DrawRecorder::DrawRecorder(Context& context, Frames& frames, RenderPass& pass, std::shared_ptr<Buffer> zeros)
    : context_(context), frames_(frames), pass_(pass), zeros_(std::move(zeros)) {}

void DrawRecorder::Draw(const backend::DrawGeometry& geometry, const backend::DrawShading& shading,
                        const backend::DrawStates& states) {
    auto& program = static_cast<Program&>(*shading.Program);
    PipelineSettings settings{shading.Features, GetDeformFlags(geometry.Deform),
                              geometry.Type,    states.Rasterizer.FillMode,
                              states.Blend,     pass_.GetFormats()};
    settings.Blend.BlendFactor = BlendState::Opaque.BlendFactor;
    VkPipeline pipeline = program.GetPipeline(settings, geometry.Streams, frames_.GetNumber());
    PrepareTextures(shading.Textures);

    VkCommandBuffer commands = pass_.Enter();
    if (bound_.Frame != frames_.GetNumber()) bound_ = {.Frame = frames_.GetNumber()};
    program.MarkDrawn(bound_.Frame);
    if (std::exchange(bound_.Pipeline, pipeline) != pipeline) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    }
    // Forgotten until both sets are bound, so that a failure between them leaves nothing half known.
    const bool sameProgram = std::exchange(bound_.Program, nullptr) == &program;
    BindDrawSet(commands, geometry.Deform, shading, sameProgram);
    BindTextures(commands, shading, sameProgram);
    bound_.Program = &program;
    BindGeometry(commands, geometry);
    SetStates(commands, states);

    if (geometry.Indices.Source != nullptr) {
        vkCmdDrawIndexed(commands, geometry.ElementCount, geometry.InstanceCount, geometry.FirstElement,
                         geometry.BaseVertex, 0);
    } else {
        vkCmdDraw(commands, geometry.ElementCount, geometry.InstanceCount, geometry.FirstElement, 0);
    }
}

void DrawRecorder::PrepareTextures(std::span<const backend::TextureSlot> textures) {
    for (const backend::TextureSlot& slot : textures) {
        auto& image = static_cast<Image&>(*slot.Source);
        if (slot.Sampler.Filter != TextureFilter::Point &&
            !image.Supports(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)) {
            throw GraphicsException("This GPU cannot filter a texture of that format: use TextureFilter::Point.");
        }
        image.MarkDrawn(frames_.GetNumber());
        if (image.GetLayout() != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL) {
            image.Transition(pass_.Leave(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        }
    }
}

void DrawRecorder::BindDrawSet(VkCommandBuffer commands, const backend::Deformation& deform,
                               const backend::DrawShading& shading, bool sameProgram) {
    const auto& program = static_cast<const Program&>(*shading.Program);
    const std::array buffers = {Use(shading.Constants.Source), Use(deform.Instances.Source),
                                Use(deform.Palettes.Source), Use(deform.MorphWeights.Source),
                                Use(deform.Morphs.Source)};
    const bool sameSet = sameProgram && buffers == bound_.DrawBuffers;
    if (!sameSet) {
        bound_.DrawSet = frames_.AllocateSet(context_.DrawSetLayout);
        bound_.DrawBuffers = buffers;
        // A range cannot be empty, though a program may have no constants.
        const VkDeviceSize constantsSize = std::max(program.Description.ConstantsSize, 1U);
        std::array<VkDescriptorBufferInfo, DrawSetBindingCount> ranges{};
        std::array<VkWriteDescriptorSet, DrawSetBindingCount> writes{};
        for (std::uint32_t binding = 0; binding < DrawSetBindingCount; ++binding) {
            const bool constants = binding == 0;
            ranges[binding] = {buffers[binding], 0, constants ? constantsSize : VK_WHOLE_SIZE};
            const VkDescriptorType type =
                constants ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
            writes[binding] = DescribeWrite(bound_.DrawSet, binding, type, ranges[binding]);
        }
        vkUpdateDescriptorSets(context_.Device, Count(writes), writes.data(), 0, nullptr);
    }
    if (!sameSet || bound_.ConstantsOffset != shading.Constants.Offset) {
        bound_.ConstantsOffset = shading.Constants.Offset;
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, program.GetLayout(), DrawSet, 1,
                                &bound_.DrawSet, 1, &bound_.ConstantsOffset);
    }
    const PushConstants pushed{deform.Instances.Offset / 16, deform.Palettes.Offset / 16,
                               deform.MorphWeights.Offset / 4, deform.Morphs.TargetCount, deform.Morphs.VertexCount};
    if (std::exchange(bound_.Pushed, pushed) != pushed) {
        vkCmdPushConstants(commands, program.GetLayout(), VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(pushed), &pushed);
    }
}

void DrawRecorder::BindTextures(VkCommandBuffer commands, const backend::DrawShading& shading, bool sameProgram) {
    const std::span<const backend::TextureSlot> textures = shading.Textures;
    if (textures.empty() || (sameProgram && std::equal(textures.begin(), textures.end(), bound_.Textures.begin()))) {
        return;
    }
    const auto& program = static_cast<const Program&>(*shading.Program);
    VkDescriptorSet set = frames_.AllocateSet(program.GetTextureSetLayout());
    std::array<VkDescriptorImageInfo, backend::MaxTextures> images{};
    std::array<VkWriteDescriptorSet, backend::MaxTextures> writes{};
    for (std::uint32_t binding = 0; binding < textures.size(); ++binding) {
        const backend::TextureSlot& slot = textures[binding];
        images[binding] = {GetSampler(slot.Sampler), static_cast<Image&>(*slot.Source).GetSampledView(slot.Srgb),
                           VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        writes[binding] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstSet = set,
                           .dstBinding = binding,
                           .descriptorCount = 1,
                           .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                           .pImageInfo = &images[binding]};
    }
    vkUpdateDescriptorSets(context_.Device, Count(textures), writes.data(), 0, nullptr);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, program.GetLayout(), TextureSet, 1, &set, 0,
                            nullptr);
    std::copy(textures.begin(), textures.end(), bound_.Textures.begin());
}

void DrawRecorder::BindGeometry(VkCommandBuffer commands, const backend::DrawGeometry& geometry) {
    std::array<VkBuffer, backend::MaxVertexStreams + 1> buffers{};
    std::array<VkDeviceSize, backend::MaxVertexStreams + 1> offsets{};
    std::uint32_t count = 0;
    for (const backend::VertexStream& stream : geometry.Streams) {
        offsets[count] = stream.Offset;
        buffers[count++] = Use(stream.Source);
    }
    buffers[count++] = Use(nullptr);
    vkCmdBindVertexBuffers(commands, 0, count, buffers.data(), offsets.data());

    const backend::IndexStream& indices = geometry.Indices;
    if (indices.Source == nullptr) return;
    const bool narrow = indices.ElementSize == IndexElementSize::SixteenBits;
    vkCmdBindIndexBuffer(commands, Use(indices.Source), indices.Offset,
                         narrow ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void DrawRecorder::SetStates(VkCommandBuffer commands, const backend::DrawStates& states) {
    const std::optional<backend::DrawStates> old = std::exchange(bound_.States, states);
    const VkFormat depthFormat = pass_.GetFormats().Depth;
    const bool sameDepthFormat = std::exchange(bound_.DepthFormat, depthFormat) == depthFormat;
    if (!old || old->Viewport != states.Viewport) SetViewport(commands, states.Viewport);
    if (!old || old->DepthStencil != states.DepthStencil) SetDepthStencil(commands, states.DepthStencil);
    if (!old || old->Rasterizer != states.Rasterizer || !sameDepthFormat) {
        SetRasterizer(commands, states.Rasterizer, depthFormat);
    }
    if (!old || old->FrontFace != states.FrontFace) {
        vkCmdSetFrontFace(commands, states.FrontFace == Winding::Clockwise ? VK_FRONT_FACE_CLOCKWISE
                                                                           : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
    if (!old || old->Scissor != states.Scissor) {
        const Rectangle& area = states.Scissor;
        const VkRect2D scissor{{area.X, area.Y},
                               {static_cast<std::uint32_t>(area.Width), static_cast<std::uint32_t>(area.Height)}};
        vkCmdSetScissor(commands, 0, 1, &scissor);
    }
    if (!old || old->Blend.BlendFactor != states.Blend.BlendFactor) {
        const Vector4 factor = states.Blend.BlendFactor.ToVector4();
        const std::array channels = {factor.X, factor.Y, factor.Z, factor.W};
        vkCmdSetBlendConstants(commands, channels.data());
    }
}

VkSampler DrawRecorder::GetSampler(const SamplerState& state) {
    auto entry =
        std::find_if(samplers_.begin(), samplers_.end(), [&state](const auto& each) { return each.first == state; });
    if (entry == samplers_.end()) {
        if (samplers_.size() == MostSamplersKept) samplers_.clear();
        entry = samplers_.emplace(samplers_.end(), state, context_.Make<Sampler>(state));
    }
    entry->second->MarkDrawn(bound_.Frame);
    return entry->second->Object;
}

VkBuffer DrawRecorder::Use(backend::Buffer* buffer) {
    Buffer& native = buffer != nullptr ? static_cast<Buffer&>(*buffer) : *zeros_;
    native.MarkDrawn(bound_.Frame);
    return native;
}

}  // namespace maquette::vulkan
