#include "model/part_painter.hpp"

#include "model/custom_pass.hpp"
#include "model/loan.hpp"

namespace maquette::detail {
namespace {

void ApplyPlaced(EffectState& effect, const PassState& pass, const DrawContext& context) {
    EffectTransforms* own = effect.FindTransforms();
    if (own == nullptr) return effect.Apply(pass, context);
    EffectTransforms placed{context.World != nullptr ? *context.World : own->World,
                            context.View != nullptr ? *context.View : own->View,
                            context.Projection != nullptr ? *context.Projection : own->Projection};
    const Loan loan(placed, *own);
    effect.Apply(pass, context);
}

}  // namespace

bool IsBuiltIn(const EffectState& effect, const TechniqueState& technique) {
    if (technique.Passes.empty()) return false;
    const PassNeeds needs = effect.GetNeeds(technique.Passes.front(), nullptr);
    return needs.Draws && needs.Instances == InstanceSource::Records;
}

void PartPainter::Draw(const PartRun& run, const DrawContext& context) {
    if (IsBuiltIn(run.Effect, run.Technique)) {
        DrawBuiltIn(run, context);
    } else {
        DrawCustom(run, context);
    }
}

void PartPainter::DrawApplied(const PartRun& run) {
    DeviceState& device = run.Effect.GetDevice();
    run.Geometry.Draw(device, run.Instances.Upload(device), static_cast<std::uint32_t>(run.Instances.size()),
                      run.Mirrored);
    Count(run, 1, run.Instances.size());
}

void PartPainter::DrawBuiltIn(const PartRun& run, const DrawContext& context) {
    DeviceState& device = run.Effect.GetDevice();
    const backend::Deformation deform = run.Instances.Upload(device);
    for (const PassState& pass : run.Technique.Passes) {
        if (applied_ != &pass) ApplyPlaced(run.Effect, pass, context);
        // A part's own samplers change the applied pass.
        applied_ = run.Geometry.Samplers.empty() ? &pass : nullptr;
        run.Geometry.Draw(device, deform, static_cast<std::uint32_t>(run.Instances.size()), run.Mirrored);
        Count(run, 1, run.Instances.size());
    }
}

void PartPainter::DrawCustom(const PartRun& run, DrawContext context) {
    applied_ = nullptr;
    PartMaterial material;
    if (run.KeptMaterial != nullptr) {
        material = run.KeptMaterial->GetPartMaterial();
        context.Material = &material;
    }
    context.VertexCount = run.Geometry.NumVertices;
    const PosedRange range = GetPosedRange(run, context.Parameters);

    // What blends must have all its passes before a nearer instance has any.
    const std::size_t count = run.Instances.size();
    const std::size_t step = run.Technique.Passes.size() > 1 && run.Effect.BlendsIn(run.Technique) ? 1 : count;
    for (std::size_t first = 0; first < count; first += step) {
        for (const PassState& pass : run.Technique.Passes) {
            const PassNeeds needs = run.Effect.GetNeeds(pass, context.Parameters);
            if (needs.Draws) Count(run, CustomPass(run, pass, needs, range).Draw(context, first, step), step);
        }
    }
}

void PartPainter::Count(const PartRun& run, std::size_t draws, std::size_t instances) {
    drawCount_ += draws;
    if (IsTriangles(run.Geometry.PrimitiveType)) {
        triangleCount_ += instances * static_cast<std::uint64_t>(run.Geometry.PrimitiveCount);
    }
}

}  // namespace maquette::detail
