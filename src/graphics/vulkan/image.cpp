#include "graphics/vulkan/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "graphics/texel_layout.hpp"
#include "graphics/vulkan/barriers.hpp"
#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/conversions.hpp"
#include "graphics/vulkan/resolver.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::vulkan {
namespace {

using backend::ImageDescription;
using backend::ImageUse;
using backend::TextureKind;

constexpr std::uint32_t Unsigned(int value) { return static_cast<std::uint32_t>(value); }

bool IsSampled(const ImageDescription& description) {
    return description.Use == ImageUse::Sampled || description.Use == ImageUse::SampledTarget;
}

VkImageUsageFlags GetUsage(ImageUse use) {
    constexpr VkImageUsageFlags texture =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    switch (use) {
        case ImageUse::Sampled: return texture;
        case ImageUse::SampledTarget: return texture | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        case ImageUse::ColorSamples: return VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        case ImageUse::Depth: break;
    }
    return VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
}

VkFormat ChooseDepthFormat(const Device& device, DepthFormat format) {
    // Vulkan promises one of each pair.
    std::array pair = {VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT};
    if (format == DepthFormat::Depth24) pair = {VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D32_SFLOAT};
    if (format == DepthFormat::Depth16) return VK_FORMAT_D16_UNORM;
    const VkFormatFeatureFlags features = device.GetFormatProperties(pair[0]).optimalTilingFeatures;
    return (features & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0 ? pair[0] : pair[1];
}

VkImageCreateInfo DescribeImage(const Device& device, const ImageDescription& description) {
    const TexelFormat texels = ToVulkan(description.Format);
    VkImageCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = description.Kind == TextureKind::Volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = texels.Plain,
        .extent = {Unsigned(description.Width), Unsigned(description.Height), Unsigned(description.Depth)},
        .mipLevels = Unsigned(description.Levels),
        .arrayLayers = Unsigned(description.GetFaceCount()),
        .samples = static_cast<VkSampleCountFlagBits>(description.Samples),
        .usage = GetUsage(description.Use)};
    if (description.Kind == TextureKind::Cube) info.flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    if (IsResolvedByShader(device, description)) info.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (description.Use == ImageUse::Depth) info.format = ChooseDepthFormat(device, description.DepthStencilFormat);
    if (IsSampled(description) && texels.Srgb != VK_FORMAT_UNDEFINED) {
        info.flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
        // A blit filters in the image's own format, whatever its views are.
        if (description.SrgbMipMaps) info.format = texels.Srgb;
    }
    return info;
}

VkResult AskLimits(const Device& device, const ImageDescription& description, VkImageFormatProperties& limits) {
    const VkImageCreateInfo info = DescribeImage(device, description);
    return vkGetPhysicalDeviceImageFormatProperties(device.Physical, info.format, info.imageType, info.tiling,
                                                    info.usage, info.flags, &limits);
}

VkImageFormatProperties GetLimits(const Device& device, const ImageDescription& description) {
    VkImageFormatProperties limits;
    const VkResult result = AskLimits(device, description, limits);
    // The stand-ins for these two have their channels in another order, which only sampling can undo.
    const bool reordered = description.Format == SurfaceFormat::Alpha8 || description.Format == SurfaceFormat::Bgra4444;
    const bool target = description.Use != ImageUse::Sampled;
    if (result == VK_ERROR_FORMAT_NOT_SUPPORTED || (target && reordered)) {
        throw GraphicsException(fmt::format("{} cannot make a {} with SurfaceFormat {}.", device.Properties.deviceName,
                                            target ? "render target" : "texture of this kind",
                                            static_cast<int>(description.Format)));
    }
    Check(result, "ask about an image format");
    if (target) {
        limits.maxExtent.width = std::min(limits.maxExtent.width, device.Properties.limits.maxFramebufferWidth);
        limits.maxExtent.height = std::min(limits.maxExtent.height, device.Properties.limits.maxFramebufferHeight);
    }
    return limits;
}

std::string DescribeSize(const VkExtent3D& size) {
    const std::string area = fmt::format("{} x {}", size.width, size.height);
    return size.depth > 1 ? fmt::format("{} x {}", area, size.depth) : area;
}

VkImageAspectFlags GetAspectsOf(const ImageDescription& description) {
    if (description.Use != ImageUse::Depth) return VK_IMAGE_ASPECT_COLOR_BIT;
    if (description.DepthStencilFormat != DepthFormat::Depth24Stencil8) return VK_IMAGE_ASPECT_DEPTH_BIT;
    return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
}

OwnedImageView CreateView(VkDevice device, VkImage image, VkImageViewType type, VkFormat format,
                          const VkComponentMapping& swizzle, const VkImageSubresourceRange& range) {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = type,
                                     .format = format,
                                     .components = swizzle,
                                     .subresourceRange = range};
    return {device, vkCreateImageView, info, "make an image view"};
}

}  // namespace

bool IsImageSupported(const Device& device, const ImageDescription& description) {
    VkImageFormatProperties limits;
    return AskLimits(device, description, limits) == VK_SUCCESS;
}

VkSampleCountFlags GetSampleCounts(const Device& device, const ImageDescription& description) {
    return GetLimits(device, description).sampleCounts;
}

Image::Image(Context& context, const ImageDescription& description) : backend::Image(description) {
    const Device& device = context.Device;
    VkImageCreateInfo info = DescribeImage(device, description);
    const VkExtent3D largest = GetLimits(device, description).maxExtent;
    if (info.extent.width > largest.width || info.extent.height > largest.height || info.extent.depth > largest.depth) {
        throw GraphicsException(fmt::format("{} pixels is too large for {}, whose limit is {}.",
                                            DescribeSize(info.extent), device.Properties.deviceName,
                                            DescribeSize(largest)));
    }
    // Naming the views' formats lets a driver keep the image compressed.
    const TexelFormat texels = ToVulkan(description.Format);
    const std::array viewFormats = {texels.Plain, texels.Srgb};
    const VkImageFormatListCreateInfo formatList{VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO, nullptr,
                                                 Count(viewFormats), viewFormats.data()};
    const bool twoViews = (info.flags & VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT) != 0;
    if (twoViews) info.pNext = &formatList;
    image_ = {device, vkCreateImage, info, "make an image"};

    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device, image_, &requirements);
    memory_ = context.Memory.Allocate(requirements, MemoryUse::Images);
    Check(vkBindImageMemory(device, image_, memory_.GetMemory(), memory_.GetOffset()), "make an image");

    format_ = info.format;
    features_ = device.GetFormatProperties(format_).optimalTilingFeatures;
    whole_ = {GetAspectsOf(description), 0, info.mipLevels, 0, info.arrayLayers};
    if (IsSampled(description)) {
        constexpr std::array viewTypes = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};
        const VkImageViewType type = viewTypes.at(static_cast<std::size_t>(description.Kind));
        plainView_ = CreateView(device, image_, type, texels.Plain, texels.Swizzle, whole_);
        if (twoViews) srgbView_ = CreateView(device, image_, type, texels.Srgb, texels.Swizzle, whole_);
    }
    for (std::uint32_t face = 0; description.Use != ImageUse::Sampled && face < info.arrayLayers; ++face) {
        attachmentViews_.push_back(
            CreateView(device, image_, VK_IMAGE_VIEW_TYPE_2D, format_, {}, {whole_.aspectMask, 0, 1, face, 1}));
    }
}

void Image::Transition(VkCommandBuffer commands, VkImageLayout layout) {
    const bool onlyReads =
        layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    if (layout == layout_ && onlyReads) return;
    RecordTransition(commands, image_, whole_, layout_, layout);
    layout_ = layout;
}

void Image::RecordZero(VkCommandBuffer commands) {
    Transition(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const VkClearColorValue zero{};
    vkCmdClearColorImage(commands, image_, layout_, &zero, 1, &whole_);
}

void Image::RecordMipMaps(VkCommandBuffer commands) {
    Transition(commands, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    const VkFilter filter =
        Supports(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    for (int level = 0; level < Description.Levels; ++level) {
        RecordTransition(commands, image_, {whole_.aspectMask, Unsigned(level), 1, 0, whole_.layerCount},
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        if (level + 1 == Description.Levels) break;
        const VkImageBlit blit{{whole_.aspectMask, Unsigned(level), 0, whole_.layerCount},
                               {{}, GetCorner(level)},
                               {whole_.aspectMask, Unsigned(level + 1), 0, whole_.layerCount},
                               {{}, GetCorner(level + 1)}};
        vkCmdBlitImage(commands, image_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image_,
                       VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, filter);
    }
    layout_ = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
}

VkBufferImageCopy Image::DescribeCopy(const backend::ImageRegion& region, VkDeviceSize bufferOffset) {
    const TextureBox& box = region.Box;
    return {.bufferOffset = bufferOffset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, Unsigned(region.Level), Unsigned(region.Face), 1},
            .imageOffset = {box.Left, box.Top, box.Front},
            .imageExtent = {Unsigned(box.Right - box.Left), Unsigned(box.Bottom - box.Top),
                            Unsigned(box.Back - box.Front)}};
}

VkOffset3D Image::GetCorner(int level) const {
    const TextureBox box = backend::GetLevelBox(Description, level);
    return {box.Right, box.Bottom, box.Back};
}

}  // namespace maquette::vulkan
