// How a sorted RenderQueue is drawn.

#include <cstring>

#include "model/animated_material.hpp"
#include "scene/render_queue.hpp"

namespace maquette::detail {

class RenderQueue::QueuedInstances final : public RunInstances {
public:
    QueuedInstances(const RenderQueue& queue, std::span<const Key> keys, const Batch& batch,
                    const Prototype::DrawKind& kind)
        : queue_(queue), keys_(keys), batch_(batch), kind_(kind) {}

    std::size_t size() const override { return keys_.size(); }
    Matrix GetWorld(std::size_t instance) const override { return GetRecord(instance).World.ToMatrix(); }
    backend::PackedTint GetTint(std::size_t instance) const override { return GetRecord(instance).Tint; }

    PartPose GetPose(std::size_t instance) const override {
        const ObjectStore& objects = *queue_.objects_;
        const auto [slot, index] = objects.GetLeaf(queue_.GetItem(keys_[instance]).Source);
        const Blueprint& blueprint = objects.GetBlueprint(slot);
        const ModelPose& pose = objects.GetPose(slot);
        const Blueprint::Mesh& mesh = blueprint.GetMeshes()[index];
        return {kind_.Skinned ? blueprint.GetPalette(pose, mesh) : kind_.Effect->Palette, mesh.GetWeights(pose)};
    }

    backend::Deformation Upload(DeviceState& device) const override {
        constexpr std::size_t recordSize = sizeof(backend::InstanceRecord);
        backend::Deformation deform{.Instances = device.Backend->AllocateFrameData(size() * recordSize)};
        for (std::size_t instance = 0; instance < size(); ++instance) {
            std::memcpy(deform.Instances.Data + instance * recordSize, &GetRecord(instance), recordSize);
        }
        const PoseUploads::Page& page = queue_.poses_.GetPage(batch_.Page);
        if (kind_.Skinned) deform.Palettes = page.Palettes;
        if (kind_.Geometry.IsMorphed()) deform.MorphWeights = page.MorphWeights;
        return deform;
    }

private:
    const backend::InstanceRecord& GetRecord(std::size_t instance) const {
        return queue_.records_[queue_.GetItem(keys_[instance]).Record];
    }

    const RenderQueue& queue_;
    std::span<const Key> keys_;
    const Batch& batch_;
    const Prototype::DrawKind& kind_;
};

void RenderQueue::Draw(Stage stage, Painter& painter, SceneStatistics& statistics) const {
    for (const Run& run : runs_[static_cast<std::size_t>(stage)]) {
        DrawRun(GetKeys(stage).subspan(run.First, run.Count), painter);
    }
    statistics.DrawCalls += painter.GetDrawCount();
    statistics.Triangles += painter.GetTriangleCount();
}

void RenderQueue::DrawRun(std::span<const Key> keys, Painter& painter) const {
    const Batch& batch = batches_[GetItem(keys.front()).Batch];
    const Prototype::DrawKind& kind = objects_->GetAppearances().GetKind(batch.Kind);
    EffectState* effect = kind.Effect.get();
    EffectState* kept = kind.KeptMaterial.get();
    if (batch.MaterialPose != MaterialPoses::Rest) {
        (kept != nullptr ? kept : effect) = &kind.Animated->Show(materialPoses_[batch.MaterialPose].Values);
    }
    const PartGeometry& geometry =
        kind.Geometry.Levels ? kind.Geometry.Levels->Get()[batch.Level].Geometry : kind.Geometry;
    const QueuedInstances instances(*this, keys, batch, kind);
    painter.Paint(batch,
                  {geometry, *effect, effect->Techniques[effect->CurrentTechnique], kept, instances, batch.Mirrored});
}

}  // namespace maquette::detail
