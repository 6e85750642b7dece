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

/// Its bone's absolute transform, as Model::Draw has computed it.
const Matrix& GetPlacement(const ModelGraph& graph, const MeshNode& mesh) {
    const BoneNode* bone = mesh.GetPlacingBone();
    return bone != nullptr ? graph.AbsoluteTransforms[bone->Index] : Matrix::Identity;
}

/// The view-space Z of a mesh's centre, which is lower for what is farther.
float GetDepth(const MeshNode& mesh, const PartNode& part, const Matrix& worldView) {
    const AffineMatrix* joint = mesh.FindLeadingJoint(part);
    const Vector3 center = joint != nullptr ? joint->Transform(mesh.Sphere.Center) : mesh.Sphere.Center;
    const float depth = Vector3::Transform(center, worldView).Z;
    return std::isnan(depth) ? 0 : depth;
}

void CheckMatrices(const ModelGraph& graph) {
    for (const MeshNode* mesh : graph.Meshes) {
        for (const Effect& effect : mesh->Effects) {
            if (IEffectMatrices::Accepts(effect)) continue;
            throw InvalidOperationException(fmt::format(
                "An effect of mesh \"{}\" has no World, View and Projection, so Model::Draw cannot place it: "
                "set its parameters yourself and call ModelMesh::Draw.",
                mesh->Name));
        }
    }
}

}  // namespace

Model::Model(const GraphicsDevice& device, const ModelData& data, const LoadOptions& options)
    : Model(detail::BuildModel(device, data, options, nullptr)) {}

Model::Model(const GraphicsDevice& device, const std::vector<ModelBone>& bones, const std::vector<ModelMesh>& meshes,
             const std::vector<ModelBone>& meshParentBones, int rootBoneIndex)
    : Handle(detail::AssembleModel(device, bones, meshes, meshParentBones, rootBoneIndex)) {}

Model Model::Clone() const {
    auto clone = Access::Wrap<Model>(CloneModel(GetState()));
    const auto* skin = std::any_cast<ModelSkin>(&tag_);
    const bool isOwnSkin = skin != nullptr && GetSkins().Contains(*skin);
    clone.tag_ = isOwnSkin ? std::any(clone.GetSkins()[Access::Get(*skin).Index]) : tag_;
    return clone;
}

ModelBoneCollection Model::GetBones() const {
    static constexpr auto source = detail::MembersOf<ModelBone, &ModelGraph::Bones>("bone");
    return detail::Collect(*this, source);
}

ModelBone Model::GetRoot() const { return detail::Related<ModelBone>(Access::Share(*this), GetState().Root); }

ModelMeshCollection Model::GetMeshes() const {
    static constexpr auto source = detail::MembersOf<ModelMesh, &ModelGraph::Meshes>("mesh");
    return detail::Collect(*this, source);
}

ModelSkinCollection Model::GetSkins() const {
    static constexpr auto source = detail::MembersOf<ModelSkin, &ModelGraph::Skins>("skin");
    return detail::Collect(*this, source);
}

ModelCameraCollection Model::GetCameras() const {
    static constexpr auto source = detail::MembersOf<ModelCamera, &ModelGraph::Cameras>("camera");
    return detail::Collect(*this, source);
}

std::shared_ptr<const AnimationSet> Model::GetAnimations() const { return GetState().Animations; }

std::vector<LightData> Model::GetLights() const { return GetState().Lights; }

void Model::SetLights(std::span<const LightData> lights) {
    ModelGraph& graph = GetState();
    for (const LightData& light : lights) {
        const bool hasBone = light.Bone >= 0 && static_cast<std::size_t>(light.Bone) < graph.Bones.size();
        const char* fault = hasBone ? light.Light.FindFault() : "its bone does not exist";
        if (fault != nullptr)
            throw ArgumentException(fmt::format("Light \"{}\" cannot be used: {}.", light.Name, fault));
    }
    graph.Lights.assign(lights.begin(), lights.end());
    ++graph.Revision;
}

TagValue Model::GetTags() const { return GetState().Tags; }

Report Model::GetReport() const { return GetState().Report; }

void Model::CopyAbsoluteBoneTransformsTo(std::span<Matrix> destination) const {
    CheckRoom(GetState(), destination.size());
    GetState().ComputeAbsoluteTransforms(destination);
}

void Model::CopyBoneTransformsTo(std::span<Matrix> destination) const {
    CheckRoom(GetState(), destination.size());
    for (const BoneNode* bone : GetState().Bones) destination[bone->Index] = bone->Transform;
}

void Model::CopyBoneTransformsFrom(std::span<const Matrix> source) {
    CheckRoom(GetState(), source.size());
    for (BoneNode* bone : GetState().Bones) bone->Transform = source[bone->Index];
}

void Model::Draw(const Matrix& world, const Matrix& view, const Matrix& projection) const {
    ModelGraph& graph = GetState();
    CheckMatrices(graph);
    graph.AbsoluteTransforms.resize(graph.Bones.size());
    graph.ComputeAbsoluteTransforms(graph.AbsoluteTransforms);

    std::optional<detail::LightBlock> lights;
    if (!graph.Lights.empty()) lights.emplace();
    for (const LightData& carried : graph.Lights) {
        const auto bone = static_cast<std::size_t>(carried.Bone);
        if (graph.Bones[bone]->Shown) lights->Add(carried.Light.Transform(graph.AbsoluteTransforms[bone] * world));
    }

    const detail::DrawContext context{.Lights = lights ? &*lights : nullptr, .IsSorted = true};
    // Meshes may share an effect, so its transforms are set just before each part.
    const auto draw = [&](const PartNode& part) {
        const Matrix& placement = GetPlacement(graph, *part.Mesh);
        GetTransforms(Access::Get(part.Effect)) = {placement * world, view, projection};
        if (part.IsDrawn()) part.Mesh->Draw(part, AffineMatrix::FromMatrix(placement).Determinant() < 0, context);
    };
    graph.BlendedParts.clear();
    for (const MeshNode* mesh : graph.Meshes) {
        if (!mesh->IsShown()) continue;
        for (const PartNode* part : mesh->Parts) {
            if (!part->Effect) continue;
            if (Access::Get(part->Effect).Blends()) {
                const float depth = GetDepth(*mesh, *part, GetPlacement(graph, *mesh) * world * view);
                graph.BlendedParts.push_back({depth, graph.BlendedParts.size(), part});
            } else {
                draw(*part);
            }
        }
    }
    std::sort(graph.BlendedParts.begin(), graph.BlendedParts.end(), [](const auto& left, const auto& right) {
        return std::tie(left.Depth, left.Order) < std::tie(right.Depth, right.Order);
    });
    for (const ModelGraph::QueuedPart& blended : graph.BlendedParts) draw(*blended.Part);
}

}  // namespace maquette
