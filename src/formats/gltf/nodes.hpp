#pragma once

#include <span>
#include <utility>
#include <vector>

#include "formats/gltf/reading.hpp"

namespace maquette::formats::gltf {

struct UnitRotation {
    Quaternion Rotation;  ///< No rotation, if the length was 0.
    double Length = 1;    ///< Before it was normalised.
};

UnitRotation NormalizeRotation(std::span<const float, 4> rotation);

/// The file's nodes as the model's bones.
class Hierarchy {
public:
    /// Checks every node's references, and that the nodes make trees. Then adds the root, and a bone for each node of
    /// the chosen scene, depth first.
    explicit Hierarchy(const Reading& reading);

    /// The nodes of the scene, in the order of their bones.
    std::span<const int> GetSceneNodes() const { return sceneNodes_; }

    /// The node's bone, or None.
    int GetBone(int node) const { return Get(bones_, node); }

    /// Gives a node outside the scene a bone, and its ancestors too. Nothing that they hold is drawn.
    int AddWithAncestors(int node);

    /// The first scene of the file that has a node with a mesh, or None.
    int FindSceneWithAMesh() const;

    /// Each camera or light of the scene and the node that carries it, in the order of the file's `array`, which has
    /// `count`. Reports those that the scene does not place.
    std::vector<std::pair<int, int>> FindCarriers(int Node::*reference, std::string_view array,
                                                  std::size_t count) const;

    /// Reports the nodes that have no bone.
    void ReportLeftOut() const;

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
