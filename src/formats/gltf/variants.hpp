#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "asset/mesh_processing.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/reading.hpp"

// KHR_materials_variants.
namespace maquette::formats::gltf {

/// The material for each variant that the primitive maps. CheckReferences has vouched for both.
std::map<int, int> ReadVariantMaterials(const Reading& reading, const Primitive& primitive, const Place& place);

/// What a material reads of a primitive's vertices.
struct VertexView {
    gltf::UvSources UvSources = DefaultUvSources;
    std::optional<int> TangentSet;  ///< Which of the two, if tangents must be computed.
};

/// The fewest views that serve all of one primitive's materials. Nearly always that is one.
class VertexViews {
public:
    /// Returns the index of the view that serves this one.
    std::size_t Add(const LoadContext& context, const VertexView& view, const Place& place);

    std::span<const VertexView> Get() const { return views_; }
    /// The n of every TEXCOORD_n that a view reads, starting with the first view's two.
    std::span<const int> GetUvSets() const { return uvSets_; }

    /// Gives vertices that have those UV sets every view's tangents, which may add vertices.
    void GenerateTangents(LoadContext& context, Geometry& triangles, const Place& place) const;

    /// One view of such vertices, sharing their data.
    VertexData Select(const VertexData& vertices, const VertexView& view) const;

private:
    int FindUvSet(const VertexView& view, int set) const;

    std::vector<VertexView> views_;
    std::vector<int> uvSets_;
};

}  // namespace maquette::formats::gltf
