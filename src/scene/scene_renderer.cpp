#include "scene/scene_renderer.hpp"

#include <algorithm>

#include "effects/background.hpp"
#include "effects/tone_curves.hpp"
#include "graphics/offscreen_pass.hpp"
#include "scene/debug_painters.hpp"

namespace maquette::detail {
namespace {

/// Every part but the shadow catchers is in one of these.
constexpr std::array InspectedStages = {Stage::Opaque, Stage::Refractive, Stage::Blended};

/// Draws each part with its own effect, under its batch's lights.
class EffectPainter final : public RenderQueue::Painter {
public:
    EffectPainter(const DrawContext& context, const FrameLights& lights, LightBlock& block)
        : context_(context), lights_(lights), block_(block) {}

    void Paint(const RenderQueue::Batch& batch, const PartRun& run) override {
        if (std::exchange(filled_, batch.Lights) != batch.Lights) {
            lights_.Fill(batch.Lights, block_);
            Forget();
        }
        Draw(run, context_);
        // An animated effect differs from one batch to the next.
        if (batch.MaterialPose != MaterialPoses::Rest) Forget();
    }

private:
    const DrawContext& context_;
    const FrameLights& lights_;
    LightBlock& block_;
    std::optional<std::uint32_t> filled_;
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

SceneStatistics SceneRenderer::Draw(ObjectStore& objects, const SceneLook& look, const Matrix& view,
                                    const Matrix& projection) {
    Frame frame{objects.GetDevice(), look, {.View = view, .Projection = projection}, {.Objects = objects.GetCount()}};
    const ViewVolume volume(view * projection);
    const LevelChooser levels(look.Levels, view * projection, Access::Get(frame.Device).States.Viewport);
    objects.BeginFrame();
    lights_.Gather(look.Lights, objects, volume);
    queue_.Fill(objects, {volume, view, levels, &lights_, &projection, lights_.CastShadows()});
    frame.Statistics.VisibleObjects = queue_.GetObjectCount();
    frame.Statistics.VisibleMeshes = queue_.GetMeshCount();

    if (look.Channel == DebugChannel::None) {
        DrawShaded(frame, objects, levels);
    } else {
        DrawChannel(frame);
    }
    if (look.Wireframe) DrawWireframe(frame, *look.Wireframe);
    frame.Statistics.PosedObjects = objects.TakePoseCount();
    return frame.Statistics;
}

void SceneRenderer::DrawShaded(Frame& frame, ObjectStore& objects, const LevelChooser& levels) {
    const SceneLook& look = frame.Look;
    const Matrix& view = frame.Camera.View;
    const Matrix& projection = frame.Camera.Projection;
    DrawContext context{.Lights = &lightBlock_,
                        .Environment = look.Environment ? &look.Environment : nullptr,
                        .Tone = look.Tone,
                        .Exposure = look.Exposure,
                        .IsSorted = true,
                        .World = &Matrix::Identity,
                        .View = &view,
                        .Projection = &projection,
                        .Time = static_cast<float>(objects.GetTime())};
    context.ShadowAtlas = shadows_.Draw(objects, {view, projection, queue_.GetBounds(), shadowDistance_}, levels,
                                        lights_, lightBlock_, frame.Statistics);
    if (queue_.Has(Stage::Refractive)) {
        DrawBackdrop(frame, context);
        context.Backdrop = backdrop_;
    }
    DrawStages(frame, context);
}

void SceneRenderer::DrawChannel(Frame& frame) {
    const SceneLook& look = frame.Look;
    for (const Stage stage : InspectedStages) {
        ChannelPainter painter(look.Channel, frame.Camera);
        queue_.Draw(stage, painter, frame.Statistics);
    }
    if (!look.ShowsBackground) return;
    DrawBackground(frame.Device, look.Environment, frame.Camera.View, frame.Camera.Projection,
                   look.Tone.value_or(ToneMapping::Neutral), look.Exposure);
    ++frame.Statistics.DrawCalls;
}

void SceneRenderer::DrawWireframe(Frame& frame, Color color) {
    for (const Stage stage : InspectedStages) {
        WirePainter painter(color, frame.Look.Channel, frame.Camera);
        queue_.Draw(stage, painter, frame.Statistics);
    }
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
        EffectPainter painter(context, lights_, lightBlock_);
        queue_.Draw(stage, painter, frame.Statistics);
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
