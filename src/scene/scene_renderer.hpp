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
    double Time = 0;
    std::vector<std::shared_ptr<Light>> Lights;
};

/// Runs a frame's passes in order: shadows, the backdrop if anything refracts, then opaque parts, the background,
/// refractive parts and blended ones.
class SceneRenderer {
public:
    /// `bindingBytes` is the most instance or pose data that one draw is given.
    explicit SceneRenderer(const SceneOptions& options, std::size_t bindingBytes = backend::MaxStorageBytes)
        : shadowDistance_(options.ShadowDistance), queue_(bindingBytes), shadows_(options.ShadowMapSize) {}

    SceneStatistics Draw(const GraphicsDevice& device, const ObjectStore& objects, const SceneLook& look,
                         const Matrix& view, const Matrix& projection);

private:
    struct Frame;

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
