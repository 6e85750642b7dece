#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace maquette::detail {

class NodeStore;

/// Anything in a model's graph.
struct Node {
    Node() = default;
    Node(const Node&) = default;
    Node& operator=(const Node&) = delete;
    virtual ~Node() = default;

    NodeStore* Store = nullptr;
};

/// Owns nodes that are linked to each other. Every handle to a node shares the ownership of its whole store, so the
/// nodes point to each other plainly, with no cycle of owners and no recursion when they go.
class NodeStore : public std::enable_shared_from_this<NodeStore> {
public:
    /// A node in a store of its own.
    template <class T, class... Arguments>
    static std::shared_ptr<T> Create(Arguments&&... arguments) {
        const auto store = std::make_shared<NodeStore>();
        return {store, &store->Add<T>(std::forward<Arguments>(arguments)...)};
    }

    template <class T, class... Arguments>
    T& Add(Arguments&&... arguments) {
        Node& node = *nodes_.emplace_back(std::make_unique<T>(std::forward<Arguments>(arguments)...));
        node.Store = this;
        return static_cast<T&>(node);
    }

    /// Puts two nodes, and all that is stored with them, in one store. Call it before linking them.
    static void Join(const Node& one, const Node& other) {
        NodeStore* kept = one.Store;
        NodeStore* emptied = other.Store;
        if (kept == emptied) return;
        // Moving the smaller keeps both the work and the chain of successors logarithmic.
        if (kept->nodes_.size() < emptied->nodes_.size()) std::swap(kept, emptied);
        const std::size_t first = kept->nodes_.size();
        kept->nodes_.insert(kept->nodes_.end(), std::make_move_iterator(emptied->nodes_.begin()),
                            std::make_move_iterator(emptied->nodes_.end()));
        for (std::size_t index = first; index < kept->nodes_.size(); ++index) kept->nodes_[index]->Store = kept;
        emptied->nodes_.clear();
        emptied->successor_ = kept->shared_from_this();
    }

private:
    std::vector<std::unique_ptr<Node>> nodes_;
    std::shared_ptr<NodeStore> successor_;  // Where its nodes went, for the handles that still own this store.
};

}  // namespace maquette::detail
