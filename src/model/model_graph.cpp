#include "model/model_graph.hpp"

#include <algorithm>
#include <unordered_map>

namespace maquette::detail {
namespace {

/// Its parent's must be there already.
void ComposeBone(const BoneNode& bone, std::span<Matrix> absolute) {
    absolute[bone.Index] = bone.Parent != nullptr ? bone.Transform * absolute[bone.Parent->Index] : bone.Transform;
}

}  // namespace

Matrix BoneNode::GetAbsoluteTransform() const {
    Matrix absolute = Transform;
    for (const BoneNode* bone = Parent; bone != nullptr; bone = bone->Parent) absolute *= bone->Transform;
    return absolute;
}

bool BoneNode::IsShown() const {
    if (Graph != nullptr) return Shown;
    const BoneNode* bone = this;
    while (bone != nullptr && bone->Visible) bone = bone->Parent;
    return bone == nullptr;
}

TagValue PartNode::GetTags() const {
    if (Material < 0 || Mesh->Graph->MaterialTags.empty()) return Tags;
    const TagValue& beneath = Mesh->Graph->MaterialTags[static_cast<std::size_t>(Material)];
    if (Tags.IsNull()) return beneath;
    if (Tags.GetKind() != TagKind::Dictionary || beneath.GetKind() != TagKind::Dictionary) return Tags;
    std::vector<maquette::Tag> both(beneath.GetTags().begin(), beneath.GetTags().end());
    both.insert(both.end(), Tags.GetTags().begin(), Tags.GetTags().end());
    return TagValue::FromTags(std::move(both));
}

const PartGeometry& PartNode::ReadGeometry() const {
    if (!Kind) return Geometry;
    Kind->Refresh(GetLevelSite());
    return Kind->Get().front().Geometry;
}

PartLevels::Site PartNode::GetLevelSite() const {
    if (Mesh == nullptr) return {};
    return {Mesh->Name, Mesh->Graph != nullptr ? Access::Get(Mesh->Graph->Device).Backend.get() : nullptr};
}

void PartNode::ReplaceEffect(const maquette::Effect& effect) {
    if (effect && Access::Get(effect).IsMaterial()) {
        KeptMaterial = {};
    } else if (Effect && Access::Get(Effect).IsMaterial()) {
        KeptMaterial = Effect;
    }
    Effect = effect;
}

std::any ToAny(const TagValue& tags) {
    if (tags.IsNull()) return {};
    return tags.GetKind() == TagKind::Object ? tags.GetObject() : std::any(tags);
}

void ModelGraph::OrderBones() {
    ParentsFirst.clear();
    // The model's own order is kept as far as it can be: each bone goes in after the ancestors that are not yet in.
    std::vector<bool> placed(Bones.size());
    for (BoneNode* bone : Bones) {
        const auto first = static_cast<std::ptrdiff_t>(ParentsFirst.size());
        for (; bone != nullptr && !placed[bone->Index]; bone = bone->Parent) {
            placed[bone->Index] = true;
            ParentsFirst.push_back(bone);
        }
        std::reverse(ParentsFirst.begin() + first, ParentsFirst.end());
    }
    RefreshShown();
    ++PoseRevision;
}

void ModelGraph::RefreshShown() {
    for (BoneNode* bone : ParentsFirst) bone->Shown = bone->Visible && (bone->Parent == nullptr || bone->Parent->Shown);
}

void ModelGraph::ComputeAbsoluteTransforms(std::span<Matrix> destination) const {
    for (const BoneNode* bone : ParentsFirst) ComposeBone(*bone, destination);
}

const Matrix& ModelGraph::FindAbsoluteTransform(const BoneNode& bone) {
    AbsoluteTransforms.resize(Bones.size());
    AbsoluteRevisions.resize(Bones.size());
    Lineage.clear();
    for (const BoneNode* next = &bone; next != nullptr && AbsoluteRevisions[next->Index] != PoseRevision;
         next = next->Parent) {
        Lineage.push_back(next);
    }
    for (; !Lineage.empty(); Lineage.pop_back()) {
        ComposeBone(*Lineage.back(), AbsoluteTransforms);
        AbsoluteRevisions[Lineage.back()->Index] = PoseRevision;
    }
    return AbsoluteTransforms[bone.Index];
}

void ModelGraph::AddSkins() {
    for (const Skin& skin : Animations->GetSkins()) {
        auto& node = Store->Add<SkinNode>();
        node.Index = Skins.size();
        node.Graph = this;
        for (const int joint : skin.GetJoints()) node.Joints.push_back(Bones[static_cast<std::size_t>(joint)]);
        Skins.push_back(&node);
    }
    for (MeshNode* mesh : Meshes) {
        if (mesh->Skin >= 0) Skins[static_cast<std::size_t>(mesh->Skin)]->Meshes.push_back(mesh);
    }
}

void ModelGraph::AddCamera(const CameraData& data) {
    auto& camera = Store->Add<CameraNode>();
    camera.Data = data;
    camera.Bone = Bones[static_cast<std::size_t>(data.Bone)];
    Cameras.push_back(&camera);
}

std::shared_ptr<ModelGraph> CloneModel(const ModelGraph& original) {
    auto graph = NodeStore::Create<ModelGraph>(original.Device);
    NodeStore& store = *graph->Store;
    graph->Animations = original.Animations;
    graph->Report = original.Report;
    graph->Lights = original.Lights;
    graph->Tags = original.Tags;
    graph->MaterialTags = original.MaterialTags;
    graph->Variants = original.Variants;
    graph->Variant = original.Variant;
    graph->PartChoices = original.PartChoices;

    for (const BoneNode* bone : original.Bones) graph->Bones.push_back(&store.Add<BoneNode>(*bone));
    const auto getTwin = [&graph](const BoneNode* bone) {
        return bone != nullptr ? graph->Bones[bone->Index] : nullptr;
    };
    for (BoneNode* bone : graph->Bones) {
        bone->Graph = graph.get();
        bone->Parent = getTwin(bone->Parent);
        for (BoneNode*& child : bone->Children) child = getTwin(child);
    }
    graph->Root = getTwin(original.Root);
    graph->OrderBones();

    std::unordered_map<const EffectState*, Effect> effects;
    const auto replaceByTwin = [&effects](Effect& effect) {
        if (!effect) return;
        Effect& twin = effects[&Access::Get(effect)];
        if (!twin) twin = effect.Clone();
        effect = twin;
    };
    for (std::vector<PartChoice>& choices : graph->PartChoices) {
        for (PartChoice& choice : choices) {
            replaceByTwin(choice.Effect);
            replaceByTwin(choice.KeptMaterial);
        }
    }
    for (const MeshNode* source : original.Meshes) {
        auto& mesh = store.Add<MeshNode>(*source);
        mesh.Graph = graph.get();
        mesh.ParentBone = getTwin(mesh.ParentBone);
        mesh.VisibilityBone = getTwin(mesh.VisibilityBone);
        for (PartNode*& part : mesh.Parts) {
            part = &store.Add<PartNode>(*part);
            part->Mesh = &mesh;
            replaceByTwin(part->Effect);
            replaceByTwin(part->KeptMaterial);
        }
        mesh.RefreshEffects();
        graph->Meshes.push_back(&mesh);
    }
    graph->AddSkins();
    for (SkinNode* skin : graph->Skins) skin->Palette = original.Skins[skin->Index]->Palette;
    for (const CameraNode* camera : original.Cameras) graph->AddCamera(camera->Data);
    return graph;
}

}  // namespace maquette::detail
