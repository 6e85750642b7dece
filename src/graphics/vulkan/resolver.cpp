#include "graphics/vulkan/resolver.hpp"

#include <array>

#include "graphics/texel_layout.hpp"
#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/shader_interface.hpp"

namespace maquette::vulkan {
namespace {

constexpr std::uint32_t ResolveCode[] = {
#include "resolve.comp.inc"
};
constexpr Use ResolveWrites{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};

std::size_t GetResolvedSize(const backend::ImageDescription& description) {
    return static_cast<std::size_t>(description.Width) * static_cast<std::size_t>(description.Height) * sizeof(Color);
}

}  // namespace

bool IsResolvedByShader(const Device& device, const backend::ImageDescription& description) {
    const VkPhysicalDeviceLimits& limits = device.Properties.limits;
    return device.IsSoftware() && description.Use == backend::ImageUse::ColorSamples &&
           description.Format == SurfaceFormat::Color && description.Samples == 4 &&
           GetResolvedSize(description) <= limits.maxStorageBufferRange;
}

struct ResolvePipeline final : Tracked {
    explicit ResolvePipeline(Context& context) {
        VkDevice device = context.Device;
        const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
        Sampler = {device, vkCreateSampler, sampler, "make a sampler"};

        const std::array<VkDescriptorSetLayoutBinding, 2> bindings = {
            {{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
             {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}}};
        SetLayout = CreateSetLayout(device, bindings);
        VkDescriptorSetLayout set = SetLayout;
        Layout = CreatePipelineLayout(device, {&set, 1}, {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(std::uint32_t)});

        Pipeline = CreateComputePipeline(device, CreateShader(device, ResolveCode), Layout, {});
    }

    OwnedSampler Sampler;
    OwnedSetLayout SetLayout;
    OwnedPipelineLayout Layout;
    OwnedPipeline Pipeline;
};

void Resolver::Record(const Image& samples, const Image& destination, int face) {
    const backend::ImageDescription& description = samples.Description;
    if (!pipeline_) pipeline_ = context_.Make<ResolvePipeline>();
    if (!pixels_ || pixels_->GetSize() < GetResolvedSize(description)) {
        pixels_ = context_.Make<Buffer>(GetResolvedSize(description), MemoryUse::Buffers);
    }
    pipeline_->MarkDrawn(frames_.GetNumber());
    pixels_->MarkDrawn(frames_.GetNumber());

    VkDescriptorSet set = MakeSet(samples);
    VkCommandBuffer commands = frames_.GetCommands(Phase::Draws);
    const auto width = static_cast<std::uint32_t>(description.Width);
    RecordBarrier(commands, Copies | ResolveWrites, ResolveWrites);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_->Pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_->Layout, 0, 1, &set, 0, nullptr);
    vkCmdPushConstants(commands, pipeline_->Layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(width), &width);
    vkCmdDispatch(commands, static_cast<std::uint32_t>(description.Height), 1, 1);
    RecordBarrier(commands, ResolveWrites, Copies);
    const VkBufferImageCopy copy = Image::DescribeCopy({face, 0, backend::GetLevelBox(description, 0)}, 0);
    vkCmdCopyBufferToImage(commands, *pixels_, destination, destination.GetLayout(), 1, &copy);
}

VkDescriptorSet Resolver::MakeSet(const Image& samples) {
    VkDescriptorSet set = frames_.AllocateSet(pipeline_->SetLayout);
    const VkDescriptorImageInfo source{pipeline_->Sampler, samples.GetAttachmentView(0), samples.GetLayout()};
    const VkDescriptorBufferInfo result{*pixels_, 0, VK_WHOLE_SIZE};
    const std::array writes = {VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                    .dstSet = set,
                                                    .descriptorCount = 1,
                                                    .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                    .pImageInfo = &source},
                               DescribeWrite(set, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, result)};
    vkUpdateDescriptorSets(context_.Device, Count(writes), writes.data(), 0, nullptr);
    return set;
}

}  // namespace maquette::vulkan
