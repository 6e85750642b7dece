#pragma once

// The painters that show a scene's parts for inspection. Each has a program of its own, which takes instance records
// whatever the part's effect, and which a device makes only when it is first used.

#include "scene/render_queue.hpp"

namespace maquette::detail {

/// Draws one input of each part's material.
class ChannelPainter final : public RenderQueue::Painter {
public:
    ChannelPainter(DebugChannel channel, const EffectTransforms& camera) : channel_(channel), camera_(camera) {}

    void Paint(const RenderQueue::Batch& batch, const PartRun& run) override;

private:
    DebugChannel channel_;
    const EffectTransforms& camera_;
};

/// Draws the edges of triangles that have been drawn already.
class WirePainter final : public RenderQueue::Painter {
public:
    /// `channel` is what they were drawn with.
    WirePainter(Color color, DebugChannel channel, const EffectTransforms& camera)
        : color_(color), channel_(channel), viewProjection_(camera.GetWorldViewProjection()) {}

    void Paint(const RenderQueue::Batch& batch, const PartRun& run) override;

private:
    Color color_;
    DebugChannel channel_;
    Matrix viewProjection_;
};

/// Its effect, or the material that it kept when it was given a custom one.
inline const EffectState& GetShownMaterial(const PartRun& run) {
    return run.KeptMaterial != nullptr && !run.Effect.IsMaterial() ? *run.KeptMaterial : run.Effect;
}

}  // namespace maquette::detail
