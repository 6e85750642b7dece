#pragma once

#include <vulkan/vulkan_core.h>

#include <utility>

#include "graphics/vulkan/check.hpp"

namespace maquette::vulkan {

/// A Vulkan object that is destroyed with this wrapper. Its parent, a device or an instance, must outlive it.
template <class Object, auto Destroy, class Parent = VkDevice>
class Owned {
public:
    Owned() = default;
    Owned(Parent parent, Object object) : parent_(parent), object_(object) {}
    /// Calls a function such as vkCreateFence, and throws as Check does. What a failed call writes is undefined, so the
    /// object is owned only after a success.
    template <class Create, class Info>
    Owned(Parent parent, const Create& create, const Info& info, const char* doing) : parent_(parent) {
        Check(create(parent, &info, nullptr, &object_), doing);
    }
    Owned(Owned&& other) noexcept : parent_(other.parent_), object_(std::exchange(other.object_, VK_NULL_HANDLE)) {}
    Owned& operator=(Owned&& other) noexcept {
        Owned old(std::move(other));
        std::swap(parent_, old.parent_);
        std::swap(object_, old.object_);
        return *this;
    }
    ~Owned() {
        if (object_ != VK_NULL_HANDLE) Destroy(parent_, object_, nullptr);
    }

    operator Object() const { return object_; }

private:
    Parent parent_ = VK_NULL_HANDLE;
    Object object_ = VK_NULL_HANDLE;
};

using OwnedBuffer = Owned<VkBuffer, vkDestroyBuffer>;
using OwnedCommandPool = Owned<VkCommandPool, vkDestroyCommandPool>;
using OwnedDescriptorPool = Owned<VkDescriptorPool, vkDestroyDescriptorPool>;
using OwnedFence = Owned<VkFence, vkDestroyFence>;
using OwnedImage = Owned<VkImage, vkDestroyImage>;
using OwnedImageView = Owned<VkImageView, vkDestroyImageView>;
using OwnedMemory = Owned<VkDeviceMemory, vkFreeMemory>;
using OwnedPipeline = Owned<VkPipeline, vkDestroyPipeline>;
using OwnedPipelineLayout = Owned<VkPipelineLayout, vkDestroyPipelineLayout>;
using OwnedSampler = Owned<VkSampler, vkDestroySampler>;
using OwnedSemaphore = Owned<VkSemaphore, vkDestroySemaphore>;
using OwnedSetLayout = Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>;
using OwnedShader = Owned<VkShaderModule, vkDestroyShaderModule>;
using OwnedSurface = Owned<VkSurfaceKHR, vkDestroySurfaceKHR, VkInstance>;
using OwnedSwapchain = Owned<VkSwapchainKHR, vkDestroySwapchainKHR>;

}  // namespace maquette::vulkan
