#pragma once

#include "scene/render_queue.hpp"
#include "scene/shadow_fit.hpp"

namespace maquette::detail {

/// Draws the shadow maps of a frame's lights, as tiles of one atlas that it keeps.
class ShadowPass {
public:
    explicit ShadowPass(int mapSize) : mapSize_(mapSize) {}

    /// Numbers the shadows of the lights that get one, describes them in `block`, and returns the atlas. That is null
    /// if no light casts a shadow into the view.
    Texture2D Draw(const GraphicsDevice& device, const ObjectStore& objects, const ShadowReceivers& receivers,
                   FrameLights& lights, LightBlock& block, SceneStatistics& statistics);

private:
    int mapSize_;
    RenderTarget2D atlas_;
    RenderQueue casters_;
};

}  // namespace maquette::detail
