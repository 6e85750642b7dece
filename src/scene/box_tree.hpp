#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/box_block.hpp"

namespace maquette::detail {

/// A balanced tree of boxes, sixteen to a node, that is built at once or changed a box at a time (an R-tree: Guttman,
/// 1984). Its height grows with the logarithm of the count, wherever the boxes lie. box_search.hpp searches it.
class BoxTree {
public:
    /// A node times BoxBlock::Width, plus a lane.
    using Place = std::uint32_t;
    /// The caller's table by id, in which every change keeps the places of the boxes that it moves.
    using Places = std::span<Place>;

    /// Whether it may hold the box: one that is in order on each axis, and far from overflowing.
    static bool Accepts(const BoundingBox& box);

    BoxTree() = default;
    /// Reorders `boxes`. It has room for about `room` boxes, however they come and go. `places` may be empty if the
    /// tree will not change.
    BoxTree(std::span<NumberedBox> boxes, std::size_t room, Places places);

    void Reserve(std::size_t room);
    void Insert(const NumberedBox& box, Places places);
    void Remove(Place place, Places places);
    /// If the node of this place has too few boxes left to be worth its memory, returns how many, else 0. They fill its
    /// first lanes.
    std::uint32_t CountStragglers(Place place) const;
    NumberedBox Get(Place place) const;

    /// 0 if it is empty. The ids in a node at height 1 are the caller's, and those above it are nodes.
    std::uint32_t GetHeight() const { return height_; }
    std::uint32_t GetRoot() const { return root_; }
    const BoxBlock& GetNode(std::uint32_t node) const { return nodes_[node]; }
    /// They fill its first lanes.
    std::uint32_t CountChildren(std::uint32_t node) const { return links_[node].Count; }

    std::size_t GetRoom() const { return nodes_.capacity() * BoxesPerReservedNode; }
    std::size_t CountBytes() const { return nodes_.capacity() * sizeof(BoxBlock) + links_.capacity() * sizeof(Link); }

private:
    static constexpr std::uint32_t None = ~std::uint32_t{0};
    /// Under steady change a node settles at about eleven boxes, and the nodes above take a tenth as much again.
    static constexpr std::size_t BoxesPerReservedNode = 8;

    struct Link {
        Place Parent = None;  ///< In a free node, the next free one.
        std::uint32_t Count = 0;
    };

    void ReserveNodes(std::size_t count);
    std::uint32_t AddNode();
    void FreeNode(std::uint32_t node);
    void Put(Place place, std::uint32_t height, const NumberedBox& child, Places places);
    void Append(std::uint32_t node, std::uint32_t height, const NumberedBox& child, Places places);
    /// Shares a full node's children, and one more, with a new node, which it returns.
    std::uint32_t Split(std::uint32_t node, std::uint32_t height, const NumberedBox& extra, Places places);
    NumberedBox Enclose(std::uint32_t node) const;
    void RefitAbove(std::uint32_t node);

    std::vector<BoxBlock> nodes_;
    std::vector<Link> links_;
    std::uint32_t root_ = None;
    std::uint32_t height_ = 0;
    std::uint32_t firstFree_ = None;
};

}  // namespace maquette::detail
