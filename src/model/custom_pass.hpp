#pragma once

#include <cstddef>
#include <cstdint>

#include "model/part_painter.hpp"

namespace maquette::detail {

/// What of a part is posed, if any of it is. It serves all of a technique's passes, so that they share the result.
struct PosedRange {
    std::uint32_t VertexCount = 0;
    backend::PosedLayout Layout = backend::PosedLayout::Position;
};

PosedRange GetPosedRange(const PartRun& run, const RenderParameters* parameters);

/// Draws a run with a pass of the user's. It gives the program its instances in the way that it reads them, and does
/// for it whatever morphing and skinning it cannot.
class CustomPass {
public:
    CustomPass(const PartRun& run, const PassState& pass, const PassNeeds& needs, const PosedRange& range);

    /// Draws `count` instances from `first`, and returns how many draws that took.
    std::size_t Draw(const DrawContext& context, std::size_t first, std::size_t count) const;

private:
    /// Without what has no effect on the part.
    PartPose GetPose(std::size_t instance) const;
    /// Of the instances from `first`.
    void DrawBatch(DrawContext context, std::size_t first, std::span<const Matrix> worlds, PartPose pose) const;

    const PartRun& run_;
    const PassState& pass_;
    const PassNeeds& needs_;
    const PosedRange& range_;
    DeviceState& device_;
    struct CustomScratch& scratch_;
    bool isSkinned_;
    bool getsPalette_;    // The program skins the vertices itself.
    bool getsRigidSkin_;  // It would, but must not: each vertex is wholly on one bone, which is the identity.
    bool getsWhite_;      // For vertex colours that the part lacks.
    bool getsTints_;      // One an instance.
    bool getsBinormals_;  // Which the part lacks, and posing derives.
};

}  // namespace maquette::detail
