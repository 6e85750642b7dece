#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/part_geometry.hpp"

namespace maquette::detail {

/// What bends one instance of a part. Either may be empty.
struct PartPose {
    std::span<const AffineMatrix> Palette;
    std::span<const float> MorphWeights;

    bool operator==(const PartPose& other) const;
};

/// A device's posed vertices. Each pose of a part is computed once a frame, whichever draws and passes ask for it. It
/// keeps its memory from frame to frame.
class PoseCache {
public:
    PoseCache();

    /// `vertexCount` of the part's vertices from its VertexOffset. Throws GraphicsException if they are more than the
    /// device can bind.
    backend::VertexStream Get(DeviceState& device, const PartGeometry& geometry, std::uint32_t vertexCount,
                              backend::PosedLayout layout, const PartPose& pose);

private:
    struct Entry {
        std::size_t KeyStart;
        std::size_t KeySize;
        std::uint32_t Next;  ///< In its bucket.
        backend::FrameSlice Vertices;
    };

    std::vector<VertexDeclaration> declarations_;  // By PosedLayout.
    std::uint64_t frame_ = 0;
    std::string key_;
    std::string keys_;  // The bytes of all that each entry was made from.
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> buckets_;
};

}  // namespace maquette::detail
