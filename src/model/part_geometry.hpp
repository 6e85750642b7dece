#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "graphics/device_state.hpp"
#include "maquette/model/model_mesh_part.hpp"

namespace maquette::detail {

/// The morph targets of a vertex buffer.
struct MorphBuffer {
    VertexBuffer Vertices;
    std::shared_ptr<backend::Buffer> Deltas;
    backend::MorphStream Stream;
};

class PartLevels;

/// All that a part draws with but its effect. Its ranges lie inside its buffers, unless it has no primitives.
struct PartGeometry : MeshPartGeometry {
    std::shared_ptr<const MorphBuffer> Morphs;
    std::vector<std::pair<std::size_t, SamplerState>> Samplers;  ///< By slot. They win over the effect's.
    /// What a scene draws in its place. Null if the geometry has one level and never changes.
    std::shared_ptr<PartLevels> Levels;

    static constexpr std::size_t MostOverrides = 4;

    bool operator==(const PartGeometry&) const = default;

    bool IsMorphed() const { return Morphs && Morphs->Vertices == VertexBuffer; }
    bool HasWeights() const;
    /// Draws with the applied pass, whose samplers it may replace. `mirrored` swaps its front and back. The
    /// elements of `overrides` win over the part's own. One that steps by vertex starts at the part's VertexOffset.
    void Draw(DeviceState& device, backend::Deformation deform, std::uint32_t instanceCount, bool mirrored,
              std::span<const backend::VertexStream> overrides = {}) const;
};

}  // namespace maquette::detail
