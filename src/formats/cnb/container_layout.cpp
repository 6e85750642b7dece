#include "formats/cnb/container_layout.hpp"

#include <isa-l/crc.h>

#include <algorithm>

namespace maquette::formats::cnb {

std::uint32_t ComputeChecksum(std::span<const std::byte> bytes) {
    constexpr std::size_t mostAtOnce = std::size_t{1} << 30;  // The length is an int.
    std::uint32_t state = 0xFFFFFFFF;
    while (!bytes.empty()) {
        const std::size_t size = std::min(bytes.size(), mostAtOnce);
        // ISA-L only reads the buffer, though it does not say so.
        auto* start = reinterpret_cast<unsigned char*>(const_cast<std::byte*>(bytes.data()));
        state = crc32_iscsi(start, static_cast<int>(size), state);
        bytes = bytes.subspan(size);
    }
    return ~state;
}

std::uint32_t ComputeHeaderChecksum(const FileHeader& header) {
    return ComputeChecksum(std::as_bytes(std::span(&header, 1)).first(offsetof(FileHeader, Checksum)));
}

}  // namespace maquette::formats::cnb
