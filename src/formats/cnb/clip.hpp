#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/cnb/container.hpp"
#include "maquette/formats/load_clip.hpp"

namespace maquette::formats::cnb {

/// An AnimationClip asset, without a name. Refuses an asset of another type.
ClipAsset ReadAnimationClip(LoadContext& context, const Container& container);

/// The `count` clips in the MANM chunk of a schema 1 model.
std::vector<ClipAsset> ReadModelClips(LoadContext& context, ChunkReader chunk, std::uint32_t count,
                                      const std::vector<std::string>& names);

/// The name that an index into MSTR stands for. None is the empty name.
std::string CopyModelName(LoadContext& context, const std::vector<std::string>& names, std::uint32_t index,
                          const Place& place);

}  // namespace maquette::formats::cnb
