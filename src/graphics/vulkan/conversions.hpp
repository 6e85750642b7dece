#pragma once

// XNA's enumerations and states in Vulkan's terms.

#include <vulkan/vulkan_core.h>

#include "graphics/backend.hpp"

namespace maquette::vulkan {

struct TexelFormat {
    VkFormat Plain;
    VkFormat Srgb = VK_FORMAT_UNDEFINED;
    VkComponentMapping Swizzle{};  ///< For sampling.
};

TexelFormat ToVulkan(SurfaceFormat format);
/// Every element reaches a shader as floats, as in XNA.
VkFormat ToVulkan(VertexElementFormat format);
VkPrimitiveTopology ToVulkan(PrimitiveType type);
VkCompareOp ToVulkan(CompareFunction function);
VkStencilOp ToVulkan(StencilOperation operation);
VkCullModeFlags ToVulkan(CullMode mode);
VkPipelineColorBlendAttachmentState ToVulkan(const BlendState& state, std::size_t target);
/// Anisotropy and bias are not yet held to the device's limits.
VkSamplerCreateInfo ToVulkan(const SamplerState& state);

}  // namespace maquette::vulkan
