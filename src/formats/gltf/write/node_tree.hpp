#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// What a node can hold one of.
enum class NodeSlot : std::uint8_t { Mesh = 1, Camera = 2, Light = 4 };

/// The file's nodes: one for each bone, and more where glTF's nodes can do less than a bone. None stands for the scene.
class NodeTree {
public:
    explicit NodeTree(Writing& writing);

    /// None for a root that does nothing, such as the one that the reader adds. The scene takes its place.
    int GetNode(int bone) const { return Get(nodeOfBone_, bone); }
    /// For each bone whose matrix shears: the parent that was added to its node, which holds all but a rotation.
    const std::map<int, int>& GetShearNodes() const { return shearNodes_; }

    /// A new node.
    int AddChild(int parent, std::string_view name);
    /// The bone's node if it has room, else a new child of it.
    int Attach(int bone, NodeSlot slot, std::string_view name);
    JsonOutput& GetMembers(int node) { return Get(nodes_, node).Members; }
    void SetExtension(int node, std::string_view extension, const JsonOutput& value);
    /// Leaves out what is at its default.
    void SetTransform(int node, const InstanceData& transform);
    /// Makes sure that these nodes have an ancestor in common, as the joints of a skin must.
    void Unite(std::span<const int> nodes);

    /// Adds the nodes, the scene and the model's tags.
    void AddTo(JsonOutput& document);

private:
    struct Draft {
        int Parent;
        int Top;  ///< Its ancestor that has no parent, or itself.
        JsonOutput Members;
        JsonOutput Extensions = JsonOutput::Object();
        unsigned FilledSlots = 0;
    };

    bool IsIdleRoot(int bone) const;
    int AddBone(int index);
    JsonOutput DescribeScene(const std::vector<int>& roots, JsonOutput& document) const;

    Writing* writing_;
    std::vector<Draft> nodes_;
    std::vector<int> nodeOfBone_;
    std::map<int, int> shearNodes_;
    bool needsOneRoot_ = false;
};

/// At unit length, or no rotation if it has no length.
Quaternion ToUnitRotation(const Quaternion& rotation);

}  // namespace maquette::formats::gltf::write
