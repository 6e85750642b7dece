#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/cnb/container_layout.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::formats::cnb {

struct ChunkContents {
    std::string Id;  ///< Four printable characters.
    Bytes Data;
    std::uint32_t Alignment = 4;
    bool Mandatory = true;
};

struct ContainerContents {
    AssetType Type = AssetType::Model;
    std::uint32_t Schema = 1;
    std::string TypeName;  ///< If it and the content name are empty, there is no CMET chunk.
    std::string ContentName;
    std::vector<Reference> References;
    std::vector<ChunkContents> Chunks;
    bool Compress = false;  ///< Each of Chunks that Zstandard makes smaller.
};

/// The file, laid out as CNA's own writer does.
Bytes WriteContainer(const ContainerContents& contents);

}  // namespace maquette::formats::cnb
