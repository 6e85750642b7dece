#include "graphics/vulkan/context.hpp"

#include <algorithm>
#include <array>

#include "graphics/vulkan/shader_interface.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/graphics/vulkan_surface.hpp"

namespace maquette::vulkan {
namespace {

OwnedSurface CreateSurface(VkInstance instance, const WindowSurface* window) {
    if (window == nullptr) return {};
    if (!window->Create || !window->GetSize) throw ArgumentNullException("A WindowSurface needs Create and GetSize.");
    OwnedSurface surface(instance, window->Create(instance));
    if (surface == VK_NULL_HANDLE) throw GraphicsException("The window could not make a Vulkan surface.");
    return surface;
}

OwnedSetLayout CreateDrawSetLayout(VkDevice device) {
    std::array<VkDescriptorSetLayoutBinding, DrawSetBindingCount> bindings{};
    bindings[0] = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1,
                   VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
    for (std::uint32_t index = 1; index < bindings.size(); ++index) {
        bindings[index] = {index, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT};
    }
    return CreateSetLayout(device, bindings);
}

}  // namespace

Context::Context(const GraphicsDeviceOptions& options)
    : Instance(options),
      Surface(CreateSurface(Instance, options.Surface.get())),
      Device(Instance, Surface, options.Adapter),
      Memory(Device),
      DrawSetLayout(CreateDrawSetLayout(Device)) {}

void Context::OnFrameFinished(std::uint64_t frame) {
    const std::lock_guard lock(mutex_);
    finishedFrame_ = std::max(finishedFrame_, frame);
    std::erase_if(retired_, [this](const auto& resource) { return resource->LastFrame <= finishedFrame_; });
}

std::uint64_t Context::GetFinishedFrame() {
    const std::lock_guard lock(mutex_);
    return finishedFrame_;
}

void Context::Check(VkResult result, const char* doing) {
    if (IsLoss(result)) Lose(result, doing);
    vulkan::Check(result, doing);
}

void Context::Lose(VkResult result, const char* doing) {
    if (!isLost_) {
        loss_ = DescribeFailure(result, doing) + " This GraphicsDevice is lost: make a new one.";
        isLost_ = true;
        // Nothing more will run, so from here on what is released can make room for the next device at once.
        // The wait is finite on a lost device too.
        vkQueueWaitIdle(Device.Queue);
        OnFrameFinished(UINT64_MAX);
    }
    ThrowLoss();
}

void Context::ThrowLoss() const { throw GraphicsException(GraphicsFailure::DeviceLost, loss_); }

void Context::Retire(std::unique_ptr<Tracked> resource) {
    const std::lock_guard lock(mutex_);
    if (resource->LastFrame > finishedFrame_) retired_.push_back(std::move(resource));
}

}  // namespace maquette::vulkan
