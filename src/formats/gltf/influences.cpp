#include "formats/gltf/influences.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace maquette::formats::gltf {
namespace {

constexpr std::size_t MaxSets = 2;
constexpr std::size_t PerSet = 4;
// Above the rounding of a sum of floats, and below one step of a 16-bit weight.
constexpr float SumTolerance = 1e-5F;

struct InfluenceSet {
    Elements Joints;
    Elements Weights;
};

struct InfluenceUser {
    std::uint32_t JointCount;  ///< Of its skin.
    formats::Place Place;
};

struct Influence {
    float Joint = 0;
    float Weight = 0;
};

/// How many vertices needed each repair.
struct Repairs {
    std::uint32_t Renormalized = 0;
    std::uint32_t Unweighted = 0;
    std::uint32_t Truncated = 0;
    std::uint32_t StrayJoints = 0;
};

std::vector<InfluenceSet> ReadSets(const Reading& reading, const VertexRequest& request, std::uint32_t count) {
    const auto attributes = request.Primitive->Attributes.Of(reading.Document.Attributes);
    const auto read = [&](const Attribute& attribute) {
        Elements elements = ReadVertexElements(reading, attribute, count, request.Place);
        if (elements.Shape != Shape::Vec4) {
            reading.Accessors.FailShape(attribute.Accessor, "VEC4", "joints and weights", request.Place);
        }
        return elements;
    };

    std::vector<InfluenceSet> sets;
    for (int set = 0;; ++set) {
        const Attribute joints{Semantic::Joints, set, FindAccessor(attributes, Semantic::Joints, set)};
        const Attribute weights{Semantic::Weights, set, FindAccessor(attributes, Semantic::Weights, set)};
        if (joints.Accessor == None || weights.Accessor == None) return sets;
        InfluenceSet& added = sets.emplace_back(InfluenceSet{read(joints), read(weights)});
        added.Joints.Normalized = false;
        if (added.Weights.Component != Component::Float && !std::exchange(added.Weights.Normalized, true)) {
            reading.Context.Warn(
                "attribute-not-normalized", request.Place,
                "WEIGHTS_{} holds integers but is not marked \"normalized\"; it was read as if it were", set);
        }
    }
}

bool HasUsableTypes(const InfluenceSet& set) {
    return (set.Joints.Component == Component::Byte || set.Joints.Component == Component::UShort) &&
           set.Weights.Component != Component::UInt;
}

bool NeedsNoRepair(std::span<const InfluenceSet> sets, std::size_t count, std::uint32_t jointCount) {
    if (sets.size() > MaxSets || !std::all_of(sets.begin(), sets.end(), HasUsableTypes)) return false;
    constexpr std::size_t blockSize = 256;
    std::array<float, blockSize * PerSet> joints{};
    std::array<float, blockSize * PerSet> weights{};
    for (std::size_t first = 0; first < count; first += blockSize) {
        const std::size_t size = std::min(blockSize, count - first);
        std::array<float, blockSize> sums{};
        bool isSound = true;
        for (const InfluenceSet& set : sets) {
            set.Joints.Decode(first, size, joints.data());
            set.Weights.Decode(first, size, weights.data());
            for (std::size_t i = 0; i < size * PerSet; ++i) {
                isSound &= joints[i] < static_cast<float>(jointCount);
                isSound &= weights[i] >= 0;
                sums[i / PerSet] += weights[i];
            }
        }
        for (std::size_t i = 0; i < size; ++i) isSound &= std::abs(sums[i] - 1) <= SumTolerance;
        if (!isSound) return false;
    }
    return true;
}

void DecodeVertex(std::span<const InfluenceSet> sets, std::size_t vertex, std::vector<Influence>& influences) {
    influences.clear();
    for (const InfluenceSet& set : sets) {
        std::array<float, PerSet> joints{};
        std::array<float, PerSet> weights{};
        set.Joints.Decode(vertex, 1, joints.data());
        set.Weights.Decode(vertex, 1, weights.data());
        for (std::size_t i = 0; i < PerSet; ++i) influences.push_back({joints[i], weights[i]});
    }
}

/// Refuses a weighted joint that the skin lacks, and points an unweighted one at joint 0.
void RepairJoints(const LoadContext& context, const InfluenceUser& request, std::size_t vertex,
                  std::span<Influence> influences, Repairs& repairs) {
    const auto limit = static_cast<float>(std::min<std::uint32_t>(request.JointCount, 0x10000));
    bool hasStray = false;
    for (Influence& influence : influences) {
        if (influence.Joint >= 0 && influence.Joint < limit) continue;
        if (influence.Weight > 0) {
            context.Fail("joint-out-of-range", request.Place, "vertex {} uses joint {}, but the skin has only {}",
                         vertex, influence.Joint, request.JointCount);
        }
        influence.Joint = 0;
        hasStray = true;
    }
    repairs.StrayJoints += hasStray ? 1 : 0;
}

/// Leaves at most eight influences, whose weights sum to 1.
void RepairWeights(std::vector<Influence>& influences, Repairs& repairs) {
    bool isOff = false;
    for (Influence& influence : influences) {
        if (influence.Weight >= 0 && influence.Weight <= std::numeric_limits<float>::max()) continue;
        influence.Weight = 0;
        isOff = true;
    }
    bool isTruncated = false;
    if (influences.size() > MaxSets * PerSet) {
        std::stable_sort(influences.begin(), influences.end(),
                         [](const Influence& a, const Influence& b) { return a.Weight > b.Weight; });
        isTruncated = influences[MaxSets * PerSet].Weight > 0;
        influences.resize(MaxSets * PerSet);
    }

    double sum = 0;
    for (const Influence& influence : influences) sum += influence.Weight;
    if (sum == 0) {
        influences[0].Weight = 1;
        ++repairs.Unweighted;
        return;
    }
    for (Influence& influence : influences) influence.Weight = static_cast<float>(influence.Weight / sum);
    if (isTruncated) {
        ++repairs.Truncated;
    } else if (isOff || std::abs(sum - 1) > SumTolerance) {
        ++repairs.Renormalized;
    }
}

void ReportRepairs(LoadContext& context, const Repairs& repairs, const Place& place) {
    if (repairs.Renormalized != 0) {
        context.Warn("weights-renormalized", place,
                     "the weights of {} vertices did not sum to 1; they were renormalised", repairs.Renormalized);
    }
    if (repairs.Unweighted != 0) {
        context.Warn("weights-zero", place, "{} vertices have no weight; each follows its first joint",
                     repairs.Unweighted);
    }
    if (repairs.Truncated != 0) {
        context.Warn("influences-dropped", place, "{} vertices have more than eight joints; the heaviest were kept",
                     repairs.Truncated);
    }
    if (repairs.StrayJoints != 0) {
        context.Warn("joints-repaired", place,
                     "{} vertices name a joint that the skin lacks, with no weight; it is ignored",
                     repairs.StrayJoints);
    }
}

std::vector<InfluenceSet> Repair(LoadContext& context, const InfluenceUser& request, std::span<const InfluenceSet> sets,
                                 std::uint32_t count) {
    const std::size_t setCount = std::min(sets.size(), MaxSets);
    context.Spend(count, setCount * PerSet * (sizeof(std::uint16_t) + sizeof(float)), request.Place);
    std::array<std::vector<std::uint16_t>, MaxSets> joints;
    std::array<std::vector<float>, MaxSets> weights;
    for (std::size_t set = 0; set < setCount; ++set) {
        joints[set].reserve(count * PerSet);
        weights[set].reserve(count * PerSet);
    }

    Repairs repairs;
    std::vector<Influence> influences;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        DecodeVertex(sets, vertex, influences);
        RepairJoints(context, request, vertex, influences, repairs);
        RepairWeights(influences, repairs);
        for (std::size_t i = 0; i < influences.size(); ++i) {
            joints[i / PerSet].push_back(static_cast<std::uint16_t>(influences[i].Joint));
            weights[i / PerSet].push_back(influences[i].Weight);
        }
    }
    ReportRepairs(context, repairs, request.Place);

    std::vector<InfluenceSet> repaired;
    repaired.reserve(setCount);
    for (std::size_t set = 0; set < setCount; ++set) {
        repaired.push_back(
            {{ToBytes(std::move(joints[set])), count, PerSet * sizeof(std::uint16_t), Component::UShort, Shape::Vec4},
             {ToBytes(std::move(weights[set])), count, PerSet * sizeof(float), Component::Float, Shape::Vec4}});
    }
    return repaired;
}

void AddSets(LoadContext& context, const InfluenceUser& request, std::vector<InfluenceSet> sets, VertexData& vertices) {
    if (!NeedsNoRepair(sets, vertices.Count, request.JointCount)) sets = Repair(context, request, sets, vertices.Count);
    int usageIndex = 0;
    for (InfluenceSet& set : sets) {
        vertices.Attributes.push_back(
            ToAttribute(std::move(set.Joints), VertexElementUsage::BlendIndices, usageIndex, PerSet));
        vertices.Attributes.push_back(
            ToAttribute(std::move(set.Weights), VertexElementUsage::BlendWeight, usageIndex, PerSet));
        ++usageIndex;
    }
}

}  // namespace

bool HasInfluences(const Document& document, const Primitive& primitive) {
    const auto attributes = primitive.Attributes.Of(document.Attributes);
    return FindAccessor(attributes, Semantic::Joints) != None && FindAccessor(attributes, Semantic::Weights) != None;
}

void ReadInfluences(const Reading& reading, const VertexRequest& request, VertexData& vertices) {
    AddSets(reading.Context, {request.JointCount, request.Place}, ReadSets(reading, request, vertices.Count), vertices);
}

void AddInfluences(LoadContext& context, const Elements& joints, const Elements& weights, std::uint32_t jointCount,
                   const Place& place, VertexData& vertices) {
    AddSets(context, {jointCount, place}, {{joints, weights}}, vertices);
}

}  // namespace maquette::formats::gltf
