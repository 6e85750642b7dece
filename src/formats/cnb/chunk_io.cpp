#include "formats/cnb/chunk_io.hpp"

#include <simdjson.h>

namespace maquette::formats::cnb {

std::string ChunkReader::ReadString() {
    const std::string_view text = ReadText(Read<std::uint32_t>());
    if (!text.empty() && !simdjson::validate_utf8(text.data(), text.size())) {
        Fail("cnb-invalid", "a string is not well-formed UTF-8");
    }
    return std::string(text);
}

std::uint32_t ChunkReader::ReadUpTo(std::uint32_t most, std::string_view what) {
    const auto value = Read<std::uint32_t>();
    if (value > most) Fail("cnb-invalid", "{} should be from 0 to {}, but is {}", what, most, value);
    return value;
}

void ChunkReader::ReadZeros(int words) {
    for (int word = 0; word < words; ++word) {
        if (Read<std::uint32_t>() != 0) Fail("cnb-invalid", "a reserved field is not zero");
    }
}

void ChunkReader::Finish() const {
    if (Remaining() != 0) Fail("cnb-invalid", "{} bytes follow what the chunk should hold", Remaining());
}

void ChunkWriter::WriteBytes(std::span<const std::byte> bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void ChunkWriter::WriteString(std::string_view text) {
    Write(static_cast<std::uint32_t>(text.size()));
    WriteBytes(std::as_bytes(std::span(text)));
}

}  // namespace maquette::formats::cnb
