#include "graphics/vulkan/render_pass.hpp"

#include <algorithm>
#include <array>

#include "graphics/vulkan/image.hpp"

namespace maquette::vulkan {
namespace {

Image& GetNativeImage(const std::shared_ptr<backend::Image>& image) { return static_cast<Image&>(*image); }

VkClearValue GetColorValue(const backend::ClearValues& values) {
    const Vector4 color = values.Color.value_or(Vector4());
    return {.color = {.float32 = {color.X, color.Y, color.Z, color.W}}};
}

VkClearValue GetDepthValue(const backend::ClearValues& values) {
    return {.depthStencil = {values.Depth.value_or(1), values.Stencil.value_or(0)}};
}

VkRenderingAttachmentInfo DescribeAttachment(const Image& image, int face, bool clears, const VkClearValue& value) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.GetAttachmentView(face),
            .imageLayout = image.GetLayout(),
            .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .clearValue = value};
}

bool SameColors(const backend::TargetSet& left, const backend::TargetSet& right) {
    const auto same = [](const auto& a, const auto& b) { return a.Target == b.Target && a.Face == b.Face; };
    return std::equal(left.Colors.begin(), left.Colors.end(), right.Colors.begin(), same);
}

}  // namespace

void RenderPass::SetTargets(const backend::TargetSet& targets) {
    // A colour clear that is still pending can wait for a pass that only adds a depth buffer.
    const bool addsDepth = !inside_ && !targets_.Depth && SameColors(targets_, targets);
    if (!addsDepth) Leave();
    targets_ = targets;
    formats_ = {.ColorCount = static_cast<std::uint32_t>(targets.ColorCount),
                .Samples = targets.Colors[0].Target->Description.Samples};
    for (std::size_t index = 0; index < targets.ColorCount; ++index) {
        formats_.Colors[index] = GetNativeImage(targets.Colors[index].Target).GetFormat();
    }
    if (targets.Depth) {
        const Image& depth = GetNativeImage(targets.Depth);
        formats_.Depth = depth.GetFormat();
        if ((depth.GetAspects() & VK_IMAGE_ASPECT_STENCIL_BIT) != 0) formats_.Stencil = depth.GetFormat();
    }
}

void RenderPass::Clear(const backend::ClearValues& values) {
    if (!inside_) {
        if (values.Color) pendingClear_.Color = values.Color;
        if (values.Depth) pendingClear_.Depth = values.Depth;
        if (values.Stencil) pendingClear_.Stencil = values.Stencil;
        return;
    }
    std::array<VkClearAttachment, backend::MaxColorTargets + 1> attachments{};
    std::uint32_t count = 0;
    for (; values.Color && count < targets_.ColorCount; ++count) {
        attachments[count] = {VK_IMAGE_ASPECT_COLOR_BIT, count, GetColorValue(values)};
    }
    VkImageAspectFlags aspects = 0;
    if (values.Depth) aspects |= VK_IMAGE_ASPECT_DEPTH_BIT;
    if (values.Stencil) aspects |= VK_IMAGE_ASPECT_STENCIL_BIT;
    if (aspects != 0) attachments[count++] = {aspects, 0, GetDepthValue(values)};
    const VkClearRect area{GetArea(), 0, 1};
    vkCmdClearAttachments(frames_.GetCommands(Phase::Draws), count, attachments.data(), 1, &area);
}

bool RenderPass::DrawsTo(const backend::Image& image) const {
    return std::any_of(targets_.Colors.begin(), targets_.Colors.end(),
                       [&image](const backend::Attachment& color) { return color.Target.get() == &image; });
}

VkCommandBuffer RenderPass::Enter() {
    VkCommandBuffer commands = frames_.GetCommands(Phase::Draws);
    if (inside_) return commands;

    std::array<VkRenderingAttachmentInfo, backend::MaxColorTargets> colors{};
    for (std::size_t index = 0; index < targets_.ColorCount; ++index) {
        Image& image = GetNativeImage(targets_.Colors[index].Target);
        image.MarkDrawn(frames_.GetNumber());
        image.Transition(commands, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        colors[index] = DescribeAttachment(image, targets_.Colors[index].Face, pendingClear_.Color.has_value(),
                                           GetColorValue(pendingClear_));
    }
    VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                         .renderArea = GetArea(),
                         .layerCount = 1,
                         .colorAttachmentCount = formats_.ColorCount,
                         .pColorAttachments = colors.data()};
    VkRenderingAttachmentInfo depth{};
    VkRenderingAttachmentInfo stencil{};
    if (targets_.Depth) {
        Image& image = GetNativeImage(targets_.Depth);
        image.MarkDrawn(frames_.GetNumber());
        image.Transition(commands, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        depth = DescribeAttachment(image, 0, pendingClear_.Depth.has_value(), GetDepthValue(pendingClear_));
        stencil = DescribeAttachment(image, 0, pendingClear_.Stencil.has_value(), GetDepthValue(pendingClear_));
        info.pDepthAttachment = &depth;
        if (formats_.Stencil != VK_FORMAT_UNDEFINED) info.pStencilAttachment = &stencil;
    }
    vkCmdBeginRendering(commands, &info);
    pendingClear_ = {};
    inside_ = true;
    return commands;
}

VkCommandBuffer RenderPass::Leave() {
    if (pendingClear_.Color || pendingClear_.Depth || pendingClear_.Stencil) Enter();
    VkCommandBuffer commands = frames_.GetCommands(Phase::Draws);
    if (inside_) vkCmdEndRendering(commands);
    inside_ = false;
    return commands;
}

VkRect2D RenderPass::GetArea() const {
    const backend::ImageDescription& image = targets_.Colors[0].Target->Description;
    return {{}, {static_cast<std::uint32_t>(image.Width), static_cast<std::uint32_t>(image.Height)}};
}

}  // namespace maquette::vulkan
