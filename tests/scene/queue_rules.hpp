#pragma once

#include "scene/scene_state.hpp"

namespace maquette::test {

/// Clears to black, and draws the scene as Scene::Draw does, but under other rules.
inline SceneStatistics DrawUnder(const detail::QueueRules& rules, GraphicsDevice& device, const Scene& scene,
                                 const Matrix& view, const Matrix& projection, const SceneOptions& options = {}) {
    detail::SceneState& state = detail::Access::Get(scene);
    device.Clear(Color::Black);
    return detail::SceneRenderer(options, rules).Draw(*state.Objects, state.Look, view, projection);
}

}  // namespace maquette::test
