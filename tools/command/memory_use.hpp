#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "maquette/asset/model_data.hpp"
#include "maquette/math/point.hpp"

namespace maquette::command {

/// The size of a model's bulk data, in bytes. What several of its pieces share counts once.
struct MemoryUse {
    std::uint64_t Vertices = 0;
    std::uint64_t Indices = 0;
    std::uint64_t MorphTargets = 0;
    std::uint64_t Instances = 0;
    std::uint64_t Animation = 0;  ///< Keys and inverse bind matrices.
    std::uint64_t Textures = 0;   ///< Decoded, with every mip level.

    std::uint64_t GetTotal() const { return Vertices + Indices + MorphTargets + Instances + Animation + Textures; }
};

/// `imageSizes` has the width and height of each image that was decoded.
MemoryUse MeasureMemory(const ModelData& model, std::span<const std::optional<Point>> imageSizes);

}  // namespace maquette::command
