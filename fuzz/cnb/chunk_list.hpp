#pragma once

// A container's offsets make it break when any chunk changes its size. So an input may instead be a list of chunks:
// a byte each for the asset type, the schema and whether to compress, and then each chunk as a mark, its id and its
// bytes.

#include <string>
#include <string_view>

#include "formats/cnb/compiled_layout.hpp"
#include "formats/cnb/container_writer.hpp"

namespace maquette::fuzz {

inline constexpr std::string_view ChunkMark = "\n--chunk:";

/// Stands for the type Maquette.Model.
inline constexpr char CompiledTypeByte = 'M';

inline formats::cnb::ContainerContents ParseChunkList(std::string_view list) {
    formats::cnb::ContainerContents contents;
    if (list.size() < 3) return contents;
    contents.Type = list[0] == CompiledTypeByte ? formats::cnb::GetGameType(formats::cnb::CompiledTypeName)
                                                : formats::cnb::AssetType{static_cast<std::uint8_t>(list[0])};
    contents.Schema = static_cast<std::uint8_t>(list[1]);
    contents.Compress = list[2] == 'z';
    for (std::size_t at = list.find(ChunkMark); at != std::string_view::npos;) {
        const std::size_t start = at + ChunkMark.size();
        at = list.find(ChunkMark, start);
        const std::string_view chunk = list.substr(start, at - start);
        if (chunk.size() < 4) continue;
        contents.Chunks.push_back(
            {std::string(chunk.substr(0, 4)), ToBytes(std::vector(chunk.begin() + 4, chunk.end())), 16});
    }
    return contents;
}

}  // namespace maquette::fuzz
