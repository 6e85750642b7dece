#include "formats/gltf/write/node_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "formats/gltf/nodes.hpp"
#include "formats/gltf/write/extras.hpp"

namespace maquette::formats::gltf::write {
namespace {

InstanceData DecomposeNearest(const Matrix& matrix) {
    InstanceData parts;
    matrix.Decompose(parts.Scale, parts.Rotation, parts.Translation);
    return parts;
}

/// Whether they differ by no more than a file's rounding explains.
bool AreNearlyEqual(const Matrix& a, const Matrix& b) {
    const auto near = [](const Vector3& x, const Vector3& y) { return Vector3::Distance(x, y) <= 1e-4F * x.Length(); };
    return near(a.GetRight(), b.GetRight()) && near(a.GetUp(), b.GetUp()) && near(a.GetBackward(), b.GetBackward()) &&
           near(a.GetTranslation(), b.GetTranslation());
}

using Axis = std::array<double, 3>;

double DotAxes(const Axis& a, const Axis& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

void TurnAxes(Axis& a, Axis& b, double angle) {
    for (std::size_t i = 0; i < 3; ++i) {
        const double first = std::cos(angle) * a[i] + std::sin(angle) * b[i];
        b[i] = std::cos(angle) * b[i] - std::sin(angle) * a[i];
        a[i] = first;
    }
}

Matrix FromAxes(const std::array<Axis, 3>& axes, const Vector3& translation) {
    const auto row = [](const Axis& axis) {
        return Vector4(static_cast<float>(axis[0]), static_cast<float>(axis[1]), static_cast<float>(axis[2]), 0);
    };
    return {row(axes[0]), row(axes[1]), row(axes[2]), {translation, 1}};
}

/// A rotation and then a transform without shear, whose product is the matrix. Its rows are turned in pairs until they
/// are at right angles: the one-sided Jacobi method for singular values (Hestenes, 1958).
std::pair<InstanceData, InstanceData> SplitShear(const Matrix& m) {
    std::array<Axis, 3> rows{{{m.M11, m.M12, m.M13}, {m.M21, m.M22, m.M23}, {m.M31, m.M32, m.M33}}};
    std::array<Axis, 3> turn{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    constexpr std::size_t sweeps = 10;
    for (std::size_t step = 0; step < 3 * sweeps; ++step) {
        const std::size_t p = step % 3, q = (step + 1) % 3;
        const double difference = DotAxes(rows[p], rows[p]) - DotAxes(rows[q], rows[q]);
        const double across = 2 * DotAxes(rows[p], rows[q]);
        const double angle = std::atan2(difference < 0 ? -across : across, std::abs(difference)) / 2;
        TurnAxes(rows[p], rows[q], angle);
        TurnAxes(turn[p], turn[q], angle);
    }
    return {{.Rotation = DecomposeNearest(Matrix::Transpose(FromAxes(turn, Vector3::Zero))).Rotation},
            DecomposeNearest(FromAxes(rows, m.GetTranslation()))};
}

}  // namespace

Quaternion ToUnitRotation(const Quaternion& rotation) {
    return NormalizeRotation(std::bit_cast<std::array<float, 4>>(rotation)).Rotation;
}

NodeTree::NodeTree(Writing& writing) : writing_(&writing) {
    nodeOfBone_.reserve(writing.Model.Bones.size());
    for (int bone = 0; std::cmp_less(bone, writing.Model.Bones.size()); ++bone) {
        nodeOfBone_.push_back(IsIdleRoot(bone) ? None : AddBone(bone));
    }
}

int NodeTree::AddChild(int parent, std::string_view name) {
    const auto index = static_cast<int>(nodes_.size());
    nodes_.push_back({parent, parent == None ? index : Get(nodes_, parent).Top, ObjectNamed(name)});
    return index;
}

int NodeTree::Attach(int bone, NodeSlot slot, std::string_view name) {
    const auto bit = static_cast<unsigned>(slot);
    int node = GetNode(bone);
    if (node == None || (Get(nodes_, node).FilledSlots & bit) != 0) node = AddChild(node, name);
    Get(nodes_, node).FilledSlots |= bit;
    return node;
}

void NodeTree::SetExtension(int node, std::string_view extension, const JsonOutput& value) {
    Get(nodes_, node).Extensions.Set(writing_->Use(extension), value);
}

void NodeTree::SetTransform(int node, const InstanceData& transform) {
    JsonOutput& members = GetMembers(node);
    // The validator refuses a component that rounding has taken past 1.
    const auto unit = std::bit_cast<Vector4>(ToUnitRotation(transform.Rotation));
    const Vector4 rotation = Vector4::Clamp(unit, -Vector4::One, Vector4::One);
    if (transform.Translation != Vector3::Zero) members.Set("translation", transform.Translation);
    if (rotation != Vector4::UnitW) members.Set("rotation", rotation);
    if (transform.Scale != Vector3::One) members.Set("scale", transform.Scale);
}

void NodeTree::Unite(std::span<const int> nodes) {
    for (const int node : nodes) needsOneRoot_ |= Get(nodes_, node).Top != Get(nodes_, nodes[0]).Top;
}

void NodeTree::AddTo(JsonOutput& document) {
    if (needsOneRoot_) {
        for (Draft& node : nodes_) node.Parent = node.Parent == None ? static_cast<int>(nodes_.size()) : node.Parent;
        AddChild(None, "Root");
    }
    std::vector<std::vector<int>> children(nodes_.size());
    std::vector<int> roots;
    for (int node = 0; std::cmp_less(node, nodes_.size()); ++node) {
        const int parent = Get(nodes_, node).Parent;
        (parent == None ? roots : Get(children, parent)).push_back(node);
    }
    JsonOutput nodes = JsonOutput::Array();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        nodes.Add(nodes_[node]
                      .Members.SetUnlessEmpty("children", JsonOutput::ArrayOf(children[node]))
                      .SetUnlessEmpty("extensions", nodes_[node].Extensions));
    }
    const JsonOutput scene = DescribeScene(roots, document);
    document.Set("scene", 0).Set("scenes", JsonOutput::Array().Add(scene)).SetUnlessEmpty("nodes", nodes);
}

bool NodeTree::IsIdleRoot(int bone) const {
    const BoneData& root = Get(writing_->Model.Bones, bone);
    return bone == 0 && root.Name == "Root" && root.SourceNode == None && root.Visible &&
           root.GetTransform() == Matrix::Identity && !writing_->IsMoved(bone) &&
           !writing_->IsAnimated(ChannelKind::Visibility, bone);
}

int NodeTree::AddBone(int index) {
    const BoneData& bone = Get(writing_->Model.Bones, index);
    const Place place = At("bones", index);
    int parent = bone.Parent == None ? None : GetNode(bone.Parent);
    InstanceData transform{bone.Translation, bone.Rotation, bone.Scale};
    // Always translation, rotation and scale: glTF forbids a matrix that shears or that is animated.
    if (bone.ExactTransform && !AreNearlyEqual(*bone.ExactTransform, transform.GetTransform())) {
        const auto [rotation, rest] = SplitShear(*bone.ExactTransform);
        parent = shearNodes_[index] = AddChild(parent, bone.Name + ".shear");
        SetTransform(parent, rest);
        transform = rotation;
        writing_->Context.Inform("node-added", place, "its matrix shears, so it became two nodes");
    }
    const int node = AddChild(parent, bone.Name);
    SetTransform(node, transform);
    if (!bone.Visible || writing_->IsAnimated(ChannelKind::Visibility, index)) {
        SetExtension(node, "KHR_node_visibility", ObjectWith("visible", bone.Visible));
    }
    SetExtras(*writing_, GetMembers(node), bone.Tags, place);
    return node;
}

JsonOutput NodeTree::DescribeScene(const std::vector<int>& roots, JsonOutput& document) const {
    const ModelData& model = writing_->Model;
    JsonOutput scene = ObjectNamed(model.Scene == None ? "" : Get(model.SceneNames, model.Scene));
    scene.SetUnlessEmpty("nodes", JsonOutput::ArrayOf(roots));
    if (model.SceneNames.size() > 1) {
        writing_->Context.Inform("scenes-left-out", {"scenes"}, "of {} scenes, only the one that was loaded is written",
                                 model.SceneNames.size());
    }
    const bool hasRootTags = GetNode(0) == None && !model.Bones[0].Tags.IsNull();
    if (hasRootTags) SetExtras(*writing_, scene, model.Bones[0].Tags, At("bones", 0));
    SetExtras(*writing_, hasRootTags ? document : scene, model.Tags, {"tags"});
    return scene;
}

}  // namespace maquette::formats::gltf::write
