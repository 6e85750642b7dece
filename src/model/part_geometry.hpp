#pragma once

#include <memory>

#include "graphics/device_state.hpp"

namespace maquette::detail {

/// The morph targets of a vertex buffer.
struct MorphBuffer {
    std::shared_ptr<backend::Buffer> Deltas;
    backend::MorphStream Stream;
};

/// What a part draws. Its ranges lie inside its buffers, unless it has no primitives.
struct PartGeometry {
    VertexBuffer Vertices;
    IndexBuffer Indices;
    std::shared_ptr<const MorphBuffer> Morphs;
    PrimitiveType Type = PrimitiveType::TriangleList;
    Winding FrontFace = Winding::Clockwise;
    int VertexOffset = 0;
    int NumVertices = 0;
    int StartIndex = 0;
    int PrimitiveCount = 0;

    bool operator==(const PartGeometry&) const = default;

    /// Draws with the applied pass. The part is morphed if `deform` has weights. `mirrored` swaps its front and back.
    void Draw(DeviceState& device, backend::Deformation deform, std::uint32_t instanceCount, bool mirrored) const;
};

}  // namespace maquette::detail
