// How a filled RenderQueue is drawn.

#include <cstring>

#include "model/animated_material.hpp"
#include "scene/render_queue.hpp"

namespace maquette::detail {

class RenderQueue::QueuedInstances final : public RunInstances {
public:
    QueuedInstances(const RenderQueue& queue, std::span<const Key> keys)
        : queue_(queue), keys_(keys), batch_(queue.items_[keys.front().lo].Batch) {}

    std::size_t size() const override { return keys_.size(); }
    Matrix GetWorld(std::size_t instance) const override { return GetRecord(instance).World.ToMatrix(); }

    PartPose GetPose(std::size_t instance) const override {
        const auto [slot, index] = queue_.recordSources_[queue_.items_[keys_[instance].lo].Record];
        const Blueprint& blueprint = *queue_.objects_->GetPrototype(slot).Blueprint;
        const ModelPose& pose = queue_.objects_->GetPose(slot);
        const Blueprint::Mesh& mesh = blueprint.GetMeshes()[index];
        const Prototype::DrawKind& kind = *batch_.Kind;
        return {kind.Skinned ? blueprint.GetPalette(pose, mesh) : kind.Effect->Palette, mesh.GetWeights(pose)};
    }

    backend::Deformation Upload(DeviceState& device) const override {
        constexpr std::size_t recordSize = sizeof(backend::InstanceRecord);
        backend::Deformation deform{.Instances = device.Backend->AllocateFrameData(size() * recordSize)};
        for (std::size_t instance = 0; instance < size(); ++instance) {
            std::memcpy(deform.Instances.Data + instance * recordSize, &GetRecord(instance), recordSize);
        }
        const PoseUploads::Page& page = queue_.poses_.GetPage(batch_.Page);
        if (batch_.Kind->Skinned) deform.Palettes = page.Palettes;
        if (batch_.Kind->Geometry.IsMorphed()) deform.MorphWeights = page.MorphWeights;
        return deform;
    }

private:
    const backend::InstanceRecord& GetRecord(std::size_t instance) const {
        return queue_.records_[queue_.items_[keys_[instance].lo].Record];
    }

    const RenderQueue& queue_;
    std::span<const Key> keys_;
    const Batch& batch_;
};

void RenderQueue::Draw(Stage stage, Painter& painter, SceneStatistics& statistics) const {
    const std::span<const Key> keys = GetKeys(stage);
    for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
        const Batch& batch = items_[keys[first].lo].Batch;
        while (last < keys.size() && last - first < maxInstances_ && items_[keys[last].lo].Batch == batch) ++last;
        DrawRun(keys.subspan(first, last - first), painter);
    }
    statistics.DrawCalls += painter.GetDrawCount();
    statistics.Triangles += painter.GetTriangleCount();
}

void RenderQueue::DrawRun(std::span<const Key> keys, Painter& painter) const {
    const Batch& batch = items_[keys.front().lo].Batch;
    const Prototype::DrawKind& kind = *batch.Kind;
    EffectState* effect = kind.Effect.get();
    EffectState* kept = kind.KeptMaterial.get();
    if (batch.MaterialPose != MaterialPoses::Rest) {
        (kept != nullptr ? kept : effect) = &kind.Animated->Show(materialPoses_[batch.MaterialPose].Values);
    }
    const QueuedInstances instances(*this, keys);
    painter.Paint(
        batch, {kind.Geometry, *effect, effect->Techniques[effect->CurrentTechnique], kept, instances, batch.Mirrored});
}

}  // namespace maquette::detail
