#include "graphics/vulkan/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/conversions.hpp"
#include "graphics/vulkan/shader_interface.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

constexpr std::array DynamicStates = {VK_DYNAMIC_STATE_VIEWPORT,
                                      VK_DYNAMIC_STATE_SCISSOR,
                                      VK_DYNAMIC_STATE_BLEND_CONSTANTS,
                                      VK_DYNAMIC_STATE_CULL_MODE,
                                      VK_DYNAMIC_STATE_FRONT_FACE,
                                      VK_DYNAMIC_STATE_DEPTH_BIAS,
                                      VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE,
                                      VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE,
                                      VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
                                      VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
                                      VK_DYNAMIC_STATE_STENCIL_TEST_ENABLE,
                                      VK_DYNAMIC_STATE_STENCIL_OP,
                                      VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
                                      VK_DYNAMIC_STATE_STENCIL_WRITE_MASK,
                                      VK_DYNAMIC_STATE_STENCIL_REFERENCE};

// A built-in effect's program lasts as long as the device, and gains a pipeline for each kind of material. With many,
// it lets go of those that have been idle for far longer than a frame can be in flight.
constexpr std::size_t ManyPipelines = 256;
constexpr std::uint64_t MostIdlePipelineFrames = 120;

void Require(bool supported, const Device& device, std::string_view what) {
    if (!supported) throw GraphicsException(fmt::format("{} cannot {}.", device.Properties.deviceName, what));
}

/// Feeds each of a program's inputs from the first stream that has it.
class VertexInput {
public:
    VertexInput(const Device& device, std::span<const backend::ProgramInput> inputs,
                std::span<const backend::VertexStream> streams) {
        for (const backend::VertexStream& stream : streams) AddBinding(device, stream);
        bindings_.push_back({Count(streams), 0, VK_VERTEX_INPUT_RATE_VERTEX});
        for (const backend::ProgramInput& input : inputs) AddAttribute(device, input, streams);

        divisorInfo_ = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT, nullptr,
                        Count(divisors_), divisors_.data()};
        Info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                .pNext = divisors_.empty() ? nullptr : &divisorInfo_,
                .vertexBindingDescriptionCount = Count(bindings_),
                .pVertexBindingDescriptions = bindings_.data(),
                .vertexAttributeDescriptionCount = Count(attributes_),
                .pVertexAttributeDescriptions = attributes_.data()};
    }
    VertexInput(const VertexInput&) = delete;
    VertexInput& operator=(const VertexInput&) = delete;

    VkPipelineVertexInputStateCreateInfo Info{};
    std::uint32_t SuppliedInputs = 0;

private:
    void AddBinding(const Device& device, const backend::VertexStream& stream) {
        const auto frequency = static_cast<std::uint32_t>(stream.InstanceFrequency);
        Require(frequency <= device.MaxInstanceFrequency, device, "step a vertex buffer at that instance frequency");
        if (frequency > 1) divisors_.push_back({Count(bindings_), frequency});
        bindings_.push_back({Count(bindings_), static_cast<std::uint32_t>(stream.Declaration->GetVertexStride()),
                             frequency == 0 ? VK_VERTEX_INPUT_RATE_VERTEX : VK_VERTEX_INPUT_RATE_INSTANCE});
    }

    void AddAttribute(const Device& device, const backend::ProgramInput& input,
                      std::span<const backend::VertexStream> streams) {
        const std::uint32_t location = Count(attributes_);
        for (std::uint32_t binding = 0; binding < streams.size(); ++binding) {
            const VertexElement* element = streams[binding].Declaration->Find(input.Usage, input.UsageIndex);
            if (element == nullptr) continue;
            const VkFormat format = ToVulkan(element->Format);
            Require(device.CanFetch(format), device,
                    fmt::format("read the format of the vertex element at offset {}", element->Offset));
            attributes_.push_back({location, binding, format, static_cast<std::uint32_t>(element->Offset)});
            SuppliedInputs |= 1U << location;
            return;
        }
        attributes_.push_back({location, Count(streams), VK_FORMAT_R32G32B32A32_SFLOAT, 0});
    }

    std::vector<VkVertexInputBindingDescription> bindings_;
    std::vector<VkVertexInputAttributeDescription> attributes_;
    std::vector<VkVertexInputBindingDivisorDescriptionEXT> divisors_;
    VkPipelineVertexInputDivisorStateCreateInfoEXT divisorInfo_{};
};

std::vector<VkPipelineColorBlendAttachmentState> DescribeBlending(const Device& device,
                                                                  const PipelineSettings& settings,
                                                                  std::uint32_t colorOutputs) {
    std::vector<VkPipelineColorBlendAttachmentState> targets;
    for (std::uint32_t index = 0; index < settings.Targets.ColorCount; ++index) {
        VkPipelineColorBlendAttachmentState target = ToVulkan(settings.Blend, index);
        if (index >= colorOutputs) target.colorWriteMask = 0;
        const VkFormatFeatureFlags features =
            device.GetFormatProperties(settings.Targets.Colors.at(index)).optimalTilingFeatures;
        Require(target.blendEnable == VK_FALSE || (features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) != 0,
                device, "blend into a render target of this format");
        targets.push_back(target);
        Require(device.Features.independentBlend == VK_TRUE || target.colorWriteMask == targets[0].colorWriteMask,
                device, "write different channels to each render target");
    }
    return targets;
}

}  // namespace

Program::Program(Context& context, const backend::ProgramDescription& description)
    : backend::Program(description),
      device_(context.Device),
      vertexShader_(CreateShader(device_, description.VertexCode)),
      fragmentShader_(CreateShader(device_, description.FragmentCode)) {
    const VkPhysicalDeviceLimits& limits = device_.Properties.limits;
    Require(description.Textures.size() <=
                std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages),
            device_, fmt::format("give one shader {} textures", description.Textures.size()));
    Require(description.ConstantsSize <= limits.maxUniformBufferRange, device_,
            fmt::format("give one shader {} bytes of parameters", description.ConstantsSize));
    Require(description.Inputs.size() <= std::min(limits.maxVertexInputAttributes, 32U), device_,
            fmt::format("give one shader {} vertex inputs", description.Inputs.size()));
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(description.Textures.size());
    for (std::uint32_t index = 0; index < description.Textures.size(); ++index) {
        bindings.push_back({index, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1,
                            VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT});
    }
    textureSetLayout_ = CreateSetLayout(device_, bindings);
    const std::array<VkDescriptorSetLayout, 2> sets = {context.DrawSetLayout, textureSetLayout_};
    layout_ = CreatePipelineLayout(device_, sets, {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(PushConstants)});
}

VkPipeline Program::GetPipeline(const PipelineSettings& settings, std::span<const backend::VertexStream> streams,
                                std::uint64_t frame) {
    std::size_t hash = std::size_t{settings.Features} * 64 + settings.Deform;
    for (const backend::VertexStream& stream : streams) hash = hash * 1000003 + stream.Declaration->GetHashCode();

    const auto sameStream = [](const Stream& kept, const backend::VertexStream& stream) {
        return kept.Declaration == *stream.Declaration && kept.InstanceFrequency == stream.InstanceFrequency;
    };
    for (auto [entry, end] = variants_.equal_range(hash); entry != end; ++entry) {
        Variant& variant = entry->second;
        if (variant.Settings == settings &&
            std::equal(variant.Streams.begin(), variant.Streams.end(), streams.begin(), streams.end(), sameStream)) {
            variant.LastFrame = frame;
            return variant.Pipeline;
        }
    }
    if (variants_.size() >= ManyPipelines) {
        std::erase_if(variants_,
                      [frame](const auto& kept) { return kept.second.LastFrame + MostIdlePipelineFrames < frame; });
    }
    Variant variant{.Settings = settings, .Pipeline = Compile(settings, streams), .LastFrame = frame};
    for (const backend::VertexStream& stream : streams) {
        variant.Streams.push_back({*stream.Declaration, stream.InstanceFrequency});
    }
    return variants_.emplace(hash, std::move(variant))->second.Pipeline;
}

OwnedPipeline Program::Compile(const PipelineSettings& settings, std::span<const backend::VertexStream> streams) const {
    const bool wire = settings.Fill == FillMode::WireFrame;
    Require(!wire || device_.Features.fillModeNonSolid == VK_TRUE, device_, "draw wire frames");

    const VertexInput input(device_, Description.Inputs, streams);
    const Specialization constants{static_cast<std::uint32_t>(settings.Features), settings.Deform, input.SuppliedInputs,
                                   static_cast<std::uint32_t>(settings.Features >> 32)};
    const std::array<VkSpecializationMapEntry, 4> entries = {{{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}}};
    const VkSpecializationInfo specialization{Count(entries), entries.data(), sizeof(constants), &constants};
    const std::array stages = {DescribeStage(VK_SHADER_STAGE_VERTEX_BIT, vertexShader_, specialization),
                               DescribeStage(VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShader_, specialization)};

    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = ToVulkan(settings.Type)};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterizer{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = wire ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1};
    const std::array<VkSampleMask, 2> sampleMask = {static_cast<VkSampleMask>(settings.Blend.MultiSampleMask), ~0U};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(settings.Targets.Samples),
        .pSampleMask = settings.Targets.Samples > 1 ? sampleMask.data() : nullptr};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const auto blendTargets = DescribeBlending(device_, settings, Description.ColorOutputs);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = Count(blendTargets),
                                                    .pAttachments = blendTargets.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = Count(DynamicStates),
                                                   .pDynamicStates = DynamicStates.data()};
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = settings.Targets.ColorCount,
                                                  .pColorAttachmentFormats = settings.Targets.Colors.data(),
                                                  .depthAttachmentFormat = settings.Targets.Depth,
                                                  .stencilAttachmentFormat = settings.Targets.Stencil};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = Count(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input.Info,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterizer,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout_};
    VkPipeline pipeline = VK_NULL_HANDLE;
    Check(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "compile a pipeline");
    return {device_, pipeline};
}

}  // namespace maquette::vulkan
