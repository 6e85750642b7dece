#pragma once

#include <memory>
#include <vector>

#include "scene/query_state.hpp"
#include "scene/scene_renderer.hpp"

namespace maquette::detail {

struct SceneState {
    SceneState(const GraphicsDevice& device, std::optional<ContentManager> content, const SceneOptions& options);

    const std::shared_ptr<ObjectStore> Objects;
    SceneLook Look;
    SceneRenderer Renderer;
    SceneStatistics Statistics;
    std::vector<std::uint32_t> SlotsWithEvents;
    std::vector<ObjectEvent> Events;
    QueryState Queries;
};

}  // namespace maquette::detail
