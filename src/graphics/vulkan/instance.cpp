#include "graphics/vulkan/instance.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "graphics/vulkan/check.hpp"
#include "maquette/core/exception.hpp"
#include "maquette/graphics/vulkan_surface.hpp"

namespace maquette::vulkan {
namespace {

using MessageHandler = std::function<void(std::string_view)>;

constexpr const char* ValidationLayer = "VK_LAYER_KHRONOS_validation";

MessageHandler ChooseHandler(const GraphicsDeviceOptions& options) {
    if (options.OnValidationMessage) return options.OnValidationMessage;
    const char* asked = std::getenv("MAQUETTE_VALIDATION");
    if (asked == nullptr || std::string_view(asked) != "1") return nullptr;
    return [](std::string_view message) { fmt::print(stderr, "Vulkan validation: {}\n", message); };
}

VKAPI_ATTR VkBool32 VKAPI_CALL Deliver(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                       VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                       const VkDebugUtilsMessengerCallbackDataEXT* data, void* handler) {
    (*static_cast<MessageHandler*>(handler))(data->pMessage);
    return VK_FALSE;
}

}  // namespace

void ThrowNoDriver(std::string_view finding) {
    throw GraphicsException(
        fmt::format("{} Maquette draws with Vulkan 1.3: install your GPU's driver, or Mesa's, which also draws "
                    "without a GPU (Debian and Ubuntu: apt install mesa-vulkan-drivers).",
                    finding));
}

Instance::Instance(const GraphicsDeviceOptions& options) : onMessage_(ChooseHandler(options)) {
    std::vector<const char*> extensions;
    if (options.Surface) {
        for (const std::string& name : options.Surface->InstanceExtensions) extensions.push_back(name.c_str());
    }
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Maquette", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};

    // General messages are left out: they are the loader's remarks on other drivers that are installed.
    const VkDebugUtilsMessengerCreateInfoEXT messengerInfo{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = Deliver,
        .pUserData = &onMessage_};
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .pNext = &messengerInfo,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    if (onMessage_) {
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &ValidationLayer;
    }
    info.enabledExtensionCount = Count(extensions);
    info.ppEnabledExtensionNames = extensions.data();

    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) ThrowNoDriver("No Vulkan driver was found.");
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw GraphicsException(
            "Validation was asked for, but its layer is missing (Debian and Ubuntu: apt install "
            "vulkan-validationlayers).");
    }
    Check(result, "start");

    if (!onMessage_) return;
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
    const VkResult listening = create(instance_, &messengerInfo, nullptr, &messenger_);
    if (listening < 0) vkDestroyInstance(instance_, nullptr);
    Check(listening, "listen to the validation layer");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT"));
        destroy(instance_, messenger_, nullptr);
    }
    vkDestroyInstance(instance_, nullptr);
}

}  // namespace maquette::vulkan
