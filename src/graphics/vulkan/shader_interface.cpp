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
    OwnedShader shader;
    Check(vkCreateShaderModule(device, &info, nullptr, shader.Receive(device)), "load a shader");
    return shader;
}

OwnedSetLayout CreateSetLayout(VkDevice device, std::span<const VkDescriptorSetLayoutBinding> bindings) {
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = Count(bindings),
                                               .pBindings = bindings.data()};
    OwnedSetLayout layout;
    Check(vkCreateDescriptorSetLayout(device, &info, nullptr, layout.Receive(device)), "make a descriptor layout");
    return layout;
}

OwnedPipelineLayout CreatePipelineLayout(VkDevice device, std::span<const VkDescriptorSetLayout> sets,
                                         const VkPushConstantRange& pushed) {
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = Count(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &pushed};
    OwnedPipelineLayout layout;
    Check(vkCreatePipelineLayout(device, &info, nullptr, layout.Receive(device)), "make a pipeline layout");
    return layout;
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
