#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "formats/byte_reader.hpp"

namespace maquette::formats::cnb {

/// A cursor over one chunk. What breaks a rule of the format refuses the file with "cnb-invalid".
class ChunkReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    /// A u32 length, and that many bytes of well-formed UTF-8.
    std::string ReadString();

    /// A u32 that is at most `most`: a choice, a count, or flags in the lowest bits. `what` is for the message.
    std::uint32_t ReadUpTo(std::uint32_t most, std::string_view what);

    /// Reserved 32-bit words, which must be zero.
    void ReadZeros(int words = 1);

    /// All that is left, which must be exactly `count` rows.
    template <class Row>
    std::vector<Row> ReadRows(std::uint64_t count) {
        std::vector<Row> rows = ReadArray<Row>(count);
        Finish();
        return rows;
    }

    /// Requires that nothing is left.
    void Finish() const;
};

/// Builds the bytes of one chunk.
class ChunkWriter {
public:
    /// A number, or a struct of numbers without padding.
    template <class T>
    void Write(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        WriteBytes(std::as_bytes(std::span(&value, 1)));
    }

    void WriteBytes(std::span<const std::byte> bytes);

    /// A u32 length, and the bytes.
    void WriteString(std::string_view text);

    /// Leaves the writer empty.
    Bytes Take() { return std::exchange(bytes_, {}); }

private:
    std::vector<std::byte> bytes_;
};

}  // namespace maquette::formats::cnb
