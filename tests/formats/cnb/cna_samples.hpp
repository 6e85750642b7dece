#pragma once

// An asset of each of CNA's types that Maquette reads.

#include <vector>

#include "formats/cnb/container_writer.hpp"

namespace maquette::test {

/// A skinned, morphed triangle, with every chunk of the schema.
formats::cnb::ContainerContents MakeSchema1Model();

/// Two parentless bones and a child; two parts that are windows on one pair of buffers; one effect of each kind.
formats::cnb::ContainerContents MakeSchema2Model();

/// Two tracks of bones, which share a key.
formats::cnb::ContainerContents MakeCompiledClip();

struct StoredLevels {
    std::uint32_t Format;
    std::vector<std::size_t> Sizes;
};

/// `header` is the width, height, depth, faces and levels. The texels' bytes count up from 1 through the file.
formats::cnb::ContainerContents MakeCnbTexture(formats::cnb::AssetType type, const std::vector<std::uint32_t>& header,
                                               const std::vector<StoredLevels>& representations);

}  // namespace maquette::test
