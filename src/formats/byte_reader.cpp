#include "formats/byte_reader.hpp"

namespace maquette::formats {

std::string ByteReader::DescribeOffset() const {
    return fmt::format("{}{}byte {}", name_, name_.empty() ? "" : ", ", offset_);
}

void ByteReader::FailRoom(std::uint64_t count, std::uint64_t sizeEach) const {
    const std::string needed =
        sizeEach == 1 ? fmt::format("{} bytes", count) : fmt::format("{} items of {} bytes", count, sizeEach);
    Fail("file-truncated", "the data is cut short or damaged: {} should follow, but only {} bytes do", needed,
         Remaining());
}

}  // namespace maquette::formats
