#pragma once

#include <cstdint>
#include <vector>

#include "formats/cnb/container.hpp"
#include "formats/cnb/name_table.hpp"
#include "formats/cnj/description.hpp"

namespace maquette::formats::cnb {

/// Reads `count` part rows from the MMSH chunk `rows`, with the geometry, materials and morphs that they name.
std::vector<cnj::PartDescription> ReadSchema1Parts(LoadContext& context, const Container& container, ChunkReader& rows,
                                                   std::uint32_t count, const NameTable& names);

}  // namespace maquette::formats::cnb
