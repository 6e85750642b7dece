#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/reading.hpp"
#include "formats/gltf/variants.hpp"
#include "formats/gltf/vertices.hpp"

namespace maquette::formats::gltf {

/// Turns primitives into parts. Those that read the same accessors in the same way share their vertices and indices.
class PartReader {
public:
    /// Borrows `uvSources`, which has an entry for each material of the file. Adds the model's variants, without parts.
    PartReader(const Reading& reading, const std::vector<UvSources>& uvSources);

    /// Appends a part to the model, unless the primitive has nothing to draw. Sets the request's UV sets.
    void Read(VertexRequest request);

private:
    /// What must be computed for triangles before they can be drawn.
    struct Needs {
        bool Normals = false;
        std::optional<int> TangentSet;  ///< The UV set of the normal map.
    };
    struct SharedVertices {
        VertexData Vertices;
        std::vector<bool> IsBroken;  ///< As RepairBrokenVertices returns it.
        int Set = None;              ///< Once a part draws them as they are.
    };
    using Key = std::vector<int>;

    int ReadMaterial(const Primitive& primitive, const Place& place);
    const UvSources& GetUvSources(int material) const;
    Needs FindNeeds(const VertexRequest& request, int materialIndex) const;
    void ReadGeometry(const VertexRequest& request, const Needs& needs, PartData& part);
    void ReadWithVariants(VertexRequest request, int material, PartData& part);
    void ReadViews(const VertexRequest& request, const VertexViews& views, bool needsNormals, PartData& part);
    std::optional<Key> MakeKey(const VertexRequest& request) const;
    int ShareVertices(const VertexRequest& request);
    int ShareIndices(const Primitive& primitive, std::uint32_t vertexCount, const Place& place);
    void Generate(const VertexRequest& request, const Needs& needs, PartData& part);
    SharedVertices* FindSharedVertices(const VertexRequest& request);
    VertexData ReadOwnVertices(const VertexRequest& request) const;
    VertexData ReadSoundVertices(const VertexRequest& request);
    Geometry ReadTriangles(const VertexRequest& request, bool needsNormals);
    void UseTriangles(Geometry& triangles, PartData& part);

    Reading reading_;
    const std::vector<UvSources>* uvSources_;
    std::set<int> animatedAnisotropy_;  ///< The materials whose strength a clip changes.
    int defaultMaterial_ = None;
    std::vector<std::uint32_t> positionUses_;  ///< For each accessor.
    std::vector<int> indexSets_;               ///< For each accessor, or None.
    std::map<Key, SharedVertices> vertexSets_;
    std::map<Key, PartData> generated_;
};

}  // namespace maquette::formats::gltf
