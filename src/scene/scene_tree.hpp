#pragma once

#include <cstdint>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"

namespace maquette::detail {

/// Stands for no slot, node or entry.
inline constexpr std::uint32_t NoIndex = UINT32_MAX;

/// The links between objects. Only an object that has had a parent or a child has a node. Nothing here recurses.
class SceneTree {
public:
    struct Node {
        AffineMatrix Transform;  ///< To its parent's space.
        std::uint32_t Slot = NoIndex;
        std::uint32_t Parent = NoIndex;
        int ParentBone = -1;  ///< As the parent's model numbers it.
        std::uint32_t FirstChild = NoIndex;
        std::uint32_t LastChild = NoIndex;
        std::uint32_t Previous = NoIndex;
        std::uint32_t Next = NoIndex;
        std::uint32_t ChildrenOnBones = 0;
    };

    std::uint32_t Add(std::uint32_t slot, const AffineMatrix& transform);
    /// It must have no children.
    void Remove(std::uint32_t node);

    const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
    void SetTransform(std::uint32_t node, const AffineMatrix& transform) { nodes_[node].Transform = transform; }

    /// Makes it the last child of `parent`, which must not lie under it.
    void Attach(std::uint32_t node, std::uint32_t parent, int bone);
    void Detach(std::uint32_t node);
    /// Whether `node` is `root` or lies under it.
    bool IsWithin(std::uint32_t node, std::uint32_t root) const;
    /// Steps through what lies under `root`, parents first, and ends with NoIndex.
    std::uint32_t GetNextWithin(std::uint32_t node, std::uint32_t root) const;

private:
    std::vector<Node> nodes_;
    std::uint32_t firstFree_ = NoIndex;  // Free nodes are chained by Next.
};

}  // namespace maquette::detail
