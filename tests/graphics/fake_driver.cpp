#include "graphics/fake_driver.hpp"

#include <dlfcn.h>

#include <cstring>

namespace maquette::test {
namespace {

FakeDriver* activeDriver = nullptr;

template <class Function>
Function* FindInLoader(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// `run` is the loader's function.
template <class Run>
VkResult Intercept(std::string_view name, const Run& run) {
    if (activeDriver == nullptr) return run();
    ++activeDriver->Calls[name];
    const VkResult answer = activeDriver->OnCall ? activeDriver->OnCall(name) : VK_SUCCESS;
    if (answer == VK_SUCCESS) return run();
    // The specification has a wait end, and a present wait for its semaphore, unless memory ran out.
    const bool isEnqueued = name == "vkWaitForFences" || name == "vkQueueWaitIdle" || name == "vkQueuePresentKHR";
    if (answer > 0 || (isEnqueued && answer != VK_ERROR_OUT_OF_DEVICE_MEMORY)) run();
    return answer;
}

/// What a failed call writes is undefined.
template <class Output>
VkResult SpoilOnFailure(VkResult result, Output* output) {
    if (result < 0) std::memset(static_cast<void*>(output), 0x5A, sizeof(Output));
    return result;
}

}  // namespace

FakeDriver::FakeDriver() { activeDriver = this; }

FakeDriver::~FakeDriver() { activeDriver = nullptr; }

void FakeDriver::Answer(std::string_view name, VkResult result, int count) {
    OnCall = [=](std::string_view call) mutable { return call == name && count-- > 0 ? result : VK_SUCCESS; };
}

VkDeviceSize FakeDriver::GetMemoryUsed() const {
    VkDeviceSize bytes = 0;
    for (const auto& allocation : Allocations) bytes += allocation.second;
    return bytes;
}

// The program's own definitions take the place of the loader's.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
// NOLINTBEGIN(bugprone-macro-parentheses)

#define MAQUETTE_LOADER(name) FindInLoader<decltype(::name)>(#name)
#define MAQUETTE_PASS_ON(name, ...) Intercept(#name, [&] { return MAQUETTE_LOADER(name)(__VA_ARGS__); })
#define MAQUETTE_CREATE(name, Info, Object)                                                                    \
    VkResult name(VkDevice device, const Info* info, const VkAllocationCallbacks* allocator, Object* object) { \
        return SpoilOnFailure(MAQUETTE_PASS_ON(name, device, info, allocator, object), object);                \
    }
#define MAQUETTE_CREATE_PIPELINES(name, Info)                                                              \
    VkResult name(VkDevice device, VkPipelineCache cache, std::uint32_t count, const Info* infos,          \
                  const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {                         \
        const VkResult result = MAQUETTE_PASS_ON(name, device, cache, count, infos, allocator, pipelines); \
        if (activeDriver != nullptr && result == VK_SUCCESS) ++activeDriver->LivePipelines;                \
        return result;                                                                                     \
    }

#pragma GCC visibility push(default)
extern "C" {

MAQUETTE_CREATE(vkCreateBuffer, VkBufferCreateInfo, VkBuffer)
MAQUETTE_CREATE(vkCreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool)
MAQUETTE_CREATE(vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool)
MAQUETTE_CREATE(vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout)
MAQUETTE_CREATE(vkCreateFence, VkFenceCreateInfo, VkFence)
MAQUETTE_CREATE(vkCreateImage, VkImageCreateInfo, VkImage)
MAQUETTE_CREATE(vkCreateImageView, VkImageViewCreateInfo, VkImageView)
MAQUETTE_CREATE(vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout)
MAQUETTE_CREATE(vkCreateSampler, VkSamplerCreateInfo, VkSampler)
MAQUETTE_CREATE(vkCreateSemaphore, VkSemaphoreCreateInfo, VkSemaphore)
MAQUETTE_CREATE(vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)
MAQUETTE_CREATE(vkCreateSwapchainKHR, VkSwapchainCreateInfoKHR, VkSwapchainKHR)
MAQUETTE_CREATE_PIPELINES(vkCreateComputePipelines, VkComputePipelineCreateInfo)
MAQUETTE_CREATE_PIPELINES(vkCreateGraphicsPipelines, VkGraphicsPipelineCreateInfo)

void vkDestroyPipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks* allocator) {
    if (activeDriver != nullptr) --activeDriver->LivePipelines;
    MAQUETTE_LOADER(vkDestroyPipeline)(device, pipeline, allocator);
}

VkResult vkCreateDevice(VkPhysicalDevice gpu, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkDevice* device) {
    return SpoilOnFailure(MAQUETTE_PASS_ON(vkCreateDevice, gpu, info, allocator, device), device);
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* allocator,
                          VkDeviceMemory* memory) {
    if (activeDriver != nullptr && activeDriver->GetMemoryUsed() + info->allocationSize > activeDriver->MemoryLimit) {
        return SpoilOnFailure(VK_ERROR_OUT_OF_DEVICE_MEMORY, memory);
    }
    const VkResult result = MAQUETTE_PASS_ON(vkAllocateMemory, device, info, allocator, memory);
    if (activeDriver != nullptr && result == VK_SUCCESS) activeDriver->Allocations[*memory] = info->allocationSize;
    return SpoilOnFailure(result, memory);
}

void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    if (activeDriver != nullptr) activeDriver->Allocations.erase(memory);
    MAQUETTE_LOADER(vkFreeMemory)(device, memory, allocator);
}

VkResult vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                     VkMemoryMapFlags flags, void** data) {
    return SpoilOnFailure(MAQUETTE_PASS_ON(vkMapMemory, device, memory, offset, size, flags, data), data);
}

VkResult vkBindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    return MAQUETTE_PASS_ON(vkBindBufferMemory, device, buffer, memory, offset);
}

VkResult vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize offset) {
    return MAQUETTE_PASS_ON(vkBindImageMemory, device, image, memory, offset);
}

VkResult vkAllocateCommandBuffers(VkDevice device, const VkCommandBufferAllocateInfo* info, VkCommandBuffer* buffers) {
    return MAQUETTE_PASS_ON(vkAllocateCommandBuffers, device, info, buffers);
}

VkResult vkAllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo* info, VkDescriptorSet* sets) {
    return MAQUETTE_PASS_ON(vkAllocateDescriptorSets, device, info, sets);
}

VkResult vkBeginCommandBuffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
    return MAQUETTE_PASS_ON(vkBeginCommandBuffer, commands, info);
}

VkResult vkEndCommandBuffer(VkCommandBuffer commands) { return MAQUETTE_PASS_ON(vkEndCommandBuffer, commands); }

VkResult vkResetCommandPool(VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags) {
    return MAQUETTE_PASS_ON(vkResetCommandPool, device, pool, flags);
}

VkResult vkQueueSubmit2(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* batches, VkFence fence) {
    return MAQUETTE_PASS_ON(vkQueueSubmit2, queue, count, batches, fence);
}

VkResult vkQueueWaitIdle(VkQueue queue) { return MAQUETTE_PASS_ON(vkQueueWaitIdle, queue); }

VkResult vkWaitForFences(VkDevice device, std::uint32_t count, const VkFence* fences, VkBool32 all,
                         std::uint64_t timeout) {
    return MAQUETTE_PASS_ON(vkWaitForFences, device, count, fences, all, timeout);
}

VkResult vkResetFences(VkDevice device, std::uint32_t count, const VkFence* fences) {
    return MAQUETTE_PASS_ON(vkResetFences, device, count, fences);
}

VkResult vkGetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR swapchain, std::uint32_t* count, VkImage* images) {
    return MAQUETTE_PASS_ON(vkGetSwapchainImagesKHR, device, swapchain, count, images);
}

VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout, VkSemaphore semaphore,
                               VkFence fence, std::uint32_t* index) {
    return SpoilOnFailure(MAQUETTE_PASS_ON(vkAcquireNextImageKHR, device, swapchain, timeout, semaphore, fence, index),
                          index);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR* info) {
    return MAQUETTE_PASS_ON(vkQueuePresentKHR, queue, info);
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties* properties) {
    MAQUETTE_LOADER(vkGetPhysicalDeviceProperties)(gpu, properties);
    if (activeDriver != nullptr && activeDriver->EditProperties) activeDriver->EditProperties(*properties);
}

void vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice gpu, VkFormat format, VkFormatProperties* properties) {
    MAQUETTE_LOADER(vkGetPhysicalDeviceFormatProperties)(gpu, format, properties);
    if (activeDriver != nullptr && activeDriver->EditFormat) activeDriver->EditFormat(format, *properties);
}
}
#pragma GCC visibility pop

// NOLINTEND(bugprone-macro-parentheses)
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace maquette::test
