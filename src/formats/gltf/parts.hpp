#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/vertices.hpp"

namespace maquette::formats::gltf {

/// Turns primitives into parts. Those that read the same accessors in the same way share their vertices and indices.
class PartReader {
public:
    /// Borrows `uvSources`, which has an entry for each material of the file.
    PartReader(const Reading& reading, const std::vector<UvSources>& uvSources);

    /// Appends a part to the model, unless the primitive has nothing to draw. Sets the request's UV sources.
    void Read(VertexRequest request);

private:
    /// What must be computed for triangles before they can be drawn.
    struct Needs {
        bool Normals = false;
        std::optional<int> TangentSet;  ///< The UV set of the normal map.
    };
    using Key = std::vector<int>;

    int ReadMaterial(const Primitive& primitive, const Place& place);
    Needs FindNeeds(const VertexRequest& request, const MaterialData& material) const;
    std::optional<Key> MakeKey(const VertexRequest& request) const;
    int ShareVertices(const VertexRequest& request);
    int ShareIndices(const Primitive& primitive, std::uint32_t vertexCount, const Place& place);
    void Generate(const VertexRequest& request, const Needs& needs, PartData& part);
    Geometry GenerateGeometry(const VertexRequest& request, const Needs& needs);

    Reading reading_;
    const std::vector<UvSources>* uvSources_;
    int defaultMaterial_ = None;
    std::vector<std::uint32_t> positionUses_;  ///< For each accessor.
    std::vector<int> indexSets_;               ///< For each accessor, or None.
    std::map<Key, int> vertexSets_;
    std::map<Key, PartData> generated_;
};

}  // namespace maquette::formats::gltf
