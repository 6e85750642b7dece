#include "scene/scene_tree.hpp"

namespace maquette::detail {

std::uint32_t SceneTree::Add(std::uint32_t slot, const AffineMatrix& transform) {
    if (firstFree_ == NoIndex) {
        nodes_.emplace_back();
        firstFree_ = static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t node = firstFree_;
    firstFree_ = nodes_[node].Next;
    nodes_[node] = {transform, slot};
    return node;
}

void SceneTree::Remove(std::uint32_t node) {
    Detach(node);
    nodes_[node].Next = firstFree_;
    firstFree_ = node;
}

void SceneTree::Attach(std::uint32_t node, std::uint32_t parent, int bone) {
    Detach(node);
    Node& child = nodes_[node];
    Node& above = nodes_[parent];
    child.Parent = parent;
    child.ParentBone = bone;
    child.Previous = above.LastChild;
    (above.LastChild != NoIndex ? nodes_[above.LastChild].Next : above.FirstChild) = node;
    above.LastChild = node;
    if (bone >= 0) ++above.ChildrenOnBones;
}

void SceneTree::Detach(std::uint32_t node) {
    Node& child = nodes_[node];
    if (child.Parent == NoIndex) return;
    Node& above = nodes_[child.Parent];
    (child.Previous != NoIndex ? nodes_[child.Previous].Next : above.FirstChild) = child.Next;
    (child.Next != NoIndex ? nodes_[child.Next].Previous : above.LastChild) = child.Previous;
    if (child.ParentBone >= 0) --above.ChildrenOnBones;
    child.Parent = child.Previous = child.Next = NoIndex;
    child.ParentBone = -1;
}

bool SceneTree::IsWithin(std::uint32_t node, std::uint32_t root) const {
    // This keeps the building of a long chain from the top down linear.
    if (nodes_[root].FirstChild == NoIndex) return node == root;
    while (node != NoIndex && node != root) node = nodes_[node].Parent;
    return node == root;
}

std::uint32_t SceneTree::GetNextWithin(std::uint32_t node, std::uint32_t root) const {
    if (nodes_[node].FirstChild != NoIndex) return nodes_[node].FirstChild;
    while (node != root && nodes_[node].Next == NoIndex) node = nodes_[node].Parent;
    return node != root ? nodes_[node].Next : NoIndex;
}

}  // namespace maquette::detail
