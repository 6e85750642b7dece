#include "graphics/vulkan/conversions.hpp"

#include <array>

namespace maquette::vulkan {
namespace {

template <class T, std::size_t Size, class Enum>
T LookUp(const std::array<T, Size>& table, Enum value) {
    return table.at(static_cast<std::size_t>(value));
}

VkBlendFactor ToBlendFactor(Blend blend) {
    constexpr std::array factors = {VK_BLEND_FACTOR_ONE,
                                    VK_BLEND_FACTOR_ZERO,
                                    VK_BLEND_FACTOR_SRC_COLOR,
                                    VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                    VK_BLEND_FACTOR_SRC_ALPHA,
                                    VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                    VK_BLEND_FACTOR_DST_COLOR,
                                    VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                    VK_BLEND_FACTOR_DST_ALPHA,
                                    VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                    VK_BLEND_FACTOR_CONSTANT_COLOR,
                                    VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
                                    VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
    return LookUp(factors, blend);
}

VkBlendOp ToBlendOp(BlendFunction function) {
    constexpr std::array operations = {VK_BLEND_OP_ADD, VK_BLEND_OP_SUBTRACT, VK_BLEND_OP_REVERSE_SUBTRACT,
                                       VK_BLEND_OP_MIN, VK_BLEND_OP_MAX};
    return LookUp(operations, function);
}

VkSamplerAddressMode ToAddressMode(TextureAddressMode mode) {
    constexpr std::array modes = {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                  VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    return LookUp(modes, mode);
}

}  // namespace

TexelFormat ToVulkan(SurfaceFormat format) {
    // Direct3D reads a colour channel that a format lacks as 1, where Vulkan reads 0.
    constexpr VkComponentMapping oneChannel{.g = VK_COMPONENT_SWIZZLE_ONE, .b = VK_COMPONENT_SWIZZLE_ONE};
    constexpr VkComponentMapping twoChannels{.b = VK_COMPONENT_SWIZZLE_ONE};
    constexpr VkComponentMapping redAsAlpha{VK_COMPONENT_SWIZZLE_ZERO, VK_COMPONENT_SWIZZLE_ZERO,
                                            VK_COMPONENT_SWIZZLE_ZERO, VK_COMPONENT_SWIZZLE_R};
    // XNA keeps A, R, G, B from the top bit down. The only such format that all devices have keeps B, G, R, A there.
    constexpr VkComponentMapping reversed{VK_COMPONENT_SWIZZLE_G, VK_COMPONENT_SWIZZLE_R, VK_COMPONENT_SWIZZLE_A,
                                          VK_COMPONENT_SWIZZLE_B};
    switch (format) {
        case SurfaceFormat::Color: return {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB};
        case SurfaceFormat::Bgr565: return {VK_FORMAT_R5G6B5_UNORM_PACK16};
        case SurfaceFormat::Bgra5551: return {VK_FORMAT_A1R5G5B5_UNORM_PACK16};
        case SurfaceFormat::Bgra4444: return {.Plain = VK_FORMAT_B4G4R4A4_UNORM_PACK16, .Swizzle = reversed};
        case SurfaceFormat::Dxt1: return {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, VK_FORMAT_BC1_RGBA_SRGB_BLOCK};
        case SurfaceFormat::Dxt3: return {VK_FORMAT_BC2_UNORM_BLOCK, VK_FORMAT_BC2_SRGB_BLOCK};
        case SurfaceFormat::Dxt5: return {VK_FORMAT_BC3_UNORM_BLOCK, VK_FORMAT_BC3_SRGB_BLOCK};
        case SurfaceFormat::NormalizedByte2: return {.Plain = VK_FORMAT_R8G8_SNORM, .Swizzle = twoChannels};
        case SurfaceFormat::NormalizedByte4: return {VK_FORMAT_R8G8B8A8_SNORM};
        case SurfaceFormat::Rgba1010102: return {VK_FORMAT_A2B10G10R10_UNORM_PACK32};
        case SurfaceFormat::Rg32: return {.Plain = VK_FORMAT_R16G16_UNORM, .Swizzle = twoChannels};
        case SurfaceFormat::Rgba64: return {VK_FORMAT_R16G16B16A16_UNORM};
        case SurfaceFormat::Alpha8: return {.Plain = VK_FORMAT_R8_UNORM, .Swizzle = redAsAlpha};
        case SurfaceFormat::Single: return {.Plain = VK_FORMAT_R32_SFLOAT, .Swizzle = oneChannel};
        case SurfaceFormat::Vector2: return {.Plain = VK_FORMAT_R32G32_SFLOAT, .Swizzle = twoChannels};
        case SurfaceFormat::Vector4: return {VK_FORMAT_R32G32B32A32_SFLOAT};
        case SurfaceFormat::HalfSingle: return {.Plain = VK_FORMAT_R16_SFLOAT, .Swizzle = oneChannel};
        case SurfaceFormat::HalfVector2: return {.Plain = VK_FORMAT_R16G16_SFLOAT, .Swizzle = twoChannels};
        case SurfaceFormat::HalfVector4:
        case SurfaceFormat::HdrBlendable: break;
    }
    return {VK_FORMAT_R16G16B16A16_SFLOAT};
}

VkFormat ToVulkan(VertexElementFormat format) {
#define MAQUETTE_FORMATS(bits, kind)                                                                                   \
    std::array {                                                                                                       \
        VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind, VK_FORMAT_R##bits##G##bits##B##bits##_##kind, \
            VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind                                                      \
    }
    // In the order of ComponentType.
    constexpr std::array formats = {MAQUETTE_FORMATS(32, SFLOAT),  MAQUETTE_FORMATS(16, SFLOAT),
                                    MAQUETTE_FORMATS(8, USCALED),  MAQUETTE_FORMATS(8, SSCALED),
                                    MAQUETTE_FORMATS(16, USCALED), MAQUETTE_FORMATS(16, SSCALED),
                                    MAQUETTE_FORMATS(8, UNORM),    MAQUETTE_FORMATS(8, SNORM),
                                    MAQUETTE_FORMATS(16, UNORM),   MAQUETTE_FORMATS(16, SNORM)};
#undef MAQUETTE_FORMATS
    return LookUp(LookUp(formats, GetComponentType(format)), GetComponentCount(format) - 1);
}

VkPrimitiveTopology ToVulkan(PrimitiveType type) {
    constexpr std::array topologies = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                       VK_PRIMITIVE_TOPOLOGY_LINE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
                                       VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    return LookUp(topologies, type);
}

VkCompareOp ToVulkan(CompareFunction function) {
    constexpr std::array operations = {VK_COMPARE_OP_ALWAYS,  VK_COMPARE_OP_NEVER,
                                       VK_COMPARE_OP_LESS,    VK_COMPARE_OP_LESS_OR_EQUAL,
                                       VK_COMPARE_OP_EQUAL,   VK_COMPARE_OP_GREATER_OR_EQUAL,
                                       VK_COMPARE_OP_GREATER, VK_COMPARE_OP_NOT_EQUAL};
    return LookUp(operations, function);
}

VkStencilOp ToVulkan(StencilOperation operation) {
    constexpr std::array operations = {VK_STENCIL_OP_KEEP,
                                       VK_STENCIL_OP_ZERO,
                                       VK_STENCIL_OP_REPLACE,
                                       VK_STENCIL_OP_INCREMENT_AND_WRAP,
                                       VK_STENCIL_OP_DECREMENT_AND_WRAP,
                                       VK_STENCIL_OP_INCREMENT_AND_CLAMP,
                                       VK_STENCIL_OP_DECREMENT_AND_CLAMP,
                                       VK_STENCIL_OP_INVERT};
    return LookUp(operations, operation);
}

VkCullModeFlags ToVulkan(CullMode mode) {
    constexpr std::array modes = {VK_CULL_MODE_NONE, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_BACK_BIT};
    return LookUp(modes, mode);
}

VkPipelineColorBlendAttachmentState ToVulkan(const BlendState& state, std::size_t target) {
    const auto replaces = [](Blend source, Blend destination, BlendFunction function) {
        return source == Blend::One && destination == Blend::Zero && function == BlendFunction::Add;
    };
    const bool opaque = replaces(state.ColorSourceBlend, state.ColorDestinationBlend, state.ColorBlendFunction) &&
                        replaces(state.AlphaSourceBlend, state.AlphaDestinationBlend, state.AlphaBlendFunction);
    const std::array masks = {state.ColorWriteChannels, state.ColorWriteChannels1, state.ColorWriteChannels2,
                              state.ColorWriteChannels3};
    return {.blendEnable = opaque ? VK_FALSE : VK_TRUE,
            .srcColorBlendFactor = ToBlendFactor(state.ColorSourceBlend),
            .dstColorBlendFactor = ToBlendFactor(state.ColorDestinationBlend),
            .colorBlendOp = ToBlendOp(state.ColorBlendFunction),
            .srcAlphaBlendFactor = ToBlendFactor(state.AlphaSourceBlend),
            .dstAlphaBlendFactor = ToBlendFactor(state.AlphaDestinationBlend),
            .alphaBlendOp = ToBlendOp(state.AlphaBlendFunction),
            .colorWriteMask = static_cast<VkColorComponentFlags>(masks.at(target))};
}

VkSamplerCreateInfo ToVulkan(const SamplerState& state) {
    struct Linearity {
        bool Minify;
        bool Magnify;
        bool Mip;
    };
    // In the order of TextureFilter.
    constexpr std::array<Linearity, 9> filters = {{{true, true, true},
                                                   {false, false, false},
                                                   {true, true, true},
                                                   {true, true, false},
                                                   {false, false, true},
                                                   {true, false, true},
                                                   {true, false, false},
                                                   {false, true, true},
                                                   {false, true, false}}};
    const Linearity linear = LookUp(filters, state.Filter);
    const auto firstLevel = static_cast<float>(state.MaxMipLevel);
    // Vulkan's recipe for no mip maps: a quarter of a level still tells minifying from magnifying.
    return {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = linear.Magnify ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = linear.Minify ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = linear.Mip && state.UseMipMaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = ToAddressMode(state.AddressU),
        .addressModeV = ToAddressMode(state.AddressV),
        .addressModeW = ToAddressMode(state.AddressW),
        .mipLodBias = state.MipMapLevelOfDetailBias,
        .anisotropyEnable = state.Filter == TextureFilter::Anisotropic ? VK_TRUE : VK_FALSE,
        .maxAnisotropy = static_cast<float>(state.MaxAnisotropy),
        .minLod = firstLevel,
        .maxLod = firstLevel + (state.UseMipMaps ? VK_LOD_CLAMP_NONE : 0.25F)};
}

}  // namespace maquette::vulkan
