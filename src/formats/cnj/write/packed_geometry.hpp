#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/cnj/vertex_layouts.hpp"
#include "formats/load_context.hpp"
#include "maquette/asset/geometry_data.hpp"

namespace maquette::formats::cnj {

class JointPalette;

struct JointInfluence {
    std::size_t Joint = 0;
    float Weight = 0;
};

/// Reads a skinned vertex's joints and weights. Those that it lacks have no weight.
class InfluenceReader {
public:
    explicit InfluenceReader(const VertexData& vertices);
    std::array<JointInfluence, 8> Read(std::uint32_t vertex) const;

private:
    std::array<const VertexAttribute*, 2> joints_{};
    std::array<const VertexAttribute*, 2> weights_{};
};

/// A part on its own, since in CNJ a part covers the whole of its buffers.
struct SeparatePart {
    std::vector<std::uint32_t> Sources;  ///< The vertices that it uses, in their order in the set.
    Bytes Indices;                       ///< Into those. Triangles are a list with counter-clockwise fronts.
};

/// The part has at least one primitive.
SeparatePart SeparateFromBuffers(const ModelData& model, const PartData& part, LoadContext& context);

/// What a material needs of a part's vertices.
struct VertexNeeds {
    bool Normals = false;
    bool Tangents = false;
    bool MakeUpTangents = false;  ///< If there are none, since CNA's PBR effects take no layout without them.
    bool SecondCoordinates = false;
    bool Colors = false;
    bool EncodeColors = false;  ///< From linear to sRGB, for an effect that writes colour unchanged.

    bool operator==(const VertexNeeds&) const = default;
};

struct VertexSidecars {
    std::uint32_t Stride = 0;
    Bytes Vertices;
    Bytes Morphs;  ///< Empty if there are no targets.
};

/// Packs vertices in the smallest layout that meets the needs, and reports what that leaves out.
/// `palette` is null unless they are drawn with a skin.
VertexSidecars PackVertices(const VertexData& vertices, std::span<const std::uint32_t> sources,
                            const VertexNeeds& needs, const JointPalette* palette, LoadContext& context,
                            const Place& place);

}  // namespace maquette::formats::cnj
