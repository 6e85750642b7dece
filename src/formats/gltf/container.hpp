#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/load_context.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::formats::gltf {

inline constexpr std::uint32_t JsonChunkType = 0x4E4F534A;
inline constexpr std::uint32_t BinaryChunkType = 0x004E4942;

struct Container {
    std::string_view Json;        ///< A view of the file's bytes.
    std::optional<Bytes> Binary;  ///< A GLB's BIN chunk.
};

/// Finds the chunks of a .glb. Any other file is taken to be all JSON.
Container OpenContainer(const LoadContext& context, const Bytes& file);

}  // namespace maquette::formats::gltf
