#pragma once

// The CPU's side of shaders/common/interface.glsl.

#include <cstdint>
#include <span>

#include "graphics/backend.hpp"
#include "graphics/vulkan/owned.hpp"

namespace maquette::vulkan {

inline constexpr std::uint32_t DrawSet = 0;
inline constexpr std::uint32_t TextureSet = 1;

/// The draw set has the constants at binding 0, then instances, palettes, morph weights and morph deltas.
inline constexpr std::uint32_t DrawSetBindingCount = 5;

/// Where this draw's data starts in the buffers, which are bound whole so that most draws can share a set.
struct PushConstants {
    std::uint32_t FirstInstanceVector = 0;
    std::uint32_t FirstPaletteVector = 0;
    std::uint32_t FirstMorphWeight = 0;
    std::uint32_t MorphTargetCount = 0;
    std::uint32_t MorphVertexCount = 0;

    bool operator==(const PushConstants&) const = default;
};

enum DeformFlag : std::uint32_t {
    DeformInstanced = 1,
    DeformSkinned = 2,
    DeformMorphed = 4,
    DeformMorphedNormals = 8,
    DeformMorphedTangents = 16,
};

/// Constants 0 to 3.
struct Specialization {
    std::uint32_t Features = 0;
    std::uint32_t Deform = 0;
    std::uint32_t SuppliedInputs = 0;  ///< A bit for each location that the vertices have.
    std::uint32_t HighFeatures = 0;
};

/// A DeformFlag for each part that it has.
std::uint32_t GetDeformFlags(const backend::Deformation& deform);

OwnedShader CreateShader(VkDevice device, std::span<const std::uint32_t> code);
OwnedSetLayout CreateSetLayout(VkDevice device, std::span<const VkDescriptorSetLayoutBinding> bindings);
OwnedPipelineLayout CreatePipelineLayout(VkDevice device, std::span<const VkDescriptorSetLayout> sets,
                                         const VkPushConstantRange& pushed);
/// With the entry point "main".
OwnedPipeline CreateComputePipeline(VkDevice device, VkShaderModule shader, VkPipelineLayout layout,
                                    const VkSpecializationInfo& specialization);

// These point to their last argument.

VkPipelineShaderStageCreateInfo DescribeStage(VkShaderStageFlagBits stage, VkShaderModule shader,
                                              const VkSpecializationInfo& specialization);
VkWriteDescriptorSet DescribeWrite(VkDescriptorSet set, std::uint32_t binding, VkDescriptorType type,
                                   const VkDescriptorBufferInfo& range);

}  // namespace maquette::vulkan
