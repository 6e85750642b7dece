#include "bone_tree.hpp"

#include <algorithm>

#include "command/text.hpp"

namespace maquette::viewer {

BoneTree::BoneTree(std::span<const int> parents, std::span<const std::string> names)
    : nodes_(parents.size()), order_(parents.size()) {
    const int count = static_cast<int>(parents.size());
    for (std::size_t bone = parents.size(); bone-- > 0;) {
        nodes_[bone].LowerName = command::ToLowerAscii(names[bone]);
        nodes_[bone].Parent = parents[bone];
        if (parents[bone] >= 0) At(parents[bone]).Size += nodes_[bone].Size;
    }
    // Where each bone's next child goes. The first entry is for the roots.
    std::vector<int> nextPlace(parents.size() + 1);
    for (int bone = 0; bone < count; ++bone) {
        Node& node = At(bone);
        int& next = nextPlace[node.Parent < 0 ? 0 : static_cast<std::size_t>(node.Parent) + 1];
        node.Place = next;
        next += node.Size;
        nextPlace[static_cast<std::size_t>(bone) + 1] = node.Place + 1;
        node.Depth = node.Parent < 0 ? 0 : At(node.Parent).Depth + 1;
        node.IsOpen = count <= 200 || node.Depth < 3;
        order_[static_cast<std::size_t>(node.Place)] = bone;
    }
    ListRows();
}

bool BoneTree::IsWithin(int bone, int ancestor) const {
    const int offset = At(bone).Place - At(ancestor).Place;
    return offset >= 0 && offset < At(ancestor).Size;
}

void BoneTree::SetOpen(int bone, bool isOpen) {
    At(bone).IsOpen = isOpen;
    ListRows();
}

void BoneTree::SetAllOpen(bool isOpen) {
    for (Node& node : nodes_) node.IsOpen = isOpen;
    ListRows();
}

void BoneTree::SetFilter(std::string_view filter) {
    filter_ = command::ToLowerAscii(filter);
    ListRows();
}

int BoneTree::Reveal(int bone) {
    for (int above = At(bone).Parent; above >= 0; above = At(above).Parent) At(above).IsOpen = true;
    ListRows();
    const auto row = std::ranges::find(rows_, bone);
    return row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin());
}

void BoneTree::ListRows() {
    rows_.clear();
    for (std::size_t place = 0; place < order_.size();) {
        const Node& node = At(order_[place]);
        if (node.LowerName.find(filter_) != std::string::npos) rows_.push_back(order_[place]);
        place += node.IsOpen || IsFiltered() ? 1 : static_cast<std::size_t>(node.Size);
    }
}

}  // namespace maquette::viewer
