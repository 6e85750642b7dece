#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/cnb/chunk_io.hpp"

namespace maquette::formats::cnb {

/// The strings that the rows of CNA's models name by index.
class NameTable {
public:
    /// Borrows `context`. The chunk is a u32 count, and that many strings.
    NameTable(LoadContext& context, ChunkReader chunk);

    /// Refuses an index that is out of range. Each copy counts against the limits.
    std::string Copy(std::uint32_t index, const Place& place) const;
    /// The same, where None stands for the empty name.
    std::string CopyOptional(std::uint32_t index, const Place& place) const;

private:
    LoadContext* context_;
    std::vector<std::string> names_;
};

}  // namespace maquette::formats::cnb
