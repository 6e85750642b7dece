#include "scene/box_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace maquette::detail {
namespace {

constexpr std::uint32_t NodeWidth = BoxBlock::Width;

/// Puts the `lowerCount` boxes that lie lowest first, along the axis on which their centres spread the most.
void DivideBoxes(std::span<NumberedBox> boxes, std::size_t lowerCount) {
    BoundingBox centers = EmptyBox;
    // A sample tells the axis well enough. Its step is odd, so as not to keep time with the rows of a grid.
    for (std::size_t index = 0; index < boxes.size(); index += boxes.size() / 64 | 1) {
        const Vector3 center = boxes[index].Box.Min + boxes[index].Box.Max;
        centers = Merge(centers, {center, center});
    }
    const Vector3 spread = centers.Max - centers.Min;
    float Vector3::*axis = spread.Y > spread.X ? &Vector3::Y : &Vector3::X;
    if (spread.Z > spread.*axis) axis = &Vector3::Z;
    std::nth_element(boxes.begin(), boxes.begin() + static_cast<std::ptrdiff_t>(lowerCount), boxes.end(),
                     [axis](const NumberedBox& left, const NumberedBox& right) {
                         return left.Box.Min.*axis + left.Box.Max.*axis < right.Box.Min.*axis + right.Box.Max.*axis;
                     });
}

/// Afterwards each run of 16 boxes lies close together, as does each run of 16 such runs, and so on.
void OrderIntoRuns(std::span<NumberedBox> boxes) {
    std::vector<std::span<NumberedBox>> pending{boxes};
    while (!pending.empty()) {
        const std::span<NumberedBox> range = pending.back();
        pending.pop_back();
        if (range.size() <= NodeWidth) continue;
        std::size_t run = NodeWidth;
        while (run * NodeWidth < range.size()) run *= NodeWidth;
        const std::size_t lowerCount = (range.size() + run - 1) / run / 2 * run;
        DivideBoxes(range, lowerCount);
        pending.push_back(range.subspan(lowerCount));
        pending.push_back(range.first(lowerCount));
    }
}

/// The child that the box would enlarge the least, and among several that hold it the one whose centre is nearest.
/// Sizes are sums of edges, because flat worlds have no volume.
std::uint32_t ChooseChild(const BoxBlock& node, std::uint32_t count, const BoundingBox& box) {
    const std::array<float, 3> min{box.Min.X, box.Min.Y, box.Min.Z};
    const std::array<float, 3> max{box.Max.X, box.Max.Y, box.Max.Z};
    BoxBlock::Lanes costs{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t lane = 0; lane < NodeWidth; ++lane) {
            const float low = node.Min[axis][lane];
            const float high = node.Max[axis][lane];
            const float growth = std::max(max[axis] - high, 0.0F) + std::max(low - min[axis], 0.0F);
            costs[lane] += growth + 0.01F * std::abs(low + high - min[axis] - max[axis]);
        }
    }
    return static_cast<std::uint32_t>(std::min_element(costs.begin(), costs.begin() + count) - costs.begin());
}

}  // namespace

bool BoxTree::Accepts(const BoundingBox& box) {
    const auto isTame = [](float min, float max) { return -Unbounded / 2 < min && min <= max && max < Unbounded / 2; };
    return isTame(box.Min.X, box.Max.X) && isTame(box.Min.Y, box.Max.Y) && isTame(box.Min.Z, box.Max.Z);
}

BoxTree::BoxTree(std::span<NumberedBox> boxes, std::size_t room, Places places) {
    ReserveNodes(std::max(room / BoxesPerReservedNode, boxes.size() / (NodeWidth - 1)) + 8);
    if (boxes.empty()) return;
    OrderIntoRuns(boxes);
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (index % NodeWidth == 0) root_ = AddNode();
        Append(root_, 1, boxes[index], places);
    }
    height_ = 1;
    for (std::uint32_t first = 0; first < root_;) {
        const std::uint32_t end = root_ + 1;
        ++height_;
        for (std::uint32_t child = first; child < end; ++child) {
            if ((child - first) % NodeWidth == 0) root_ = AddNode();
            Append(root_, height_, Enclose(child), places);
        }
        first = end;
    }
}

void BoxTree::Reserve(std::size_t room) {
    if (room > GetRoom()) ReserveNodes(room / BoxesPerReservedNode + 8);
}

void BoxTree::Insert(const NumberedBox& box, Places places) {
    if (height_ == 0) {
        root_ = AddNode();
        height_ = 1;
    }
    std::uint32_t node = root_;
    for (std::uint32_t height = height_; height > 1; --height) {
        node = nodes_[node].Ids[ChooseChild(nodes_[node], links_[node].Count, box.Box)];
    }
    NumberedBox child = box;
    std::uint32_t height = 1;
    for (; links_[node].Count == NodeWidth; ++height) {
        child = Enclose(Split(node, height, child, places));
        if (node == root_) {
            root_ = AddNode();
            Append(root_, ++height_, Enclose(node), places);
        }
        const Place parent = links_[node].Parent;
        nodes_[parent / NodeWidth].Set(parent % NodeWidth, Enclose(node).Box);
        node = parent / NodeWidth;
    }
    Append(node, height, child, places);
    RefitAbove(node);
}

void BoxTree::Remove(Place place, Places places) {
    std::uint32_t node = place / NodeWidth;
    for (std::uint32_t height = 1;; ++height) {
        const std::uint32_t last = --links_[node].Count;
        if (place % NodeWidth != last) Put(place, height, Get(node * NodeWidth + last), places);
        nodes_[node].Set(last, EmptyBox);
        if (last > 0) break;
        place = links_[node].Parent;
        FreeNode(node);
        if (place == None) {
            root_ = None;
            height_ = 0;
            return;
        }
        node = place / NodeWidth;
    }
    RefitAbove(node);
    for (; height_ > 1 && links_[root_].Count == 1; --height_) {
        FreeNode(std::exchange(root_, nodes_[root_].Ids[0]));
        links_[root_].Parent = None;
    }
}

std::uint32_t BoxTree::CountStragglers(Place place) const {
    const std::uint32_t node = place / NodeWidth;
    return node != root_ && links_[node].Count < 6 ? links_[node].Count : 0;
}

NumberedBox BoxTree::Get(Place place) const {
    const BoxBlock& node = nodes_[place / NodeWidth];
    return {node.Get(place % NodeWidth), node.Ids[place % NodeWidth]};
}

void BoxTree::ReserveNodes(std::size_t count) {
    count = std::max(count, nodes_.capacity() + nodes_.capacity() / 12);
    nodes_.reserve(count);
    links_.reserve(count);
}

std::uint32_t BoxTree::AddNode() {
    if (firstFree_ != None) return std::exchange(firstFree_, std::exchange(links_[firstFree_].Parent, None));
    if (nodes_.size() == nodes_.capacity()) ReserveNodes(nodes_.size() + 8);
    nodes_.emplace_back();
    links_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

void BoxTree::FreeNode(std::uint32_t node) {
    nodes_[node].Set(0, EmptyBox);
    links_[node] = {.Parent = std::exchange(firstFree_, node)};
}

void BoxTree::Put(Place place, std::uint32_t height, const NumberedBox& child, Places places) {
    BoxBlock& node = nodes_[place / NodeWidth];
    node.Set(place % NodeWidth, child.Box);
    node.Ids[place % NodeWidth] = child.Id;
    if (height > 1) {
        links_[child.Id].Parent = place;
    } else if (!places.empty()) {
        places[child.Id] = place;
    }
}

void BoxTree::Append(std::uint32_t node, std::uint32_t height, const NumberedBox& child, Places places) {
    Put(node * NodeWidth + links_[node].Count++, height, child, places);
}

std::uint32_t BoxTree::Split(std::uint32_t node, std::uint32_t height, const NumberedBox& extra, Places places) {
    const std::uint32_t sibling = AddNode();
    std::array<NumberedBox, NodeWidth + 1> children;
    for (std::uint32_t lane = 0; lane < NodeWidth; ++lane) children[lane] = Get(node * NodeWidth + lane);
    children.back() = extra;
    DivideBoxes(children, NodeWidth / 2);
    nodes_[node] = {};
    links_[node].Count = 0;
    for (std::size_t index = 0; index < children.size(); ++index) {
        Append(index < NodeWidth / 2 ? node : sibling, height, children[index], places);
    }
    return sibling;
}

NumberedBox BoxTree::Enclose(std::uint32_t node) const {
    BoundingBox box = EmptyBox;
    for (std::uint32_t lane = 0; lane < links_[node].Count; ++lane) box = Merge(box, nodes_[node].Get(lane));
    return {box, node};
}

void BoxTree::RefitAbove(std::uint32_t node) {
    while (node != root_) {
        const Place parent = links_[node].Parent;
        const BoundingBox box = Enclose(node).Box;
        node = parent / NodeWidth;
        if (nodes_[node].Get(parent % NodeWidth) == box) return;
        nodes_[node].Set(parent % NodeWidth, box);
    }
}

}  // namespace maquette::detail
