#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "maquette/asset/model_data.hpp"
#include "maquette/asset/texture_data.hpp"

namespace maquette::command {

/// The size of a model's bulk data, in bytes. What several of its pieces share counts once.
struct MemoryUse {
    std::uint64_t Vertices = 0;
    std::uint64_t Indices = 0;
    std::uint64_t MorphTargets = 0;
    std::uint64_t Instances = 0;
    std::uint64_t Animation = 0;  ///< Keys and inverse bind matrices.
    std::uint64_t Textures = 0;   ///< As a GPU holds them: DXT stays compressed, and generated mip levels count.

    std::uint64_t GetTotal() const { return Vertices + Indices + MorphTargets + Instances + Animation + Textures; }
};

/// `textures` is what DecodeImages gave.
MemoryUse MeasureMemory(const ModelData& model, std::span<const std::optional<TextureData>> textures);

}  // namespace maquette::command
