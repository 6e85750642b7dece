#pragma once

#include <cstddef>
#include <span>

#include "formats/byte_reader.hpp"

namespace maquette::formats::xnb {

/// What each frame but the last expands to.
inline constexpr std::uint32_t LzxFrameSize = 0x8000;

/// Expands XNA's frames of LZX, with a window of 64 KiB, until `output` is full. Refuses damaged data.
/// The coding is that of Microsoft's [MS-PATCH] "LZX DELTA Compression and Decompression", without its extensions.
void ExpandLzx(ByteReader& input, std::span<std::byte> output);

}  // namespace maquette::formats::xnb
