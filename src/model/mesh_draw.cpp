// The direct draw of one part.

#include <cstring>
#include <optional>

#include "graphics/instance_record.hpp"
#include "model/loan.hpp"
#include "model/model_graph.hpp"
#include "model/part_painter.hpp"

namespace maquette::detail {
namespace {

/// A part in one pose at several places.
class DirectInstances final : public RunInstances {
public:
    /// Without `takesRecords` there is one, and a built-in effect's World places it.
    DirectInstances(std::span<const Matrix> worlds, const PartPose& pose, bool takesRecords)
        : worlds_(worlds), pose_(pose), takesRecords_(takesRecords) {}

    std::size_t size() const override { return worlds_.size(); }
    Matrix GetWorld(std::size_t instance) const override { return worlds_[instance]; }
    PartPose GetPose(std::size_t /*instance*/) const override { return pose_; }

    // The palette comes with the effect.
    backend::Deformation Upload(DeviceState& device) const override {
        backend::Deformation deform;
        if (!pose_.MorphWeights.empty()) deform.MorphWeights = device.Upload(std::as_bytes(pose_.MorphWeights));
        if (!takesRecords_) return deform;
        deform.Instances = device.Backend->AllocateFrameData(worlds_.size() * sizeof(backend::InstanceRecord));
        std::byte* next = deform.Instances.Data;
        for (const Matrix& world : worlds_) {
            const backend::InstanceRecord record{AffineMatrix::FromMatrix(world)};
            std::memcpy(next, &record, sizeof record);
            next += sizeof record;
        }
        return deform;
    }

private:
    std::span<const Matrix> worlds_;
    PartPose pose_;
    bool takesRecords_;
};

bool Mirrors(const Matrix& transform) { return AffineMatrix::FromMatrix(transform).Determinant() < 0; }

}  // namespace

Vector3 MeshNode::GetSortingPoint(const PartNode& part) const {
    const AffineMatrix* joint = FindLeadingJoint(part);
    const Vector3 center = part.Kind ? GetSphere().Center : Sphere.Center;
    return joint != nullptr ? joint->Transform(center) : center;
}

void MeshNode::Draw(const PartNode& part, const DirectDraw& draw, DrawContext context) const {
    const PartGeometry& geometry = part.ReadGeometry();
    if (geometry.PrimitiveCount == 0) return;
    EffectState& effect = Access::Get(part.Effect);
    const TechniqueState& technique =
        draw.Technique != nullptr ? *draw.Technique : effect.Techniques[effect.CurrentTechnique];
    const bool builtIn = IsBuiltIn(effect, technique);
    const PartPose pose{GetPalette(part), geometry.IsMorphed() ? MorphWeights : std::span<const float>()};
    const AffineMatrix* joint = FindLeadingJoint(part);
    const bool jointMirrors = joint != nullptr && joint->Determinant() < 0;
    std::optional<Loan<std::vector<AffineMatrix>>> palette;
    if (builtIn && joint != nullptr && effect.Palette.empty()) {
        palette.emplace(Graph->Skins[static_cast<std::size_t>(Skin)]->Palette, effect.Palette);
    }

    const EffectTransforms* own = effect.FindTransforms();
    const Matrix world = !draw.Worlds.empty() ? draw.Worlds.front() : own != nullptr ? own->World : Matrix::Identity;
    std::span<const Matrix> worlds = draw.Worlds.empty() ? std::span(&world, 1) : draw.Worlds;
    const bool takesRecords = Instances || worlds.size() > 1;
    PartPainter painter;
    const auto drawRun = [&](std::span<const Matrix> places, bool mirrored) {
        const DirectInstances instances(places, pose, takesRecords);
        painter.Draw({geometry, effect, technique, Access::Share(part.KeptMaterial).get(), instances,
                      mirrored != jointMirrors, !builtIn && draw.BoneMirrors && *draw.BoneMirrors != Mirrors(world)},
                     context);
    };
    if (!takesRecords) {
        if (!draw.Worlds.empty()) context.World = &world;
        return drawRun(worlds, draw.BoneMirrors ? *draw.BoneMirrors : Mirrors(world));
    }

    std::optional<InstanceDraws::Viewer> viewer;
    const Matrix* view = context.View != nullptr ? context.View : own != nullptr ? &own->View : nullptr;
    if (view != nullptr && effect.BlendsIn(technique)) {
        viewer = {*view, Instances ? Instances->GetCenter() : GetSortingPoint(part)};
    }
    // Records are in the world already. Only a World that projects, as one for a flat shadow does, has to stay apart.
    context.World = &Matrix::Identity;
    if (builtIn && !IsAffine(world)) {
        context.World = &world;
        worlds = {&Matrix::Identity, 1};
        if (viewer) viewer->View = world * viewer->View;
    }
    for (const InstanceDraws::Run& run :
         Graph->InstanceDraws.Arrange(Instances.get(), worlds, !draw.BoneMirrors, viewer ? &*viewer : nullptr)) {
        drawRun(run.Worlds, run.Mirrored != draw.BoneMirrors.value_or(false));
    }
}

}  // namespace maquette::detail
