#include "scene/scene_renderer.hpp"

#include <algorithm>

#include "effects/background.hpp"
#include "effects/tone_curves.hpp"
#include "graphics/offscreen_pass.hpp"

namespace maquette::detail {
namespace {

/// Applies each part's own effect, unless the last batch left just that applied.
class EffectPainter final : public RenderQueue::Painter {
public:
    EffectPainter(const EffectTransforms& camera, const DrawContext& context, const FrameLights& lights,
                  LightBlock& block)
        : camera_(camera), context_(context), lights_(lights), block_(block) {}

    std::size_t CountPasses(const RenderQueue::Batch& batch) const override {
        return batch.Kind->Effect->GetCurrentPasses().size();
    }

    void Apply(const RenderQueue::Batch& batch, EffectState& effect, std::size_t index) override {
        const PassState& pass = effect.GetCurrentPasses()[index];
        const bool sameLights = std::exchange(filled_, batch.Lights) == batch.Lights;
        if (!sameLights) lights_.Fill(batch.Lights, block_);
        if (!sameLights || applied_ != &pass) {
            GetTransforms(effect) = camera_;
            effect.Apply(pass, context_);
        }
        // A part's own samplers change the applied pass, and an animated effect differs from one batch to the next.
        applied_ = batch.Kind->Geometry.Samplers.empty() && batch.MaterialPose == MaterialPoses::Rest ? &pass : nullptr;
    }

private:
    const EffectTransforms& camera_;
    const DrawContext& context_;
    const FrameLights& lights_;
    LightBlock& block_;
    std::optional<std::uint32_t> filled_;
    const PassState* applied_ = nullptr;
};

/// The light, premultiplied, that would show as the colour which the target was cleared to.
Vector4 ToLight(const Vector4& cleared, const SceneLook& look) {
    if (cleared.W <= 0) return {};
    const Vector3 straight = Vector3(cleared.X, cleared.Y, cleared.Z) / cleared.W;
    const Vector3 light = FromDisplay(straight, look.Tone.value_or(ToneMapping::Neutral));
    return {light * (cleared.W / std::max(look.Exposure, 1e-4F)), cleared.W};
}

}  // namespace

struct SceneRenderer::Frame {
    const GraphicsDevice& Device;
    const SceneLook& Look;
    EffectTransforms Camera;
    SceneStatistics Statistics;
};

SceneStatistics SceneRenderer::Draw(const GraphicsDevice& device, const ObjectStore& objects, const SceneLook& look,
                                    const Matrix& view, const Matrix& projection) {
    Frame frame{device, look, {.View = view, .Projection = projection}, {.Objects = objects.GetCount()}};
    lights_.Gather(look.Lights, objects, ViewVolume(view * projection));
    frame.Statistics.VisibleObjects = queue_.Fill(objects, *Access::Get(device).Backend, view, projection, &lights_);

    DrawContext context{.Lights = &lightBlock_,
                        .Environment = look.Environment ? &look.Environment : nullptr,
                        .Tone = look.Tone,
                        .Exposure = look.Exposure,
                        .IsSorted = true};
    context.ShadowAtlas = shadows_.Draw(device, objects, {view, projection, queue_.GetBounds(), shadowDistance_},
                                        lights_, lightBlock_, frame.Statistics);
    if (queue_.Has(Stage::Refractive)) {
        DrawBackdrop(frame, context);
        context.Backdrop = backdrop_;
    }
    DrawStages(frame, context);
    return frame.Statistics;
}

void SceneRenderer::DrawBackdrop(Frame& frame, DrawContext context) {
    DeviceState& device = Access::Get(frame.Device);
    const Viewport viewport = device.States.Viewport;
    if (!backdrop_ || backdrop_.GetWidth() != viewport.Width || backdrop_.GetHeight() != viewport.Height) {
        backdrop_ = RenderTarget2D(frame.Device, viewport.Width, viewport.Height, true, SurfaceFormat::HalfVector4,
                                   DepthFormat::Depth24);
    }
    context.IsBackdrop = true;
    context.Tone = ToneMapping::Linear;
    context.Exposure = 1;
    const OffscreenPass pass(device, backdrop_, ToLight(device.Targets.GetClearColor(), frame.Look));
    DrawStages(frame, context);
}

void SceneRenderer::DrawStages(Frame& frame, const DrawContext& context) {
    const auto draw = [&](Stage stage) {
        EffectPainter painter(frame.Camera, context, lights_, lightBlock_);
        queue_.Draw(stage, Access::Get(frame.Device), painter, frame.Statistics);
    };
    draw(Stage::Opaque);
    if (frame.Look.ShowsBackground) {
        DrawBackground(frame.Device, frame.Look.Environment, frame.Camera.View, frame.Camera.Projection,
                       context.Tone.value_or(ToneMapping::Neutral), context.Exposure);
        ++frame.Statistics.DrawCalls;
    }
    draw(Stage::CaughtShadows);
    if (context.IsBackdrop) {
        draw(Stage::BlendedBehind);
    } else {
        draw(Stage::Refractive);
        draw(Stage::Blended);
    }
}

}  // namespace maquette::detail
