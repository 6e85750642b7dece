#include "graphics/vulkan/poser.hpp"

#include <algorithm>
#include <map>

#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/buffer.hpp"
#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/shader_interface.hpp"

namespace maquette::vulkan {
namespace {

constexpr std::uint32_t PoseCode[] = {
#include "pose.comp.inc"
};
constexpr std::uint32_t PoseGroupSize = 64;
constexpr std::uint32_t MostPoseGroups = 65535;  // What every device can dispatch. The shader loops over the rest.
constexpr std::size_t SmallestResultChunk = std::size_t{8} << 20;
constexpr std::uint64_t FramesResultsAreKept = 120;

/// The shader's push constants.
struct PoseConstants {
    std::uint32_t FirstPaletteVector;
    std::uint32_t FirstMorphWeight;
    std::uint32_t MorphTargetCount;
    std::uint32_t MorphVertexCount;
    std::uint32_t JointCount;
    std::uint32_t FirstVertex;
    std::uint32_t VertexCount;
    std::uint32_t FirstSourceWord;
    std::uint32_t SourceStride;
    std::uint32_t FirstResultFloat;
    std::uint32_t ResultStride;
    std::array<std::uint32_t, 8> Elements;
};

std::uint32_t CountWords(std::size_t bytes) { return static_cast<std::uint32_t>(bytes / 4); }

PoseConstants DescribeJob(const backend::PoseJob& job, std::size_t sourceOffset, const backend::FrameSlice& result) {
    using Usage = VertexElementUsage;
    const VertexDeclaration& declaration = *job.Vertices.Declaration;
    const auto find = [&declaration](Usage usage, int usageIndex = 0) {
        const VertexElement* element = declaration.Find(usage, usageIndex);
        if (element == nullptr) return 0U;
        return static_cast<std::uint32_t>(element->Offset / 4 << 8 | static_cast<int>(element->Format));
    };
    const backend::Deformation& deform = job.Deform;
    return {deform.Palettes.Offset / 16,
            deform.MorphWeights.Offset / 4,
            deform.Morphs.TargetCount,
            deform.Morphs.VertexCount,
            job.JointCount,
            job.FirstVertex,
            job.VertexCount,
            CountWords(sourceOffset),
            static_cast<std::uint32_t>(declaration.GetVertexStride() / 4),
            CountWords(result.Offset),
            CountWords(GetStride(job.Layout)),
            {find(Usage::Position), find(Usage::Normal), find(Usage::Tangent), find(Usage::Binormal),
             find(Usage::BlendIndices), find(Usage::BlendWeight), find(Usage::BlendIndices, 1),
             find(Usage::BlendWeight, 1)}};
}

}  // namespace

struct PosePipelines final : Tracked {
    PosePipelines(Context& context, std::uint32_t bindingCount) : Shader(CreateShader(context.Device, PoseCode)) {
        VkDevice device = context.Device;
        std::vector<VkDescriptorSetLayoutBinding> bindings(bindingCount);
        for (std::uint32_t index = 0; index < bindingCount; ++index) {
            bindings[index] = {index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
        }
        SetLayout = CreateSetLayout(device, bindings);
        VkDescriptorSetLayout set = SetLayout;
        Layout = CreatePipelineLayout(device, {&set, 1}, {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(PoseConstants)});
    }

    OwnedShader Shader;
    OwnedSetLayout SetLayout;
    OwnedPipelineLayout Layout;
    std::map<std::uint32_t, OwnedPipeline> ByDeform;
};

bool Poser::IsLate(const backend::PoseJob& job) const {
    return static_cast<const Buffer&>(*job.Vertices.Source).LastLateWriteFrame == frames_.GetNumber();
}

backend::FrameSlice Poser::Pose(const backend::PoseJob& job) {
    if (frame_ != frames_.GetNumber()) BeginFrame();
    const backend::FrameSlice result =
        results_.Allocate(job.VertexCount * GetStride(job.Layout), [this](std::size_t size) {
            size = std::max(size, SmallestResultChunk);
            return backend::FrameAllocator::Chunk{context_.Make<Buffer>(size, MemoryUse::Buffers), nullptr, size};
        });

    // Only the job's own vertices are bound, since the whole buffer may be too large for that.
    const auto stride = static_cast<std::size_t>(job.Vertices.Declaration->GetVertexStride());
    const std::size_t start = job.Vertices.Offset + job.FirstVertex * stride;
    const std::size_t lead = start % backend::BufferAlignment;
    const backend::Deformation& deform = job.Deform;
    VkDescriptorSet set = GetSet({{{Bind(job.Vertices.Source).buffer, start - lead, lead + job.VertexCount * stride},
                                   Bind(result.Source),
                                   Bind(deform.Palettes.Source),
                                   Bind(deform.MorphWeights.Source),
                                   Bind(deform.Morphs.Source)}});
    VkPipeline pipeline = GetPipeline(GetDeformFlags(deform));
    const PoseConstants constants = DescribeJob(job, lead, result);

    const bool late = IsLate(job);
    VkCommandBuffer commands = late ? pass_.Leave() : frames_.GetCommands(Phase::Poses);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_->Layout, 0, 1, &set, 0, nullptr);
    vkCmdPushConstants(commands, pipelines_->Layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(constants), &constants);
    vkCmdDispatch(commands, std::min((job.VertexCount + PoseGroupSize - 1) / PoseGroupSize, MostPoseGroups), 1, 1);
    if (late) RecordBarrier(commands, PoseWrites, BufferDraws | PoseWrites);
    return result;
}

void Poser::Trim() {
    if (frames_.GetNumber() > frame_ + FramesResultsAreKept) ReleaseMemory();
}

void Poser::BeginFrame() {
    if (!pipelines_) pipelines_ = context_.Make<PosePipelines>(static_cast<std::uint32_t>(BindingCount));
    RecordBarrier(frames_.GetCommands(Phase::Poses), BufferDraws | PoseWrites, PoseWrites);
    frame_ = frames_.GetNumber();
    pipelines_->MarkDrawn(frame_);
    results_.Reset();
    set_ = VK_NULL_HANDLE;
}

VkPipeline Poser::GetPipeline(std::uint32_t deform) {
    OwnedPipeline& pipeline = pipelines_->ByDeform[deform];
    if (pipeline != VK_NULL_HANDLE) return pipeline;
    const VkSpecializationMapEntry entry{1, 0, sizeof(deform)};
    const VkSpecializationInfo specialization{1, &entry, sizeof(deform), &deform};
    pipeline = CreateComputePipeline(context_.Device, pipelines_->Shader, pipelines_->Layout, specialization);
    return pipeline;
}

VkDescriptorSet Poser::GetSet(const Ranges& ranges) {
    const auto same = [](const VkDescriptorBufferInfo& left, const VkDescriptorBufferInfo& right) {
        return left.buffer == right.buffer && left.offset == right.offset && left.range == right.range;
    };
    if (set_ != VK_NULL_HANDLE && std::ranges::equal(ranges, ranges_, same)) return set_;
    set_ = frames_.AllocateSet(pipelines_->SetLayout);
    ranges_ = ranges;
    std::array<VkWriteDescriptorSet, BindingCount> writes{};
    for (std::uint32_t binding = 0; binding < BindingCount; ++binding) {
        writes[binding] = DescribeWrite(set_, binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, ranges_[binding]);
    }
    vkUpdateDescriptorSets(context_.Device, Count(writes), writes.data(), 0, nullptr);
    return set_;
}

VkDescriptorBufferInfo Poser::Bind(backend::Buffer* buffer) const {
    auto& native = static_cast<Buffer&>(buffer != nullptr ? *buffer : zeros_);
    native.MarkDrawn(frame_);
    return {native, 0, VK_WHOLE_SIZE};
}

}  // namespace maquette::vulkan
