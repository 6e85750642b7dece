#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace maquette::viewer {

/// A hierarchy as the rows of a list, so that a panel need only draw those in view. Nothing in it recurses.
class BoneTree {
public:
    BoneTree() = default;
    /// Each parent is an earlier bone, or -1. A small tree starts open, and a large one open near its roots.
    BoneTree(std::span<const int> parents, std::span<const std::string> names);

    /// The bones that show, from the top.
    std::span<const int> GetRows() const { return rows_; }
    int GetDepth(int bone) const { return At(bone).Depth; }
    bool HasChildren(int bone) const { return At(bone).Size > 1; }
    bool IsOpen(int bone) const { return At(bone).IsOpen; }
    /// Whether `bone` is `ancestor` or hangs from it.
    bool IsWithin(int bone, int ancestor) const;
    bool IsFiltered() const { return !filter_.empty(); }

    void SetOpen(int bone, bool isOpen);
    void SetAllOpen(bool isOpen);
    /// Unless it is empty, the rows are the bones whose names hold it, in any case.
    void SetFilter(std::string_view filter);
    /// Opens its ancestors, and returns its row, or -1 if the filter leaves it out.
    int Reveal(int bone);

private:
    struct Node {
        std::string LowerName;
        int Parent = -1;
        int Depth = 0;
        int Size = 1;   ///< With its descendants.
        int Place = 0;  ///< In order_.
        bool IsOpen = true;
    };

    const Node& At(int bone) const { return nodes_[static_cast<std::size_t>(bone)]; }
    Node& At(int bone) { return nodes_[static_cast<std::size_t>(bone)]; }
    void ListRows();

    std::vector<Node> nodes_;
    std::vector<int> order_;  // Depth first.
    std::vector<int> rows_;
    std::string filter_;
};

}  // namespace maquette::viewer
