#pragma once

#include "scene/render_queue.hpp"
#include "scene/shadow_fit.hpp"

namespace maquette::detail {

/// Draws the shadow maps of a frame's lights, as tiles of one atlas that it keeps.
class ShadowPass {
public:
    ShadowPass(int mapSize, const QueueRules& rules) : mapSize_(mapSize), casters_(rules) {}

    /// Numbers the shadows of the lights that get one, describes them in `block`, and returns the atlas. That is null
    /// if no light casts a shadow into the view. Casters have the levels of detail that the eye gives them, or they
    /// would shadow themselves.
    Texture2D Draw(ObjectStore& objects, const ShadowReceivers& receivers, const LevelChooser& levels,
                   FrameLights& lights, LightBlock& block, SceneStatistics& statistics);

private:
    int mapSize_;
    RenderTarget2D atlas_;
    RenderQueue casters_;
};

}  // namespace maquette::detail
