#include "loaded_model.hpp"

#include <algorithm>
#include <cmath>

#include "command/model_flags.hpp"
#include "command/posed_model.hpp"
#include "maquette/animation/posed_geometry.hpp"
#include "maquette/content/content_manager.hpp"
#include "maquette/model/mesh_model.hpp"

namespace maquette::viewer {

LoadedModel::LoadedModel(const GraphicsDevice& device, const std::shared_ptr<WatchedSource>& source,
                         const std::string& name, const LoadOptions& options) {
    source->SetProgress(options.LevelsOfDetail > 0 ? "Reading and simplifying" : "Reading", 0.1F);
    Data = LoadModelData(*source, name, options);

    source->SetProgress("Decoding images", 0.45F);
    // Only a content manager looks for effects, and it reads the file for itself.
    Model = command::NamesEffects(Data) ? ContentManager(device, source, options).Load<maquette::Model>(name)
                                        : maquette::Model(device, Data, options);
    Report = Model.GetReport();
    Data.Images.clear();

    source->SetProgress("Measuring", 0.9F);
    RestBounds = Measure(std::nullopt, 0);
    if (!((RestBounds.Max - RestBounds.Min).Length() + RestBounds.Min.Length() < 1e15F)) {
        throw Exception(Data.File + ": it is too large or too far away to frame");
    }
    for (const ModelMesh& mesh : Model.GetMeshes()) {
        for (const ModelMeshPart& part : mesh.GetMeshParts()) {
            if (const std::shared_ptr<MeshModel> geometry = part.GetMeshModel()) {
                LevelCount = std::max(LevelCount, static_cast<int>(geometry->GetLevels().size()));
            }
            const std::optional<FxEffect> effect = part.GetEffect().As<FxEffect>();
            if (!effect || Effects.contains(effect->GetFileName())) continue;
            Effects[effect->GetFileName()] = DescribeEffect(*source, effect->GetFileName(), {.Limits = options.Limits});
        }
    }
}

BoundingBox LoadedModel::Measure(std::optional<int> clip, float time) const {
    const std::shared_ptr<const AnimationSet> animations = Model.GetAnimations();
    const command::PosedModel pose(Data, *animations, clip, time);
    ModelData shown = Data;
    for (MeshData& mesh : shown.Meshes) {
        if (!pose.Shows(mesh)) mesh.PartCount = 0;
    }
    std::optional<BoundingBox> bounds = MeasureGeometry(shown, *animations, pose.Bones, pose.MorphWeights).Bounds;
    if (bounds) return *bounds;
    for (const AffineMatrix& bone : pose.Bones) {
        const Vector3 place = bone.ToMatrix().GetTranslation();
        bounds = BoundingBox::CreateMerged(bounds.value_or(BoundingBox(place, place)), {place, place});
    }
    return bounds.value_or(BoundingBox());
}

}  // namespace maquette::viewer
