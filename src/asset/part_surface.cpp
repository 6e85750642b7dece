#include "asset/part_surface.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace maquette::levels {
namespace {

std::vector<std::uint32_t> ListPartCorners(const ModelData& model, const PartData& part) {
    const IndexData* indices = part.Indices < 0 ? nullptr : &model.IndexSets[static_cast<std::size_t>(part.Indices)];
    const bool isStrip = part.PrimitiveType == PrimitiveType::TriangleStrip;
    std::vector<std::uint32_t> corners;
    corners.reserve(std::size_t{part.PrimitiveCount} * 3);
    for (std::uint32_t triangle = 0; triangle < part.PrimitiveCount; ++triangle) {
        const std::uint32_t first = part.StartIndex + (isStrip ? triangle : triangle * 3);
        const std::uint32_t odd = isStrip ? triangle % 2 : 0;
        for (const std::uint32_t element : {first, first + 1 + odd, first + 2 - odd}) {
            corners.push_back(indices != nullptr ? indices->Get(element) : element);
        }
    }
    return corners;
}

bool IsShading(VertexElementUsage usage) {
    using enum VertexElementUsage;
    return usage == Normal || usage == Tangent || usage == Binormal;
}

/// Sorts vertices into classes that are equal in all the values that it has been shown.
class TwinFinder {
public:
    explicit TwinFinder(const PartSurface& surface)
        : surface_(surface), classes_(surface.Sources.size()), keys_(classes_.size()) {}

    void Compare(const VertexData& vertices, bool shading) {
        for (const VertexAttribute& attribute : vertices.Attributes) {
            if (IsShading(attribute.Usage) != shading) continue;
            Split([&attribute](std::uint32_t vertex) { return attribute.Get(vertex); });
        }
        for (const MorphTargetData& target : vertices.MorphTargets) {
            const SharedArray<Vector3>& deltas = shading ? target.Normals : target.Positions;
            if (!deltas.empty()) Split([&deltas](std::uint32_t vertex) { return Vector4(deltas[vertex], 0); });
        }
    }

    std::vector<std::uint32_t> GetTwins() const {
        std::vector<std::uint32_t> firsts(classCount_, ~0U);
        std::vector<std::uint32_t> twins(classes_.size());
        for (std::uint32_t vertex = 0; vertex < twins.size(); ++vertex) {
            std::uint32_t& first = firsts[classes_[vertex]];
            twins[vertex] = first = std::min(first, vertex);
        }
        return twins;
    }

private:
    struct Key {
        std::uint32_t Class;
        Vector4 Value;
    };
    static_assert(sizeof(Key) == 20, "Keys are compared as bytes.");

    template <class GetValue>
    void Split(const GetValue& getValue) {
        if (classCount_ == classes_.size()) return;
        for (std::uint32_t vertex = 0; vertex < keys_.size(); ++vertex) {
            // Adding zero turns -0 into 0.
            keys_[vertex] = {classes_[vertex], getValue(surface_.Locate(vertex)) + Vector4()};
        }
        classCount_ = meshopt_generateVertexRemap(classes_.data(), nullptr, keys_.size(), keys_.data(), keys_.size(),
                                                  sizeof(Key));
    }

    const PartSurface& surface_;
    std::vector<std::uint32_t> classes_;
    std::vector<Key> keys_;
    std::size_t classCount_ = 1;
};

std::vector<const VertexData*> ListVertexSets(const ModelData& model, std::size_t part) {
    std::vector sets = {&model.VertexSets[static_cast<std::size_t>(model.Parts[part].Vertices)]};
    for (const VariantData& variant : model.Variants) {
        const auto found = std::ranges::lower_bound(variant.Parts, static_cast<int>(part), {}, &VariantPart::Part);
        if (found == variant.Parts.end() || found->Part != static_cast<int>(part) || found->Vertices < 0) continue;
        const VertexData* set = &model.VertexSets[static_cast<std::size_t>(found->Vertices)];
        if (std::ranges::find(sets, set) == sets.end()) sets.push_back(set);
    }
    return sets;
}

}  // namespace

PartSurface::PartSurface(const ModelData& model, std::size_t part)
    : Part(model.Parts[part]),
      Vertices(model.VertexSets[static_cast<std::size_t>(Part.Vertices)]),
      Corners(ListPartCorners(model, Part)) {
    const auto [least, most] = std::ranges::minmax(Corners);
    std::vector<std::uint32_t> numbers(std::size_t{most - least} + 1, ~0U);
    for (std::uint32_t& corner : Corners) {
        std::uint32_t& number = numbers[corner - least];
        if (number == ~0U) {
            number = static_cast<std::uint32_t>(Sources.size());
            Sources.push_back(corner);
        }
        corner = number;
    }
    Positions.reserve(Sources.size());
    for (const Vector4& position : Read(VertexElementUsage::Position)) {
        // The simplifier matches positions as bytes, and adding zero turns -0 into 0.
        Positions.push_back(Vector3(position.X, position.Y, position.Z) + Vector3());
    }

    const std::vector<const VertexData*> sets = ListVertexSets(model, part);
    TwinFinder finder(*this);
    for (const VertexData* set : sets) finder.Compare(*set, false);
    SmoothTwins = finder.GetTwins();
    for (const VertexData* set : sets) finder.Compare(*set, true);
    Twins = finder.GetTwins();
}

std::vector<Vector4> PartSurface::Read(VertexElementUsage usage, int usageIndex) const {
    const VertexAttribute* attribute = Vertices.Find(usage, usageIndex);
    std::vector<Vector4> values(attribute != nullptr ? Sources.size() : 0);
    for (std::uint32_t vertex = 0; vertex < values.size(); ++vertex) values[vertex] = attribute->Get(Locate(vertex));
    return values;
}

NumberLists::NumberLists(std::span<const std::uint32_t> keys, std::size_t keyCount)
    : starts_(keyCount + 1), numbers_(keys.size()) {
    for (const std::uint32_t key : keys) ++starts_[key];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t number = keys.size(); number-- > 0;) {
        numbers_[--starts_[keys[number]]] = static_cast<std::uint32_t>(number);
    }
}

std::vector<std::uint32_t> Weld(std::span<const std::uint32_t> corners, std::span<const std::uint32_t> twins) {
    std::vector<std::uint32_t> welded;
    welded.reserve(corners.size());
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const std::uint32_t a = twins[corners[first]];
        const std::uint32_t b = twins[corners[first + 1]];
        const std::uint32_t c = twins[corners[first + 2]];
        if (a != b && b != c && c != a) welded.insert(welded.end(), {a, b, c});
    }
    return welded;
}

}  // namespace maquette::levels
