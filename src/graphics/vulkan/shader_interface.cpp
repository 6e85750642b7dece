#include "graphics/vulkan/shader_interface.hpp"

#include "graphics/vulkan/check.hpp"

namespace maquette::vulkan {

std::uint32_t GetDeformFlags(const backend::Deformation& deform) {
    std::uint32_t flags = 0;
    if (deform.Instances.Source != nullptr) flags |= DeformInstanced;
    if (deform.Palettes.Source != nullptr) flags |= DeformSkinned;
    if (deform.Morphs.Source != nullptr) {
        flags |= DeformMorphed;
        if (deform.Morphs.HasNormals) flags |= DeformMorphedNormals;
        if (deform.Morphs.HasTangents) flags |= DeformMorphedTangents;
    }
    return flags;
}

OwnedShader CreateShader(VkDevice device, std::span<const std::uint32_t> code) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    return {device, vkCreateShaderModule, info, "load a shader"};
}

OwnedSetLayout CreateSetLayout(VkDevice device, std::span<const VkDescriptorSetLayoutBinding> bindings) {
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = Count(bindings),
                                               .pBindings = bindings.data()};
    return {device, vkCreateDescriptorSetLayout, info, "make a descriptor layout"};
}

OwnedPipelineLayout CreatePipelineLayout(VkDevice device, std::span<const VkDescriptorSetLayout> sets,
                                         const VkPushConstantRange& pushed) {
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = Count(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &pushed};
    return {device, vkCreatePipelineLayout, info, "make a pipeline layout"};
}

OwnedPipeline CreateComputePipeline(VkDevice device, VkShaderModule shader, VkPipelineLayout layout,
                                    const VkSpecializationInfo& specialization) {
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = DescribeStage(VK_SHADER_STAGE_COMPUTE_BIT, shader, specialization),
                                           .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    Check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "compile a pipeline");
    return {device, pipeline};
}

VkPipelineShaderStageCreateInfo DescribeStage(VkShaderStageFlagBits stage, VkShaderModule shader,
                                              const VkSpecializationInfo& specialization) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = shader,
            .pName = "main",
            .pSpecializationInfo = &specialization};
}

VkWriteDescriptorSet DescribeWrite(VkDescriptorSet set, std::uint32_t binding, VkDescriptorType type,
                                   const VkDescriptorBufferInfo& range) {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = type,
            .pBufferInfo = &range};
}

}  // namespace maquette::vulkan
