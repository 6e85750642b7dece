#include "formats/xnb/influences.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

namespace maquette::formats::xnb {
namespace {

using Four = std::array<float, 4>;

struct VertexInfluences {
    Four Joints;
    Four Weights;
};

/// Components that the format lacks are 0.
Four GetFour(const VertexAttribute& attribute, std::uint32_t vertex) {
    auto four = std::bit_cast<Four>(attribute.Get(vertex));
    if (GetComponentCount(attribute.Format) < 4) four[3] = 0;
    return four;
}

bool IsJoint(float joint, float count) {
    return joint >= 0 && joint < count && static_cast<float>(static_cast<int>(joint)) == joint;
}

bool IsSound(const VertexInfluences& vertex, float jointCount) {
    bool isSound = true;
    float sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        isSound = isSound && IsJoint(vertex.Joints[i], jointCount) && vertex.Weights[i] >= 0;
        sum += vertex.Weights[i];
    }
    return isSound && std::abs(sum - 1) <= 1e-5F;
}

/// False if it is weighted to a joint that the skin lacks.
bool Mend(VertexInfluences& vertex, float jointCount) {
    double sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        float& weight = vertex.Weights[i];
        if (!std::isfinite(weight) || weight < 0) weight = 0;
        sum += weight;
        if (IsJoint(vertex.Joints[i], jointCount)) continue;
        if (weight > 0) return false;
        vertex.Joints[i] = 0;
    }
    if (sum == 0) sum = vertex.Weights[0] = 1;
    for (float& weight : vertex.Weights) weight = static_cast<float>(weight / sum);
    return true;
}

bool IsInfluence(const VertexAttribute& attribute) {
    return attribute.Usage == VertexElementUsage::BlendIndices || attribute.Usage == VertexElementUsage::BlendWeight;
}

}  // namespace

bool HasInfluences(const VertexData& vertices) {
    return vertices.Find(VertexElementUsage::BlendIndices) != nullptr &&
           vertices.Find(VertexElementUsage::BlendWeight) != nullptr;
}

void RepairInfluences(LoadContext& context, VertexData& vertices, std::size_t jointCount, const Place& place) {
    if (std::erase_if(vertices.Attributes, [](const auto& each) { return IsInfluence(each) && each.UsageIndex > 0; }) >
        0) {
        context.Warn("influences-dropped", place, "only the first four joints of each vertex are used, as in XNA");
    }
    const VertexAttribute joints = *vertices.Find(VertexElementUsage::BlendIndices);
    const VertexAttribute weights = *vertices.Find(VertexElementUsage::BlendWeight);
    const auto limit = static_cast<float>(std::min<std::size_t>(jointCount, 0x10000));
    const auto get = [&](std::uint32_t vertex) {
        return VertexInfluences{GetFour(joints, vertex), GetFour(weights, vertex)};
    };
    std::uint32_t unsound = 0;
    for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) unsound += IsSound(get(vertex), limit) ? 0U : 1U;
    if (unsound == 0 && joints.Format == VertexElementFormat::Byte4 && GetComponentCount(weights.Format) == 4) return;

    using Joints = std::array<std::uint16_t, 4>;
    context.Spend(vertices.Count, sizeof(Joints) + sizeof(Four), place);
    std::vector<Joints> newJoints(vertices.Count);
    std::vector<Four> newWeights(vertices.Count);
    for (std::uint32_t vertex = 0; vertex < vertices.Count; ++vertex) {
        VertexInfluences influences = get(vertex);
        if (!Mend(influences, limit)) {
            context.Fail("joint-out-of-range", place, "vertex {} is weighted to a joint beyond the skeleton's {}",
                         vertex, jointCount);
        }
        for (std::size_t i = 0; i < 4; ++i) newJoints[vertex][i] = static_cast<std::uint16_t>(influences.Joints[i]);
        newWeights[vertex] = influences.Weights;
    }
    if (unsound > 0) {
        context.Warn("weights-renormalized", place,
                     "{} vertices had weights that do not sum to 1, or an unweighted joint that the skeleton lacks",
                     unsound);
    }
    std::erase_if(vertices.Attributes, IsInfluence);
    vertices.Attributes.push_back({VertexElementUsage::BlendIndices, 0,
                                   MakeVertexElementFormat(ComponentType::UShort, 4), sizeof(Joints),
                                   ToBytes(std::move(newJoints))});
    vertices.Attributes.push_back({VertexElementUsage::BlendWeight, 0, VertexElementFormat::Vector4, sizeof(Four),
                                   ToBytes(std::move(newWeights))});
}

}  // namespace maquette::formats::xnb
