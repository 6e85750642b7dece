#include "formats/gltf/write/influences.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace maquette::formats::gltf::write {
namespace {

struct VertexInfluences {
    std::array<float, 8> Joints{};
    std::array<float, 8> Weights{};
};

/// The joints and the weights of one set.
using InfluencePair = std::array<VertexAttribute, 2>;

VertexInfluences DecodeInfluences(const std::vector<InfluencePair>& sets, std::uint32_t vertex) {
    std::array<Vector4, 2> joints{};
    std::array<Vector4, 2> weights{};
    for (std::size_t set = 0; set < sets.size(); ++set) {
        joints[set] = sets[set][0].Get(vertex);
        weights[set] = sets[set][1].Get(vertex);
    }
    return {std::bit_cast<std::array<float, 8>>(joints), std::bit_cast<std::array<float, 8>>(weights)};
}

/// Returns the sum of the weights that counted, before they were scaled.
double Standardize(VertexInfluences& vertex, std::size_t most) {
    auto& [joints, weights] = vertex;
    std::array<double, 8> merged{};
    double sum = 0;
    for (std::size_t i = 0; i < most; ++i) {
        if (!std::isfinite(weights[i]) || weights[i] <= 0) continue;
        merged[static_cast<std::size_t>(std::find(joints.begin(), joints.end(), joints[i]) - joints.begin())] +=
            weights[i];
        sum += weights[i];
    }
    if (sum == 0) merged[0] = 1;
    // Weights that are as near to a sum of 1 as floats get stay as they are.
    const double divisor = sum == 0 || std::abs(sum - 1) < 1e-7 ? 1 : sum;
    for (std::size_t i = 0; i < merged.size(); ++i) {
        weights[i] = static_cast<float>(merged[i] / divisor);
        if (weights[i] == 0) joints[i] = 0;
    }
    return sum;
}

/// One set's four components of each vertex.
template <class T>
VertexAttribute PackFours(const std::vector<VertexInfluences>& vertices, std::array<float, 8> VertexInfluences::*member,
                          std::size_t set, ComponentType type) {
    std::vector<T> values;
    values.reserve(vertices.size() * 4);
    for (const VertexInfluences& vertex : vertices) {
        for (std::size_t i = 0; i < 4; ++i) values.push_back(static_cast<T>((vertex.*member)[set * 4 + i]));
    }
    return {.Format = MakeVertexElementFormat(type, 4), .Stride = 4 * sizeof(T), .Data = ToBytes(std::move(values))};
}

bool HasGltfWeights(const InfluencePair& set) {
    const ComponentType type = GetComponentType(set[1].Format);
    return type == ComponentType::Single || type == ComponentType::NormalizedByte ||
           type == ComponentType::NormalizedUShort;
}

}  // namespace

std::vector<std::array<int, 2>> WriteInfluences(Writing& writing, const VertexWindow& window, int most) {
    const VertexData& source = Get(writing.Model.VertexSets, window.Set);
    std::vector<InfluencePair> sets;
    for (int set = 0; set * 4 < most && source.Find(VertexElementUsage::BlendIndices, set) != nullptr; ++set) {
        sets.push_back({CutWindow(*source.Find(VertexElementUsage::BlendIndices, set), window),
                        CutWindow(*source.Find(VertexElementUsage::BlendWeight, set), window)});
    }

    std::vector<VertexInfluences> vertices(window.Count);
    bool keepsWeights = std::all_of(sets.begin(), sets.end(), HasGltfWeights);
    std::size_t unbalanced = 0;
    float lastJoint = 0;
    for (std::uint32_t index = 0; index < window.Count; ++index) {
        const VertexInfluences stored = DecodeInfluences(sets, index);
        VertexInfluences& vertex = vertices[index] = stored;
        constexpr double unseen = 1e-3;
        if (std::abs(Standardize(vertex, static_cast<std::size_t>(most)) - 1) > unseen) ++unbalanced;
        keepsWeights = keepsWeights && vertex.Weights == stored.Weights;
        lastJoint = std::max(lastJoint, *std::max_element(vertex.Joints.begin(), vertex.Joints.end()));
    }
    if (unbalanced != 0) {
        writing.Context.Warn("value-repaired", window.Place, "the weights of {} vertices were scaled to sum to 1",
                             unbalanced);
    }
    if (lastJoint > 0xFFFF) {
        writing.Context.Fail("output-too-large", window.Place, "it uses joint {}, and glTF's last is 65535", lastJoint);
    }

    std::vector<std::array<int, 2>> accessors;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const VertexAttribute joints =
            lastJoint > 0xFF ? PackFours<std::uint16_t>(vertices, &VertexInfluences::Joints, set, ComponentType::UShort)
                             : PackFours<std::uint8_t>(vertices, &VertexInfluences::Joints, set, ComponentType::Byte);
        const VertexAttribute weights =
            keepsWeights ? sets[set][1]
                         : PackFours<float>(vertices, &VertexInfluences::Weights, set, ComponentType::Single);
        accessors.push_back(
            {writing.Binary.AddAttribute(joints, window.Count), writing.Binary.AddAttribute(weights, window.Count)});
    }
    return accessors;
}

}  // namespace maquette::formats::gltf::write
