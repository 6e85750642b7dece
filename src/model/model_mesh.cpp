#include "maquette/model/model_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"
#include "model/part_checks.hpp"

namespace maquette {

using detail::Access;
using detail::MeshNode;

namespace {

/// Its bone's absolute transform.
Matrix FindPlacement(const MeshNode& mesh) {
    const detail::BoneNode* bone = mesh.GetPlacingBone();
    if (bone == nullptr) return Matrix::Identity;
    return mesh.Graph != nullptr ? mesh.Graph->FindAbsoluteTransform(*bone) : bone->GetAbsoluteTransform();
}

/// The model's lights, for a mesh that is drawn by itself. Where the model stands follows from the effect's World,
/// which is the mesh's bone times that.
std::optional<detail::LightBlock> PlaceLights(const MeshNode& mesh, const Matrix& placement, const Effect& effect) {
    const detail::EffectTransforms* transforms = Access::Get(effect).FindTransforms();
    if (mesh.Graph == nullptr || mesh.Graph->Lights.empty() || transforms == nullptr) return std::nullopt;
    if (placement.Determinant() == 0) return std::nullopt;
    const Matrix world = Matrix::Invert(placement) * transforms->World;
    detail::LightBlock lights;
    for (const LightData& carried : mesh.Graph->Lights) {
        const detail::BoneNode& bone = *mesh.Graph->Bones[static_cast<std::size_t>(carried.Bone)];
        if (bone.Shown) lights.Add(carried.Light.Transform(mesh.Graph->FindAbsoluteTransform(bone) * world));
        if (lights.Count == detail::LightBlock::MaxLights) break;
    }
    return lights;
}

}  // namespace

const detail::BoneNode* MeshNode::GetPlacingBone() const {
    return ParentBone == nullptr && Graph != nullptr && !Graph->Bones.empty() ? Graph->Bones.front() : ParentBone;
}

bool MeshNode::HasPlainParts() const {
    return std::ranges::any_of(Parts,
                               [](const PartNode* part) { return !part->Kind && part->Geometry.PrimitiveCount > 0; });
}

BoundingSphere MeshNode::GetSphere() const {
    BoundingBox box = detail::EmptyBox;
    for (const PartNode* part : Parts) {
        if (!part->Kind) continue;
        part->Kind->Refresh(part->GetLevelSite());
        box = detail::Merge(box, part->Kind->GetBounds());
    }
    if (detail::IsEmpty(box)) return Sphere;
    BoundingSphere sphere = BoundingSphere::CreateFromBoundingBox(box);
    if (Instances) sphere = Instances->Enclose(sphere);
    return HasPlainParts() ? BoundingSphere::CreateMerged(Sphere, sphere) : sphere;
}

std::span<const AffineMatrix> MeshNode::GetPalette(const PartNode& part) const {
    const std::vector<AffineMatrix>& own = Access::Get(part.Effect).Palette;
    if (!own.empty() || Skin < 0 || !part.Geometry.HasWeights()) return own;
    return Graph->Skins[static_cast<std::size_t>(Skin)]->Palette;
}

const AffineMatrix* MeshNode::FindLeadingJoint(const PartNode& part) const {
    const std::span<const AffineMatrix> palette = GetPalette(part);
    return Extent->GetLeadingJoint() < palette.size() ? &palette[Extent->GetLeadingJoint()] : nullptr;
}

void MeshNode::RefreshEffects() {
    std::vector<Effect> effects;
    std::unordered_set<const EffectState*> met;
    for (const PartNode* part : Parts) {
        if (part->Effect && met.insert(&Access::Get(part->Effect)).second) effects.push_back(part->Effect);
    }
    if (effects != Effects) ++EffectsVersion;
    Effects = std::move(effects);
}

ModelMesh::ModelMesh(std::string name, const std::vector<ModelMeshPart>& parts)
    : Handle(detail::NodeStore::Create<MeshNode>()) {
    MeshNode& mesh = GetState();
    mesh.Name = std::move(name);
    mesh.Extent = std::make_shared<const detail::MeshExtent>();
    std::unordered_set<const detail::PartNode*> met;
    for (const ModelMeshPart& handle : parts) {
        if (!handle) throw ArgumentNullException(fmt::format("A part of mesh \"{}\" is null.", mesh.Name));
        const detail::PartNode& part = Access::Get(handle);
        if (part.Mesh != nullptr || !met.insert(&part).second) {
            throw ArgumentException(fmt::format("A part of mesh \"{}\" is already in a mesh.", mesh.Name));
        }
        CheckPart(part.ReadGeometry(), part.Effect, {&mesh});
    }
    for (const ModelMeshPart& handle : parts) {
        detail::PartNode& part = Access::Get(handle);
        detail::NodeStore::Join(mesh, part);
        mesh.Parts.push_back(&part);
        part.Mesh = &mesh;
    }
    mesh.RefreshEffects();
}

std::string ModelMesh::GetName() const { return GetState().Name; }

void ModelMesh::SetName(std::string name) {
    MeshNode& mesh = GetState();
    mesh.Name = std::move(name);
    if (mesh.Graph != nullptr) ++mesh.Graph->Revision;
}

ModelBone ModelMesh::GetParentBone() const {
    return detail::Related<ModelBone>(Access::Share(*this), GetState().ParentBone);
}

void ModelMesh::SetParentBone(const ModelBone& bone) {
    MeshNode& mesh = GetState();
    detail::BoneNode* parent = Access::Share(bone).get();
    if (parent != nullptr) {
        if (parent->Graph != mesh.Graph) {
            throw ArgumentException(
                fmt::format("Bone \"{}\" and mesh \"{}\" are not in the same model.", parent->Name, mesh.Name));
        }
        detail::NodeStore::Join(mesh, *parent);
    }
    mesh.ParentBone = parent;
    if (mesh.Graph != nullptr) ++mesh.Graph->Revision;
}

BoundingSphere ModelMesh::GetBoundingSphere() const { return GetState().GetSphere(); }

void ModelMesh::SetBoundingSphere(const BoundingSphere& sphere) {
    MeshNode& mesh = GetState();
    if (!std::isfinite(sphere.Center.X + sphere.Center.Y + sphere.Center.Z + sphere.Radius) || sphere.Radius < 0) {
        throw ArgumentException(fmt::format("Mesh \"{}\" cannot have the sphere {}.", mesh.Name, sphere.ToString()));
    }
    const std::size_t jointCount =
        mesh.Skin >= 0 ? mesh.Graph->Skins[static_cast<std::size_t>(mesh.Skin)]->Joints.size() : 0;
    const BoundingSphere one = mesh.Instances ? mesh.Instances->GetOneWithin(sphere) : sphere;
    auto extent = std::make_shared<detail::MeshExtent>(*mesh.Extent);
    extent->FitAround(one, mesh.RestMorphWeights, jointCount);
    mesh.Extent = std::move(extent);
    mesh.Sphere = sphere;
    if (mesh.Graph != nullptr) ++mesh.Graph->Revision;
}

ModelMeshPartCollection ModelMesh::GetMeshParts() const {
    static constexpr auto source = detail::MembersOf<ModelMeshPart, &MeshNode::Parts>("mesh part");
    return detail::Collect(*this, source);
}

ModelEffectCollection ModelMesh::GetEffects() const {
    static constexpr detail::CollectionSource<Effect> source{
        "effect", [](const void* mesh) { return static_cast<const MeshNode*>(mesh)->Effects.size(); },
        [](const std::shared_ptr<void>& mesh, std::size_t index) {
            return static_cast<const MeshNode*>(mesh.get())->Effects[index];
        },
        [](const void* mesh) { return static_cast<const MeshNode*>(mesh)->EffectsVersion; }};
    return detail::Collect(*this, source);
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

std::vector<std::string> ModelMesh::GetMorphTargetNames() const { return GetState().MorphTargetNames; }

std::vector<Matrix> ModelMesh::GetInstanceTransforms() const {
    if (!GetState().Instances) return {};
    const std::span<const AffineMatrix> instances = GetState().Instances->GetTransforms();
    std::vector<Matrix> transforms(instances.size());
    std::ranges::transform(instances, transforms.begin(), &AffineMatrix::ToMatrix);
    return transforms;
}

TagValue ModelMesh::GetTags() const { return GetState().Tags; }

const std::any& ModelMesh::GetTag() const { return GetState().Tag; }

void ModelMesh::SetTag(std::any tag) { GetState().Tag = std::move(tag); }

void ModelMesh::Draw() const {
    const MeshNode& mesh = GetState();
    if (!mesh.IsShown()) return;
    const Matrix placement = FindPlacement(mesh);
    const bool mirrored = AffineMatrix::FromMatrix(placement).Determinant() < 0;
    for (const detail::PartNode* part : mesh.Parts) {
        if (!part->IsDrawn()) continue;
        const std::optional<detail::LightBlock> lights = PlaceLights(mesh, placement, part->Effect);
        mesh.Draw(*part, {.BoneMirrors = mirrored}, {.Lights = lights ? &*lights : nullptr});
    }
}

}  // namespace maquette
