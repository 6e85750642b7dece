#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/cnb/container.hpp"
#include "formats/cnb/name_table.hpp"
#include "maquette/formats/load_clip.hpp"

namespace maquette::formats::cnb {

/// An AnimationClip asset, without a name. Refuses an asset of another type.
ClipAsset ReadAnimationClip(LoadContext& context, const Container& container);

/// The `count` clips in the MANM chunk of a schema 1 model.
std::vector<ClipAsset> ReadModelClips(LoadContext& context, ChunkReader chunk, std::uint32_t count,
                                      const NameTable& names);

}  // namespace maquette::formats::cnb
