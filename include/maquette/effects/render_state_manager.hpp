#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maquette/core/handle.hpp"
#include "maquette/graphics/render_states.hpp"

namespace maquette {

class GraphicsDevice;

namespace detail {
class StateRegistry;
}

/// A complete set of render states. Its defaults are those of the bundle called "Default".
struct RenderStates {
    BlendState Blend = BlendState::Opaque;
    DepthStencilState DepthStencil = DepthStencilState::Default;
    RasterizerState Rasterizer = RasterizerState::CullCounterClockwise;

    bool operator==(const RenderStates&) const = default;
};

/// Named bundles of render states, which the passes of .fx effects define, and pick with `string state = "Name";`.
/// Names ignore case, and "Default" is always there. Safe on any thread.
class RenderStateManager : public Handle<detail::StateRegistry> {
public:
    RenderStateManager() = default;
    /// The one that all the effects of this device share.
    explicit RenderStateManager(const GraphicsDevice& device);

    /// Adds a bundle, or replaces one that Define added; the passes that pick it follow from their next draw. Throws
    /// ArgumentException if the name is empty, or if it is "Default" or an effect's and the states differ.
    void Define(std::string_view name, const RenderStates& states);

    std::optional<RenderStates> Find(std::string_view name) const;
    /// Throws KeyNotFoundException.
    RenderStates Get(std::string_view name) const;
    /// In alphabetical order.
    std::vector<std::string> GetNames() const;

    /// Sets a device's three states, for draws of your own. Throws KeyNotFoundException.
    void Apply(std::string_view name, GraphicsDevice& device) const;
};

}  // namespace maquette
