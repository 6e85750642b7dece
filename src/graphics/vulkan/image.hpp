#pragma once

#include <vector>

#include "graphics/backend.hpp"
#include "graphics/vulkan/context.hpp"

namespace maquette::vulkan {

/// Whether the device has this format for an image of this kind and use, at some size.
bool IsImageSupported(const Device& device, const backend::ImageDescription& description);

/// The sample counts that an image of this description can have. Throws GraphicsException if it cannot exist at all.
VkSampleCountFlags GetSampleCounts(const Device& device, const backend::ImageDescription& description);

/// An image, its views, and the one layout that all of it is in after the commands recorded so far.
class Image final : public backend::Image, public Tracked {
public:
    Image(Context& context, const backend::ImageDescription& description);

    operator VkImage() const { return image_; }
    VkImageView GetSampledView(bool srgb) const { return srgb && srgbView_ != VK_NULL_HANDLE ? srgbView_ : plainView_; }
    VkImageView GetAttachmentView(int face) const { return attachmentViews_[static_cast<std::size_t>(face)]; }
    VkFormat GetFormat() const { return format_; }
    VkImageAspectFlags GetAspects() const { return whole_.aspectMask; }
    VkImageLayout GetLayout() const { return layout_; }
    bool Supports(VkFormatFeatureFlags feature) const { return (features_ & feature) == feature; }

    /// Makes earlier uses finish, and readies it for the use that `layout` implies. Not inside a rendering pass.
    void Transition(VkCommandBuffer commands, VkImageLayout layout);
    void RecordZero(VkCommandBuffer commands);
    void RecordMipMaps(VkCommandBuffer commands);

    static VkBufferImageCopy DescribeCopy(const backend::ImageRegion& region, VkDeviceSize bufferOffset);
    /// The far corner of a mip level.
    VkOffset3D GetCorner(int level) const;

private:
    VkFormat format_;
    VkFormatFeatureFlags features_;
    VkImageSubresourceRange whole_;
    VkImageLayout layout_ = VK_IMAGE_LAYOUT_UNDEFINED;
    MemoryAllocator::Allocation memory_;
    OwnedImage image_;
    OwnedImageView plainView_;
    OwnedImageView srgbView_;
    std::vector<OwnedImageView> attachmentViews_;
};

}  // namespace maquette::vulkan
