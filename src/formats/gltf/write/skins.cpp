#include "formats/gltf/write/skins.hpp"

#include <array>
#include <bit>
#include <set>
#include <utility>

namespace maquette::formats::gltf::write {
namespace {

std::vector<int> ListJointNodes(const ModelData& model, const SkinData& skin, NodeTree& nodes) {
    std::vector<int> joints;
    std::set<int> taken{None};
    for (const int bone : skin.Joints) {
        // A skin may name a node only once, so a child that never moves stands in for a repeat.
        const int node = nodes.GetNode(bone);
        joints.push_back(taken.insert(node).second ? node : nodes.AddChild(node, Get(model.Bones, bone).Name));
    }
    nodes.Unite(joints);
    return joints;
}

int WriteInverseBinds(Writing& writing, const SkinData& skin) {
    std::vector<float> floats;
    floats.reserve(skin.InverseBindMatrices.size() * 16);
    for (Matrix matrix : skin.InverseBindMatrices) {
        // Skinning ignores these, and glTF demands that they be exact.
        matrix.M14 = matrix.M24 = matrix.M34 = 0;
        matrix.M44 = 1;
        const auto values = std::bit_cast<std::array<float, 16>>(matrix);
        floats.insert(floats.end(), values.begin(), values.end());
    }
    return writing.Binary.AddFloats(std::move(floats), 16);
}

}  // namespace

std::vector<int> WriteSkins(Writing& writing, NodeTree& nodes, JsonOutput& document) {
    JsonOutput skins = JsonOutput::Array();
    std::vector<int> indices;
    for (const SkinData& skin : writing.Model.Skins) {
        if (skin.Joints.empty()) {
            writing.Context.Inform("empty-left-out", At("skins", indices.size()), "it has no joints");
            indices.push_back(None);
            continue;
        }
        indices.push_back(skins.GetCount());
        skins.Add(ObjectNamed(skin.Name)
                      .Set("joints", JsonOutput::ArrayOf(ListJointNodes(writing.Model, skin, nodes)))
                      .Set("inverseBindMatrices", WriteInverseBinds(writing, skin)));
    }
    document.SetUnlessEmpty("skins", skins);
    return indices;
}

}  // namespace maquette::formats::gltf::write
