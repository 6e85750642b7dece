#pragma once

#include <cstdint>
#include <vector>

#include "formats/cnb/container.hpp"
#include "formats/cnj/description.hpp"

namespace maquette::formats::cnb {

/// Reads `count` part rows from the MMSH chunk `rows`, with the geometry, materials and morphs that they name.
std::vector<cnj::PartDescription> ReadSchema1Parts(LoadContext& context, const Container& container, ChunkReader& rows,
                                                   std::uint32_t count, std::size_t nameCount);

/// A u32 that is at most `most`: a choice, a count, or flags in the lowest bits. `what` is for the message.
std::uint32_t ReadUpTo(ChunkReader& chunk, std::uint32_t most, std::string_view what);

}  // namespace maquette::formats::cnb
