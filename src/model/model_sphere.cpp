// The sphere around a whole model.

#include <algorithm>
#include <array>
#include <cmath>

#include "model/model_graph.hpp"

namespace maquette {
namespace {

/// The largest absolute row sum of the vectors' Gram matrix, which bounds its largest eigenvalue (Gershgorin).
float BoundGram(const std::array<Vector3, 3>& vectors) {
    float largest = 0;
    for (const Vector3& row : vectors) {
        float sum = 0;
        for (const Vector3& column : vectors) sum += std::abs(Vector3::Dot(row, column));
        largest = std::max(largest, sum);
    }
    return largest;
}

/// BoundingSphere::Transform scales by the longest row, which is too little under shear. This bounds the true stretch,
/// and is exact when the rows or the columns are at right angles.
BoundingSphere TransformAround(const BoundingSphere& sphere, const Matrix& m) {
    const float rows = BoundGram({{{m.M11, m.M12, m.M13}, {m.M21, m.M22, m.M23}, {m.M31, m.M32, m.M33}}});
    const float columns = BoundGram({{{m.M11, m.M21, m.M31}, {m.M12, m.M22, m.M32}, {m.M13, m.M23, m.M33}}});
    BoundingSphere result;
    result.Center = Vector3::Transform(sphere.Center, m);
    result.Radius = sphere.Radius * std::sqrt(std::min(rows, columns));
    return result;
}

}  // namespace

std::optional<BoundingSphere> Model::GetBoundingSphere() const {
    const detail::ModelGraph& graph = GetState();
    std::vector<Matrix> absolute(graph.Bones.size());
    graph.ComputeAbsoluteTransforms(absolute);

    std::optional<BoundingSphere> whole;
    for (const detail::MeshNode* mesh : graph.Meshes) {
        BoundingSphere local = mesh->Sphere;
        local.Radius += mesh->Extent->GetMorphTravel(mesh->RestMorphWeights, mesh->MorphWeights);
        const auto add = [&](const Matrix& transform) {
            const BoundingSphere placed = TransformAround(local, transform);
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
