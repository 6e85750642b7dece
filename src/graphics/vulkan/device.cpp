#include "graphics/vulkan/device.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "graphics/adapter_choice.hpp"
#include "graphics/vulkan/check.hpp"
#include "graphics/vulkan/instance.hpp"

namespace maquette::vulkan {
namespace {

bool HasExtension(VkPhysicalDevice gpu, std::string_view name) {
    const auto extensions = Enumerate<VkExtensionProperties>(
        "list a GPU's extensions",
        [gpu](auto* count, auto* items) { return vkEnumerateDeviceExtensionProperties(gpu, nullptr, count, items); });
    return std::any_of(extensions.begin(), extensions.end(),
                       [name](const VkExtensionProperties& each) { return each.extensionName == name; });
}

std::optional<std::uint32_t> FindQueueFamily(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
    const auto families = Enumerate<VkQueueFamilyProperties>("list a GPU's queues", [gpu](auto* count, auto* items) {
        vkGetPhysicalDeviceQueueFamilyProperties(gpu, count, items);
        return VK_SUCCESS;
    });
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        if ((families[index].queueFlags & needed) != needed) continue;
        if (surface == VK_NULL_HANDLE) return index;
        VkBool32 presents = VK_FALSE;
        const VkResult result = vkGetPhysicalDeviceSurfaceSupportKHR(gpu, index, surface, &presents);
        if (result == VK_SUCCESS && presents == VK_TRUE) return index;
    }
    return std::nullopt;
}

backend::AdapterKind ToKind(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return backend::AdapterKind::Discrete;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return backend::AdapterKind::Integrated;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return backend::AdapterKind::Software;
        default: return backend::AdapterKind::Other;
    }
}

backend::AdapterCandidate Describe(VkPhysicalDevice gpu, VkSurfaceKHR surface) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(gpu, &properties);
    backend::AdapterCandidate candidate{properties.deviceName, ToKind(properties.deviceType)};
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        candidate.Lack = fmt::format("it has only Vulkan 1.{}", VK_API_VERSION_MINOR(properties.apiVersion));
    } else if (!FindQueueFamily(gpu, VK_NULL_HANDLE)) {
        candidate.Lack = "it cannot draw";
    } else if (surface != VK_NULL_HANDLE &&
               (!HasExtension(gpu, VK_KHR_SWAPCHAIN_EXTENSION_NAME) || !FindQueueFamily(gpu, surface))) {
        candidate.Lack = "it cannot show pictures in this window";
    }
    return candidate;
}

/// One of the structures that extend VkPhysicalDeviceProperties2.
template <class Extension>
Extension GetProperties(VkPhysicalDevice gpu, VkStructureType type) {
    Extension extension{.sType = type};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &extension};
    vkGetPhysicalDeviceProperties2(gpu, &properties);
    return extension;
}

}  // namespace

Device::Device(VkInstance instance, VkSurfaceKHR surface, std::string_view wanted) {
    Choose(instance, surface, wanted);
    vkGetPhysicalDeviceProperties(Physical, &Properties);
    MaxBufferSize = GetProperties<VkPhysicalDeviceMaintenance4Properties>(
                        Physical, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES)
                        .maxBufferSize;

    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(Physical, &offered);
    // Robust access, which every device has, keeps a wrong index inside a user's buffer from reading other memory.
    Features.robustBufferAccess = VK_TRUE;
    Features.fullDrawIndexUint32 = offered.fullDrawIndexUint32;
    Features.independentBlend = offered.independentBlend;
    Features.fillModeNonSolid = offered.fillModeNonSolid;
    Features.samplerAnisotropy = offered.samplerAnisotropy;
    Features.textureCompressionBC = offered.textureCompressionBC;

    VkPhysicalDeviceVertexAttributeDivisorFeaturesEXT divisor{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VERTEX_ATTRIBUTE_DIVISOR_FEATURES_EXT,
        .vertexAttributeInstanceRateDivisor = VK_TRUE};
    VkPhysicalDeviceVulkan13Features required{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .shaderDemoteToHelperInvocation = VK_TRUE,
                                              .synchronization2 = VK_TRUE,
                                              .dynamicRendering = VK_TRUE};
    std::vector<const char*> extensions;
    if (surface != VK_NULL_HANDLE) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    if (HasExtension(Physical, VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME)) {
        extensions.push_back(VK_EXT_VERTEX_ATTRIBUTE_DIVISOR_EXTENSION_NAME);
        required.pNext = &divisor;
        MaxInstanceFrequency = GetProperties<VkPhysicalDeviceVertexAttributeDivisorPropertiesEXT>(
                                   Physical, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VERTEX_ATTRIBUTE_DIVISOR_PROPERTIES_EXT)
                                   .maxVertexAttribDivisor;
    }

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = QueueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &required,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = Count(extensions),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &Features};
    Check(vkCreateDevice(Physical, &info, nullptr, &device_), "open the GPU");
    vkGetDeviceQueue(device_, QueueFamily, 0, &Queue);
}

Device::~Device() { vkDestroyDevice(device_, nullptr); }

VkFormatProperties Device::GetFormatProperties(VkFormat format) const {
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(Physical, format, &properties);
    return properties;
}

bool Device::CanFetch(VkFormat format) const {
    return (GetFormatProperties(format).bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0;
}

void Device::Choose(VkInstance instance, VkSurfaceKHR surface, std::string_view wanted) {
    const auto gpus = Enumerate<VkPhysicalDevice>("list the GPUs", [instance](auto* count, auto* items) {
        const VkResult result = vkEnumeratePhysicalDevices(instance, count, items);
        // The loader says this when drivers are installed and none of them finds its hardware.
        if (result == VK_ERROR_INITIALIZATION_FAILED) ThrowNoDriver("No GPU was found.");
        return result;
    });
    std::vector<backend::AdapterCandidate> candidates;
    candidates.reserve(gpus.size());
    for (VkPhysicalDevice gpu : gpus) candidates.push_back(Describe(gpu, surface));
    if (std::all_of(candidates.begin(), candidates.end(), [](const auto& each) { return !each.Lack.empty(); })) {
        ThrowNoDriver(fmt::format("No usable GPU was found; this machine has {}.", backend::ListAdapters(candidates)));
    }
    if (const char* chosen = std::getenv("MAQUETTE_DEVICE"); wanted.empty() && chosen != nullptr) wanted = chosen;
    Physical = gpus[backend::ChooseAdapter(candidates, wanted)];
    QueueFamily = FindQueueFamily(Physical, surface).value();
}

}  // namespace maquette::vulkan
