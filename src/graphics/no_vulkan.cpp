// Takes the Vulkan back end's place in a build without it.

#include "graphics/backend.hpp"
#include "maquette/core/exception.hpp"

namespace maquette::backend {

std::shared_ptr<Backend> CreateVulkanBackend(const GraphicsDeviceOptions& /*options*/) {
    throw GraphicsException(
        "Maquette was built without Vulkan, so it cannot draw; configure it with -DMAQUETTE_WITH_VULKAN=ON");
}

}  // namespace maquette::backend
