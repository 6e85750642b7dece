#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "formats/gltf/write/writing.hpp"

namespace maquette::formats::gltf::write {

/// The run of a vertex set that a primitive takes. It is not empty.
struct VertexWindow {
    int Set = 0;
    std::uint32_t First = 0;
    std::uint32_t Count = 0;
    /// Of a part with a stock effect: colours are sRGB, and nothing is worth making a reader need an extension for.
    bool IsStock = false;
    formats::Place Place;
};

/// An attribute that starts at the window's first vertex.
VertexAttribute CutWindow(const VertexAttribute& attribute, const VertexWindow& window);

/// Writes vertex data in a form that glTF has, and once however many primitives take it. Each Add returns an accessor.
class AttributeWriter {
public:
    explicit AttributeWriter(Writing& writing) : writing_(&writing) {}

    /// One of the model's positions, normals, tangents, texture coordinates or colours.
    int Add(const VertexAttribute& attribute, const VertexWindow& window);
    /// For a UV set that a material or a later set needs, and that the vertices lack.
    int AddZeroUvs(std::uint32_t count);
    /// One of a morph target's arrays. Only its positions may be empty.
    int AddDeltas(const SharedArray<Vector3>& deltas, const VertexWindow& window, bool arePositions);

private:
    /// The first value's address, the stride, the count, the format, the usage, and what tells two uses apart.
    using Key = std::tuple<const void*, std::uint32_t, std::uint32_t, VertexElementFormat, VertexElementUsage, int>;

    template <class Write>
    int Share(const Key& key, const Write& write);
    int Convert(const VertexAttribute& attribute, const VertexWindow& window);
    std::size_t Repair(VertexElementUsage usage, std::vector<Vector4>& values, const VertexWindow& window);
    const std::vector<Vector3>& GetSurfaceNormals(int set);

    Writing* writing_;
    std::map<Key, int> accessors_;
    std::map<int, std::vector<Vector3>> surfaceNormals_;
};

}  // namespace maquette::formats::gltf::write
