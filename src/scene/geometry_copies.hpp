#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "maquette/animation/affine_matrix.hpp"
#include "model/part_geometry.hpp"
#include "scene/box_tree.hpp"

namespace maquette::detail {

/// What moves a part's vertices. Either may be empty.
struct VertexMotion {
    std::span<const float> MorphWeights;
    std::span<const AffineMatrix> Palette;
};

/// What it takes to place the vertices of one buffer.
class VertexCopy {
public:
    /// Reads the buffer, unless it has not been written since.
    void Refresh(const BufferState& buffer);
    /// Reads the targets' positions, the first time.
    void AddMorphs(const MorphBuffer& morphs);

    /// Empty if the buffer has none.
    std::span<const Vector3> GetPositions() const { return positions_; }
    /// Writes the vertices from `first` up to `end`, at their own indices. Weights need AddMorphs.
    void Pose(const VertexMotion& pose, std::uint32_t first, std::uint32_t end, std::span<Vector3> posed) const;

private:
    struct Influence {
        std::uint32_t Joint;
        float Weight;
    };

    std::optional<std::uint64_t> writes_;
    std::vector<Vector3> positions_;
    std::vector<Influence> influences_;  // The same number for each vertex.
    std::vector<Vector3> morphs_;        // Target after target.
};

/// The triangles of one part.
struct TriangleCopy {
    /// Indices into the whole vertex buffer. A triangle that names a vertex outside it has one corner three times.
    std::vector<std::array<std::uint32_t, 3>> Corners;
    std::uint32_t FirstVertex = 0;
    std::uint32_t EndVertex = 0;
    /// Of the unposed triangles, by index. It is built once it has been missed ScansBeforeTree times.
    std::optional<BoxTree> Tree;
    int ScansBeforeTree = 0;
};

/// Copies of geometry on the CPU, each read from its device when it is first asked for and again when it has changed.
/// They do not keep their buffers alive.
class GeometryCopies {
public:
    struct Copy {
        const VertexCopy& Vertices;
        TriangleCopy& Triangles;
    };

    /// Of the finest level of a part, which must have triangles. It lasts until the next call.
    Copy Get(const PartGeometry& part);
    /// Frees copies whose buffers are gone. It looks at only a few each time.
    void Trim();
    std::size_t CountBuffers() const { return buffers_.size(); }

private:
    /// The type, vertex offset, start index and primitive count.
    using Window = std::tuple<PrimitiveType, int, int, int>;

    struct PartEntry {
        std::weak_ptr<const void> Owner;
        std::weak_ptr<const BufferState> Indices;
        std::tuple<Window, std::uint64_t, std::uint64_t> Source;  ///< With the writes of both buffers.
        TriangleCopy Triangles;
    };
    struct BufferEntry {
        std::weak_ptr<const BufferState> Buffer;
        VertexCopy Vertices;
        /// By PartLevels alone, whose window may change in every frame, or else by index buffer and window.
        std::map<std::pair<const void*, Window>, PartEntry> Parts;
    };

    std::map<const BufferState*, BufferEntry> buffers_;
    const BufferState* lastTrimmed_ = nullptr;
};

/// What a scene draws of a part from close by.
const PartGeometry& GetFinestLevel(const PartGeometry& part);

}  // namespace maquette::detail
