#include "maquette/model/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::BoneNode;
using detail::MeshNode;
using detail::ModelGraph;
using detail::PartNode;

void CheckRoom(const ModelGraph& graph, std::size_t size) {
    if (size < graph.Bones.size()) {
        throw ArgumentOutOfRangeException(
            fmt::format("The model has {} bones, but the span holds {} matrices.", graph.Bones.size(), size));
    }
}

/// The view-space Z of a mesh's centre, which is lower for what is farther.
float GetDepth(const MeshNode& mesh, const detail::EffectState& effect, const Matrix& worldView) {
    Vector3 center = mesh.Sphere.Center;
    if (mesh.LeadingJoint < effect.Palette.size()) center = effect.Palette[mesh.LeadingJoint].Transform(center);
    const float depth = Vector3::Transform(center, worldView).Z;
    return std::isnan(depth) ? 0 : depth;
}

}  // namespace

Model::Model(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options)
    : Handle(detail::BuildModel(device, data, options)) {}

ModelBoneCollection Model::GetBones() const {
    static constexpr auto Source = detail::MembersOf<ModelBone, &ModelGraph::Bones>("bone");
    return detail::Collect(*this, Source);
}

ModelBone Model::GetRoot() const { return detail::Related<ModelBone>(Access::Share(*this), GetState().Root); }

ModelMeshCollection Model::GetMeshes() const {
    static constexpr auto Source = detail::MembersOf<ModelMesh, &ModelGraph::Meshes>("mesh");
    return detail::Collect(*this, Source);
}

std::shared_ptr<const AnimationSet> Model::GetAnimations() const { return GetState().Blueprint->GetAnimations(); }

std::vector<CameraData> Model::GetCameras() const { return GetState().Cameras; }

Report Model::GetReport() const { return GetState().Report; }

void Model::CopyAbsoluteBoneTransformsTo(std::span<Matrix> destination) const {
    CheckRoom(GetState(), destination.size());
    for (const BoneNode& bone : GetState().Bones) {
        destination[bone.Index] =
            bone.Parent != nullptr ? bone.Transform * destination[bone.Parent->Index] : bone.Transform;
    }
}

void Model::CopyBoneTransformsTo(std::span<Matrix> destination) const {
    CheckRoom(GetState(), destination.size());
    for (const BoneNode& bone : GetState().Bones) destination[bone.Index] = bone.Transform;
}

void Model::CopyBoneTransformsFrom(std::span<const Matrix> source) {
    CheckRoom(GetState(), source.size());
    for (BoneNode& bone : GetState().Bones) bone.Transform = source[bone.Index];
}

void Model::Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const {
    ModelGraph& graph = GetState();
    graph.AbsoluteTransforms.resize(graph.Bones.size());
    CopyAbsoluteBoneTransformsTo(graph.AbsoluteTransforms);

    // Meshes may share an effect, so its transforms are set just before each part.
    const auto draw = [&](const PartNode& part) {
        const Matrix& bone = graph.AbsoluteTransforms[part.Mesh->ParentBone->Index];
        GetTransforms(Access::Get(part.Effect)) = {bone * world, view, projection};
        if (part.IsDrawn()) part.Mesh->Draw(part, AffineMatrix::FromMatrix(bone).Determinant() < 0);
    };
    graph.BlendedParts.clear();
    for (const MeshNode& mesh : graph.Meshes) {
        for (const PartNode* part : mesh.Parts) {
            if (!part->Effect) continue;
            const detail::EffectState& effect = Access::Get(part->Effect);
            if (effect.Blends()) {
                const Matrix worldView = graph.AbsoluteTransforms[mesh.ParentBone->Index] * world * view;
                graph.BlendedParts.push_back({GetDepth(mesh, effect, worldView), graph.BlendedParts.size(), part});
            } else {
                draw(*part);
            }
        }
    }
    std::sort(graph.BlendedParts.begin(), graph.BlendedParts.end(), [](const auto& left, const auto& right) {
        return std::tie(left.Depth, left.Order) < std::tie(right.Depth, right.Order);
    });
    for (const ModelGraph::BlendedPart& blended : graph.BlendedParts) draw(*blended.Part);
}

}  // namespace maquette
