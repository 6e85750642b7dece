#include "maquette/model/model_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {

using detail::Access;
using detail::MeshNode;

void MeshNode::RefreshEffects() {
    Effects.clear();
    std::unordered_set<const EffectState*> met;
    for (const PartNode* part : Parts) {
        if (part->Effect && met.insert(&Access::Get(part->Effect)).second) Effects.push_back(part->Effect);
    }
}

void MeshNode::Draw(const PartNode& part, bool mirrored) const {
    const EffectState& effect = Access::Get(part.Effect);
    DeviceState& device = effect.GetDevice();
    if (LeadingJoint < effect.Palette.size() && effect.Palette[LeadingJoint].Determinant() < 0) mirrored = !mirrored;
    backend::Deformation deform;
    if (part.Geometry.Morphs) deform.MorphWeights = device.Upload(BytesOf(MorphWeights));
    for (const PassState& pass : effect.GetCurrentPasses()) {
        effect.Apply(pass);
        part.Geometry.Draw(device, deform, 1, mirrored);
    }
}

std::string ModelMesh::GetName() const { return GetState().Name; }

ModelBone ModelMesh::GetParentBone() const {
    return detail::Related<ModelBone>(Access::Share(*this), GetState().ParentBone);
}

BoundingSphere ModelMesh::GetBoundingSphere() const { return GetState().Sphere; }

ModelMeshPartCollection ModelMesh::GetMeshParts() const {
    static constexpr auto Source = detail::MembersOf<ModelMeshPart, &MeshNode::Parts>("mesh part");
    return detail::Collect(*this, Source);
}

ModelEffectCollection ModelMesh::GetEffects() const {
    static constexpr ModelEffectCollection::Source Source{
        "effect", [](const void* mesh) { return static_cast<const MeshNode*>(mesh)->Effects.size(); },
        [](const std::shared_ptr<void>& mesh, std::size_t index) {
            return static_cast<const MeshNode*>(mesh.get())->Effects[index];
        }};
    return detail::Collect(*this, Source);
}

std::vector<float> ModelMesh::GetMorphWeights() const { return GetState().MorphWeights; }

void ModelMesh::SetMorphWeights(std::span<const float> weights) {
    MeshNode& mesh = GetState();
    const auto isFinite = [](float weight) { return std::isfinite(weight); };
    if (weights.size() != mesh.MorphWeights.size() || !std::all_of(weights.begin(), weights.end(), isFinite)) {
        throw ArgumentException(
            fmt::format("Mesh \"{}\" takes {} finite morph weights.", mesh.Name, mesh.MorphWeights.size()));
    }
    std::copy(weights.begin(), weights.end(), mesh.MorphWeights.begin());
}

void ModelMesh::Draw() const {
    const MeshNode& mesh = GetState();
    bool mirrored = false;
    for (const detail::BoneNode* bone = mesh.ParentBone; bone != nullptr; bone = bone->Parent) {
        if (AffineMatrix::FromMatrix(bone->Transform).Determinant() < 0) mirrored = !mirrored;
    }
    for (const detail::PartNode* part : mesh.Parts) {
        if (part->IsDrawn()) mesh.Draw(*part, mirrored);
    }
}

}  // namespace maquette
