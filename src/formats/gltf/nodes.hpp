#pragma once

#include <span>
#include <vector>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

/// The file's nodes as the model's bones.
class Hierarchy {
public:
    /// Checks every node's references, and that the nodes make trees. Then adds the root, and a bone for each node of
    /// the default scene, depth first.
    explicit Hierarchy(const Reading& reading);

    /// The nodes of the scene, in the order of their bones.
    std::span<const int> GetSceneNodes() const { return sceneNodes_; }

    /// The node's bone, or None.
    int GetBone(int node) const { return Get(bones_, node); }

    /// Gives a node outside the scene a bone, and its ancestors too. Nothing that they hold is drawn.
    int AddWithAncestors(int node);

    /// Whether any scene of the file has a node with a mesh.
    bool AnyScenePlacesAMesh() const;

private:
    void FindParents();
    void CheckReferences(const Node& node, const Place& place) const;
    std::vector<int> WalkFrom(std::span<const int> roots) const;
    std::vector<int> FindParentless() const;
    std::vector<int> FindSceneRoots() const;
    int AddBone(int node);

    Reading reading_;
    std::vector<int> parents_;
    std::vector<int> parentsFirst_;  ///< Every node.
    std::vector<int> bones_;
    std::vector<int> sceneNodes_;
};

}  // namespace maquette::formats::gltf
