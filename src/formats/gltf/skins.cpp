#include "formats/gltf/skins.hpp"

#include <algorithm>

namespace maquette::formats::gltf {
namespace {

SharedArray<Matrix> ReadInverseBindMatrices(const Reading& reading, const Skin& skin, const Place& place) {
    const std::size_t count = skin.Joints.Count;
    if (skin.InverseBindMatrices == None) {
        reading.Context.Spend(count, sizeof(Matrix), place);
        return std::vector<Matrix>(count, Matrix::Identity);
    }
    const SharedArray<float> floats =
        reading.Accessors.ReadFloats(skin.InverseBindMatrices, Shape::Mat4, "the inverse bind matrices", place);
    if (floats.size() / 16 < count) {
        reading.Context.Fail("accessor-mismatch", place, "the skin has {} joints, but only {} inverse bind matrices",
                             count, floats.size() / 16);
    }
    return ViewAs<Matrix>(floats, count);
}

std::vector<int> ReadJoints(const Reading& reading, Hierarchy& hierarchy, const Skin& skin, bool isUsed,
                            const Place& place) {
    std::vector<int> bones;
    bones.reserve(skin.Joints.Count);
    const std::size_t bonesBefore = reading.Model.Bones.size();
    for (const int node : skin.Joints.Of(reading.Document.NodeLists)) {
        reading.Context.Lookup(reading.Document.Nodes, node, "node", place.With("joints"));
        bones.push_back(isUsed ? hierarchy.AddWithAncestors(node) : std::max(hierarchy.GetBone(node), 0));
    }
    if (const std::size_t added = reading.Model.Bones.size() - bonesBefore; added != 0) {
        reading.Context.Warn("joints-outside-scene", place,
                             "some joints are not in the scene; {} nodes were added as bones, and draw nothing", added);
    }
    return bones;
}

}  // namespace

void ReadSkins(const Reading& reading, Hierarchy& hierarchy) {
    const Document& document = reading.Document;
    if (document.Skins.empty()) return;
    std::vector<bool> isUsed(document.Skins.size());
    for (const int index : hierarchy.GetSceneNodes()) {
        const Node& node = Get(document.Nodes, index);
        if (node.Skin != None && node.Mesh != None) isUsed[static_cast<std::size_t>(node.Skin)] = true;
    }
    for (std::size_t i = 0; i < document.Skins.size(); ++i) {
        const Skin& skin = document.Skins[i];
        const Place place = At("skins", i);
        reading.Model.Skins.push_back({skin.Name, ReadJoints(reading, hierarchy, skin, isUsed[i], place),
                                       ReadInverseBindMatrices(reading, skin, place)});
    }
}

}  // namespace maquette::formats::gltf
