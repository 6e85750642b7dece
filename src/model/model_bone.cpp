#include "maquette/model/model_bone.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "core/member_collection.hpp"
#include "model/model_graph.hpp"

namespace maquette {
namespace {

using detail::BoneNode;

bool IsInSubtree(const BoneNode& bone, const BoneNode& top) {
    // The first test spares a chain that is built from its top a walk for every link.
    if (top.Children.empty()) return &bone == &top;
    for (const BoneNode* ancestor = &bone; ancestor != nullptr; ancestor = ancestor->Parent) {
        if (ancestor == &top) return true;
    }
    return false;
}

/// Visits only the bones that it changes, and their children.
void SpreadShown(BoneNode& top) {
    std::vector<BoneNode*> pending{&top};
    while (!pending.empty()) {
        BoneNode& bone = *pending.back();
        pending.pop_back();
        const bool shown = bone.Visible && (bone.Parent == nullptr || bone.Parent->Shown);
        if (std::exchange(bone.Shown, shown) == shown) continue;
        pending.insert(pending.end(), bone.Children.begin(), bone.Children.end());
    }
}

}  // namespace

ModelBone::ModelBone(std::string name, const Matrix& transform) : Handle(detail::NodeStore::Create<BoneNode>()) {
    GetState().Name = std::move(name);
    GetState().Transform = transform;
}

std::string ModelBone::GetName() const { return GetState().Name; }

int ModelBone::GetIndex() const { return GetState().Graph != nullptr ? static_cast<int>(GetState().Index) : -1; }

ModelBone ModelBone::GetParent() const {
    return detail::Related<ModelBone>(detail::Access::Share(*this), GetState().Parent);
}

ModelBoneCollection ModelBone::GetChildren() const {
    static constexpr auto source = detail::MembersOf<ModelBone, &BoneNode::Children>("child bone");
    return detail::Collect(*this, source);
}

void ModelBone::AddChild(const ModelBone& child) {
    BoneNode& parent = GetState();
    if (!child) throw ArgumentNullException(fmt::format("The child for bone \"{}\" is null.", parent.Name));
    BoneNode& bone = child.GetState();
    const auto refuse = [&](const std::string& reason) {
        throw ArgumentException(
            fmt::format("Bone \"{}\" cannot be a child of \"{}\": {}.", bone.Name, parent.Name, reason));
    };
    if (bone.Graph != parent.Graph) refuse("they are not in the same model");
    if (bone.Parent != nullptr) refuse(fmt::format("it already has the parent \"{}\"", bone.Parent->Name));
    if (IsInSubtree(parent, bone)) refuse("that would make a cycle");

    detail::NodeStore::Join(parent, bone);
    parent.Children.push_back(&bone);
    bone.Parent = &parent;
    if (parent.Graph != nullptr) parent.Graph->OrderBones();
}

Matrix ModelBone::GetTransform() const { return GetState().Transform; }

void ModelBone::SetTransform(const Matrix& transform) {
    BoneNode& bone = GetState();
    bone.Transform = transform;
    if (bone.Graph != nullptr) ++bone.Graph->PoseRevision;
}

bool ModelBone::GetVisible() const { return GetState().Visible; }

void ModelBone::SetVisible(bool visible) {
    BoneNode& bone = GetState();
    if (std::exchange(bone.Visible, visible) == visible || bone.Graph == nullptr) return;
    SpreadShown(bone);
    ++bone.Graph->Revision;
}

TagValue ModelBone::GetTags() const { return GetState().Tags; }

}  // namespace maquette
