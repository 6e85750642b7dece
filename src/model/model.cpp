#include "maquette/model/model.hpp"

#include <fmt/core.h>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {
namespace {

using detail::Access;
using detail::BoneNode;
using detail::ModelGraph;

void CheckRoom(const ModelGraph& graph, std::size_t size) {
    if (size < graph.Bones.size()) {
        throw ArgumentOutOfRangeException(
            fmt::format("The model has {} bones, but the span holds {} matrices.", graph.Bones.size(), size));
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
    ++GetState().PoseRevision;
}

}  // namespace maquette
