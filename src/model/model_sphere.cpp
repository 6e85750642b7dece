// The sphere around a whole model.

#include "model/model_graph.hpp"

namespace maquette {

std::optional<BoundingSphere> Model::GetBoundingSphere() const {
    const detail::ModelGraph& graph = GetState();
    std::vector<Matrix> absolute(graph.Bones.size());
    graph.ComputeAbsoluteTransforms(absolute);

    std::optional<BoundingSphere> whole;
    for (const detail::MeshNode* mesh : graph.Meshes) {
        BoundingSphere local = mesh->GetSphere();
        const float stretch = mesh->Instances ? mesh->Instances->GetStretch() : 1;
        local.Radius += mesh->Extent->GetMorphTravel(mesh->RestMorphWeights, mesh->MorphWeights) * stretch;
        const auto add = [&](const Matrix& transform) {
            const BoundingSphere placed = detail::TransformAround(local, transform);
            whole = whole ? BoundingSphere::CreateMerged(*whole, placed) : placed;
        };
        const detail::BoneNode* bone = mesh->GetPlacingBone();
        const Matrix& placement = bone != nullptr ? absolute[bone->Index] : Matrix::Identity;
        if (mesh->Effects.empty()) add(placement);
        // A skinned vertex is a weighted mean of where its joints would each put it, so it is inside any sphere that
        // holds the mesh's sphere under every joint.
        for (const detail::PartNode* part : mesh->Parts) {
            if (!part->Effect) continue;
            const std::span<const AffineMatrix> palette = mesh->GetPalette(*part);
            // A joint beyond the palette is the identity.
            const bool covered =
                mesh->Skin >= 0 && palette.size() >= graph.Skins[static_cast<std::size_t>(mesh->Skin)]->Joints.size();
            if (!covered) add(placement);
            for (const AffineMatrix& joint : palette) add(joint.ToMatrix() * placement);
        }
    }
    return whole;
}

}  // namespace maquette
