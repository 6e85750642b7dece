#pragma once

#include <vulkan/vulkan_core.h>

namespace maquette::vulkan {

/// Where in the pipeline a resource is used, and how.
struct Use {
    VkPipelineStageFlags2 Stages;
    VkAccessFlags2 Access;
};

inline constexpr Use Copies{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                            VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT};
/// Posing reads what draws read.
inline constexpr Use BufferDraws{
    VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
    VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_READ_BIT};
inline constexpr Use PoseWrites{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT};
inline constexpr Use HostReads{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

constexpr Use operator|(const Use& left, const Use& right) {
    return {left.Stages | right.Stages, left.Access | right.Access};
}

/// Orders all memory.
void RecordBarrier(VkCommandBuffer commands, const Use& before, const Use& after);

/// Changes the layout of part of an image, between the uses that the two layouts imply.
void RecordTransition(VkCommandBuffer commands, VkImage image, const VkImageSubresourceRange& range, VkImageLayout from,
                      VkImageLayout to);

}  // namespace maquette::vulkan
