#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "formats/gltf/write/attributes.hpp"
#include "formats/gltf/write/materials.hpp"

namespace maquette::formats::gltf::write {

/// Turns parts into primitives.
class PrimitiveWriter {
public:
    PrimitiveWriter(Writing& writing, MaterialWriter& materials);

    /// A part that has primitives, as `mesh` draws it.
    JsonOutput Write(std::uint32_t index, const MeshData& mesh);

private:
    /// What a part is drawn with under one variant.
    struct Choice {
        int Variant;
        int Material;
        int Vertices;
    };

    /// What a primitive takes from its vertex set.
    struct Layout {
        VertexWindow Window;
        const VertexAttribute* Normals = nullptr;
        const VertexAttribute* Tangents = nullptr;
        const VertexAttribute* Colors = nullptr;
        std::vector<const VertexAttribute*> UvSets;  ///< Null for one of zeros.
        int Influences = 0;                          ///< The most that count, or 0 if it is rigid.
    };

    Layout ChooseLayout(const PartData& part, bool isSkinned, const Place& place) const;
    void ReportUnused(const Layout& layout) const;
    JsonOutput MapVariants(const PartData& part, std::span<const Choice> choices, Layout& layout);
    UvPlaces PlaceUvSets(int material, const VertexData& vertices, Layout& layout) const;
    JsonOutput WriteAttributes(const Layout& layout);
    JsonOutput WriteTargets(const Layout& layout, std::size_t count);
    int WriteIndices(const PartData& part);

    Writing* writing_;
    MaterialWriter* materials_;
    AttributeWriter attributes_;
    std::map<std::uint32_t, std::vector<Choice>> choices_;  ///< By part.
    std::map<std::tuple<int, std::uint32_t, std::uint32_t, PrimitiveType, bool>, int> indices_;
    std::map<std::tuple<int, std::uint32_t, std::uint32_t, int>, std::vector<std::array<int, 2>>> influences_;
};

}  // namespace maquette::formats::gltf::write
