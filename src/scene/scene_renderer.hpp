#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "maquette/effects/environment.hpp"
#include "scene/shadow_pass.hpp"

namespace maquette::detail {

/// How a scene is lit and shown, apart from what its objects bring.
struct SceneLook {
    maquette::Environment Environment;
    bool ShowsBackground = false;
    std::optional<ToneMapping> Tone;
    float Exposure = 1;
    LevelSettings Levels;
    std::optional<Color> Wireframe;
    DebugChannel Channel = DebugChannel::None;
    std::vector<std::shared_ptr<Light>> Lights;
};

/// Runs a frame's passes in order: shadows, the backdrop if anything refracts, then opaque parts, the background,
/// refractive parts, blended ones and the wireframe.
class SceneRenderer {
public:
    explicit SceneRenderer(const SceneOptions& options, const QueueRules& rules = {})
        : shadowDistance_(options.ShadowDistance), queue_(rules), shadows_(options.ShadowMapSize, rules) {}

    SceneStatistics Draw(ObjectStore& objects, const SceneLook& look, const Matrix& view, const Matrix& projection);

private:
    struct Frame;

    void DrawShaded(Frame& frame, ObjectStore& objects, const LevelChooser& levels);
    void DrawChannel(Frame& frame);
    void DrawWireframe(Frame& frame, Color color);
    void DrawBackdrop(Frame& frame, DrawContext context);
    void DrawStages(Frame& frame, const DrawContext& context);

    float shadowDistance_;
    FrameLights lights_;
    LightBlock lightBlock_;
    RenderQueue queue_;
    ShadowPass shadows_;
    RenderTarget2D backdrop_;
};

}  // namespace maquette::detail
