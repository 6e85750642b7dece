#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "formats/cnj/build_materials.hpp"
#include "formats/cnj/description.hpp"

namespace maquette::formats::cnj {

struct BuiltPart {
    PartData Data;
    bool IsSkinned = false;
    std::vector<float> Weights;  ///< One for each morph target.
    std::optional<ChannelData> WeightChannel;
    std::vector<std::pair<int, VariantPart>> Variants;  ///< By number, and without the index of the part.
};

/// Adds the vertices, indices and materials of parts. Parts that make the same use of the same bytes share them.
class PartBuilder {
public:
    /// Borrows all three.
    PartBuilder(LoadContext& context, const ModelDescription& description, ModelData& model)
        : context_(context), description_(description), model_(model), materials_(context, description, model) {}

    /// Empty, and reported, if it has nothing to draw.
    std::optional<BuiltPart> Build(const PartDescription& part);

private:
    /// What a part and its variants must agree on.
    struct Shape {
        const PartDescription* Owner = nullptr;
        bool HasJoints = false;
        bool IsFlat = false;  ///< Each corner of each triangle is a vertex, with the triangle's normal.
    };

    void BuildMorph(const PartDescription& part, BuiltPart& built);
    void BuildVariants(const Shape& shape, BuiltPart& built);
    void CheckIndices(const PartDescription& part);
    int ShareIndices(const PartDescription& part);
    int ShareVertices(const PartDescription& state, const Shape& shape, int material);
    VertexData BuildVertices(const PartDescription& state, const Shape& shape, bool hasColors);
    VertexData Flatten(const VertexData& vertices, const PartDescription& owner);

    LoadContext& context_;
    const ModelDescription& description_;
    ModelData& model_;
    PartMaterials materials_;
    // By the addresses of their sources, and by what was made of them.
    std::map<std::pair<const void*, IndexElementSize>, std::uint32_t> largestIndices_;
    std::set<const void*> usedVertices_;
    std::map<std::tuple<const void*, std::size_t, IndexElementSize, gltf::Mode>, int> indexSets_;
    std::map<std::tuple<const void*, std::size_t, std::uint32_t, const void*, std::size_t, const void*, bool, bool>,
             int>
        vertexSets_;
};

}  // namespace maquette::formats::cnj
