#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maquette/asset/model_data.hpp"

/// The making of levels of detail.
namespace maquette::levels {

/// A part's triangles over just the vertices that they use, which are numbered afresh.
struct PartSurface {
    /// `part` is one of the model's, and has triangles.
    PartSurface(const ModelData& model, std::size_t part);

    /// Its values for these vertices. Empty if the part has no such attribute.
    std::vector<Vector4> Read(VertexElementUsage usage, int usageIndex = 0) const;
    /// The place of one of these vertices in Vertices.
    std::uint32_t Locate(std::uint32_t vertex) const { return Part.VertexOffset + Sources[vertex]; }

    const PartData& Part;
    const VertexData& Vertices;
    std::vector<std::uint32_t> Sources;  ///< For each vertex, the index that the part knows it by.
    std::vector<std::uint32_t> Corners;  ///< A triangle list.
    std::vector<Vector3> Positions;
    // For each vertex, the first that equals it, under every variant.
    std::vector<std::uint32_t> Twins;        ///< In everything.
    std::vector<std::uint32_t> SmoothTwins;  ///< In everything but the normal and the tangents.
};

/// Lists of numbers, one for each key, in one array.
class NumberLists {
public:
    /// List k has each i for which keys[i] is k, in order.
    NumberLists(std::span<const std::uint32_t> keys, std::size_t keyCount);

    std::span<const std::uint32_t> operator[](std::uint32_t key) const {
        return std::span(numbers_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> numbers_;
};

/// `corners` with each vertex replaced by its twin, and without the triangles that then have one twice.
std::vector<std::uint32_t> Weld(std::span<const std::uint32_t> corners, std::span<const std::uint32_t> twins);

}  // namespace maquette::levels
