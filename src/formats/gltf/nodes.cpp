#include "formats/gltf/nodes.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/huge_pages.hpp"

namespace maquette::formats::gltf {
namespace {

std::string ListScenes(const std::vector<Scene>& scenes) {
    constexpr std::size_t mostListed = 32;
    std::string list = scenes.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(scenes.size(), mostListed); ++i) {
        list += fmt::format("{}{}", i == 0 ? "" : ", ", i);
        if (!scenes[i].Name.empty()) list += fmt::format(" {}", Quote(scenes[i].Name));
    }
    return scenes.size() > mostListed ? fmt::format("{} and {} more", list, scenes.size() - mostListed) : list;
}

/// None if the file has no scenes and none was asked for.
int ChooseScene(const LoadContext& context, const Document& document) {
    const std::vector<Scene>& scenes = document.Scenes;
    const int standard = scenes.empty() ? None : std::max(document.DefaultScene, 0);
    if (standard != None) context.Lookup(scenes, standard, "scene", {"scene"});
    const std::string& choice = context.GetOptions().Scene;
    if (choice.empty()) return standard;

    const auto named =
        std::find_if(scenes.begin(), scenes.end(), [&](const Scene& scene) { return scene.Name == choice; });
    if (named != scenes.end()) return static_cast<int>(named - scenes.begin());
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(choice.data(), choice.data() + choice.size(), index);
    if (error != std::errc() || end != choice.data() + choice.size() || index >= scenes.size()) {
        context.Fail("scene-not-found", {"scenes"}, "there is no scene {}; the file has {}", Quote(choice),
                     ListScenes(scenes));
    }
    return static_cast<int>(index);
}

Quaternion ReadRotation(LoadContext& context, const std::array<float, 4>& rotation, const Place& place) {
    const UnitRotation unit = NormalizeRotation(rotation);
    constexpr double shortDecimals = 0.005;
    if (std::abs(unit.Length - 1) > shortDecimals) {
        context.Warn("transform-repaired", place, "the rotation has length {:.4g}, not 1; it was normalised",
                     unit.Length);
    }
    return unit.Rotation;
}

void ReadTransform(const Reading& reading, const Node& node, BoneData& bone, const Place& place) {
    if (node.Matrix.Count != 0) {
        // Columns of a matrix for column vectors are the rows of the same matrix for row vectors.
        const std::span<const float> m = node.Matrix.Of(reading.Document.Numbers);
        const Matrix matrix(m[0], m[1], m[2], 0, m[4], m[5], m[6], 0, m[8], m[9], m[10], 0, m[12], m[13], m[14], 1);
        constexpr float rounding = 1e-4F;
        if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > rounding) {
            reading.Context.Warn("transform-repaired", place, "the matrix projects; its last row was made 0, 0, 0, 1");
        }
        // Some exporters write an identity matrix beside the real translation, rotation and scale.
        if (matrix != Matrix::Identity) {
            bone.ExactTransform = matrix;
            matrix.Decompose(bone.Scale, bone.Rotation, bone.Translation);
            return;
        }
    }
    bone.Translation = {node.Translation[0], node.Translation[1], node.Translation[2]};
    bone.Rotation = ReadRotation(reading.Context, node.Rotation, place);
    bone.Scale = {node.Scale[0], node.Scale[1], node.Scale[2]};
}

}  // namespace

UnitRotation NormalizeRotation(std::span<const float, 4> rotation) {
    double squares = 0;
    for (const double component : rotation) squares += component * component;
    constexpr double rounding = 1e-6;
    if (std::abs(squares - 1) < rounding) return {{rotation[0], rotation[1], rotation[2], rotation[3]}};

    const double length = std::sqrt(squares);
    if (length == 0) return {{0, 0, 0, 1}, 0};
    const auto unit = [&](std::size_t i) { return static_cast<float>(rotation[i] / length); };
    return {{unit(0), unit(1), unit(2), unit(3)}, length};
}

Hierarchy::Hierarchy(const Reading& reading)
    : reading_(reading), parents_(reading.Document.Nodes.size(), None), bones_(parents_) {
    FindParents();
    parentsFirst_ = WalkFrom(FindParentless());
    if (parentsFirst_.size() != parents_.size()) {
        std::vector<bool> seen(parents_.size());
        for (const int node : parentsFirst_) seen[static_cast<std::size_t>(node)] = true;
        // What no root reaches is on a cycle or below one, so climbing from it must come round.
        auto node = static_cast<std::size_t>(std::find(seen.begin(), seen.end(), false) - seen.begin());
        for (; !seen[node]; node = static_cast<std::size_t>(parents_[node])) seen[node] = true;
        reading.Context.Fail("node-cycle", At("nodes", node), "the node is its own ancestor");
    }

    const Document& document = reading.Document;
    const int scene = ChooseScene(reading.Context, document);
    reading.Model.Scene = scene;
    for (const Scene& each : document.Scenes) reading.Model.SceneNames.push_back(each.Name);
    sceneNodes_ = WalkFrom(FindSceneRoots());
    ReserveBulk(reading.Model.Bones, sceneNodes_.size() + 1);
    reading.Model.Bones.push_back(
        {.Name = "Root", .Tags = GetExtras(document, scene == None ? None : Get(document.Scenes, scene).Extras)});
    for (const int node : sceneNodes_) AddBone(node);
}

int Hierarchy::AddWithAncestors(int node) {
    std::vector<int> missing;
    for (int each = node; each != None && GetBone(each) == None; each = Get(parents_, each)) missing.push_back(each);
    std::for_each(missing.rbegin(), missing.rend(), [&](int each) { AddBone(each); });
    return GetBone(node);
}

int Hierarchy::FindSceneWithAMesh() const {
    const Document& document = reading_.Document;
    std::vector<char> leadsToAMesh(parents_.size());
    std::for_each(parentsFirst_.rbegin(), parentsFirst_.rend(), [&](int node) {
        if (Get(document.Nodes, node).Mesh != None) Get(leadsToAMesh, node) = 1;
        if (Get(leadsToAMesh, node) != 0 && Get(parents_, node) != None) Get(leadsToAMesh, Get(parents_, node)) = 1;
    });
    for (std::size_t scene = 0; scene < document.Scenes.size(); ++scene) {
        for (const int node : document.Scenes[scene].Nodes.Of(document.NodeLists)) {
            if (Get(leadsToAMesh, node) != 0) return static_cast<int>(scene);
        }
    }
    return None;
}

std::vector<std::pair<int, int>> Hierarchy::FindCarriers(int Node::*reference, std::string_view array,
                                                         std::size_t count) const {
    std::vector<bool> isPlaced(count);
    std::vector<std::pair<int, int>> carriers;
    for (const int node : sceneNodes_) {
        const int carried = Get(reading_.Document.Nodes, node).*reference;
        if (carried == None) continue;
        carriers.emplace_back(carried, node);
        isPlaced[static_cast<std::size_t>(carried)] = true;
    }
    for (std::size_t index = 0; index < count; ++index) {
        if (isPlaced[index]) continue;
        reading_.Context.Inform("not-placed", At(array, index), "no node of the scene carries it, so it was left out");
    }
    std::sort(carriers.begin(), carriers.end());
    return carriers;
}

void Hierarchy::ReportLeftOut() const {
    const std::size_t leftOut = bones_.size() + 1 - reading_.Model.Bones.size();
    if (leftOut == 0) return;
    reading_.Context.Inform("nodes-left-out", At("scenes", reading_.Model.Scene),
                            "{} of the file's {} nodes are outside this scene; they and their channels were left out",
                            leftOut, bones_.size());
}

void Hierarchy::FindParents() {
    const Document& document = reading_.Document;
    for (std::size_t i = 0; i < document.Nodes.size(); ++i) {
        const Place place = At("nodes", i);
        CheckReferences(document.Nodes[i], place);
        for (const int child : document.Nodes[i].Children.Of(document.NodeLists)) {
            const int parent = reading_.Context.Lookup(parents_, child, "node", place.With("children"));
            if (parent != None) {
                reading_.Context.Fail("node-second-parent", place.With("children"),
                                      "node {} is already a child of node {}, and can have only one parent", child,
                                      parent);
            }
            Get(parents_, child) = static_cast<int>(i);
        }
    }
    for (std::size_t i = 0; i < document.Scenes.size(); ++i) {
        for (const int node : document.Scenes[i].Nodes.Of(document.NodeLists)) {
            reading_.Context.Lookup(document.Nodes, node, "node", At("scenes", i).With("nodes"));
        }
    }
}

void Hierarchy::CheckReferences(const Node& node, const Place& place) const {
    const Document& document = reading_.Document;
    if (node.Mesh != None) reading_.Context.Lookup(document.Meshes, node.Mesh, "mesh", place);
    if (node.Skin != None) reading_.Context.Lookup(document.Skins, node.Skin, "skin", place);
    if (node.Camera != None) reading_.Context.Lookup(document.Cameras, node.Camera, "camera", place);
    if (node.Light != None) reading_.Context.Lookup(document.Lights, node.Light, "light", place);
}

std::vector<int> Hierarchy::WalkFrom(std::span<const int> roots) const {
    std::vector<int> order;
    order.reserve(parents_.size());
    std::vector<int> pending(roots.rbegin(), roots.rend());
    while (!pending.empty()) {
        order.push_back(pending.back());
        pending.pop_back();
        const auto children = Get(reading_.Document.Nodes, order.back()).Children.Of(reading_.Document.NodeLists);
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::vector<int> Hierarchy::FindParentless() const {
    std::vector<int> roots;
    for (std::size_t node = 0; node < parents_.size(); ++node) {
        if (parents_[node] == None) roots.push_back(static_cast<int>(node));
    }
    return roots;
}

std::vector<int> Hierarchy::FindSceneRoots() const {
    const Document& document = reading_.Document;
    if (document.Scenes.empty()) {
        if (!document.Nodes.empty())
            reading_.Context.Inform("scene-missing", {}, "there is no scene; every node is used");
        return FindParentless();
    }
    const int index = reading_.Model.Scene;
    const auto listed = Get(document.Scenes, index).Nodes.Of(document.NodeLists);

    enum class State : std::uint8_t { Outside, Listed, Reached };
    std::vector<State> states(parents_.size(), State::Outside);
    for (const int node : listed) Get(states, node) = State::Listed;
    for (const int node : parentsFirst_) {
        const int parent = Get(parents_, node);
        if (parent != None && Get(states, parent) != State::Outside) Get(states, node) = State::Reached;
    }

    std::vector<int> roots;
    for (const int node : listed) {
        if (Get(states, node) == State::Reached) {
            reading_.Context.Warn("scene-root-invalid", At("scenes", index),
                                  "node {} is in the scene twice; it is placed once", node);
            continue;
        }
        if (Get(parents_, node) != None) {
            reading_.Context.Warn("scene-root-invalid", At("scenes", index),
                                  "node {} has a parent outside the scene, which is ignored", node);
        }
        Get(states, node) = State::Reached;
        roots.push_back(node);
    }
    return roots;
}

int Hierarchy::AddBone(int node) {
    const Node& source = Get(reading_.Document.Nodes, node);
    const int parent = Get(parents_, node);
    BoneData& bone = reading_.Model.Bones.emplace_back();
    bone.Name = source.Name;
    bone.Parent = parent == None ? 0 : std::max(GetBone(parent), 0);
    bone.SourceNode = node;
    bone.Visible = source.Visible;
    if (source.Extras != None) bone.Tags = Get(reading_.Document.Extras, source.Extras);
    ReadTransform(reading_, source, bone, At("nodes", node));
    return Get(bones_, node) = static_cast<int>(reading_.Model.Bones.size() - 1);
}

}  // namespace maquette::formats::gltf
