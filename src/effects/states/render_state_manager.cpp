#include "maquette/effects/render_state_manager.hpp"

#include <fmt/core.h>

#include "effects/states/state_registry.hpp"
#include "graphics/device_state.hpp"

namespace maquette {
namespace {

struct RegistryOfDevice {
    explicit RegistryOfDevice(const GraphicsDevice& /*device*/) {}

    std::shared_ptr<detail::StateRegistry> Registry = std::make_shared<detail::StateRegistry>();
};

}  // namespace

RenderStateManager::RenderStateManager(const GraphicsDevice& device)
    : Handle(detail::DeviceState::GetShared<RegistryOfDevice>(device).Registry) {}

RenderStateManager detail::CreateStateManager() {
    return detail::Access::Wrap<RenderStateManager>(std::make_shared<detail::StateRegistry>());
}

void RenderStateManager::Define(std::string_view name, const RenderStates& states) { GetState().Define(name, states); }

std::optional<RenderStates> RenderStateManager::Find(std::string_view name) const { return GetState().Find(name); }

RenderStates RenderStateManager::Get(std::string_view name) const {
    if (const std::optional<RenderStates> states = Find(name)) return *states;
    throw KeyNotFoundException(fmt::format("There is no render state called \"{}\".", name));
}

std::vector<std::string> RenderStateManager::GetNames() const { return GetState().GetNames(); }

void RenderStateManager::Apply(std::string_view name, GraphicsDevice& device) const {
    const RenderStates states = Get(name);
    device.SetBlendState(states.Blend);
    device.SetDepthStencilState(states.DepthStencil);
    device.SetRasterizerState(states.Rasterizer);
}

}  // namespace maquette
