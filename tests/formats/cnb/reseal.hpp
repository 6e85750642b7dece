#pragma once

#include <cstring>
#include <vector>

#include "formats/cnb/container_layout.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette::test {

/// Makes every checksum of a changed file right again, as far as its header and table can still be followed.
inline Bytes Reseal(std::vector<std::byte> file) {
    using namespace formats::cnb;
    const auto checksum = [&file](std::uint64_t offset, std::uint64_t size) {
        const bool fits = offset <= file.size() && size <= file.size() - offset;
        return fits ? ComputeChecksum(std::span(file).subspan(offset, size)) : 0;
    };
    if (file.size() < sizeof(FileHeader)) return file;
    FileHeader header;
    std::memcpy(&header, file.data(), sizeof header);
    const std::uint64_t tableSize = std::uint64_t{header.ChunkCount} * sizeof(TableEntry);
    if (header.TableOffset <= file.size() && tableSize <= file.size() - header.TableOffset) {
        for (std::uint64_t offset = 0; offset < tableSize; offset += sizeof(TableEntry)) {
            TableEntry entry;
            std::memcpy(&entry, &file[header.TableOffset + offset], sizeof entry);
            entry.Checksum = checksum(entry.Offset, entry.StoredSize);
            std::memcpy(&file[header.TableOffset + offset], &entry, sizeof entry);
        }
    }
    header.TableChecksum = checksum(header.TableOffset, tableSize);
    header.Checksum = ComputeHeaderChecksum(header);
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

}  // namespace maquette::test
