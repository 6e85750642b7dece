#pragma once

// Builds CNB files for tests: WriteContainer({.Chunks = {{"MSTR", PackChunk(1U, "name")}}}).

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/cnb/chunk_io.hpp"
#include "formats/cnb/container_writer.hpp"

namespace maquette::test {

/// The values one after another. Text becomes a String, and Bytes or a vector its elements without a count.
template <class... Values>
Bytes PackChunk(const Values&... values) {
    formats::cnb::ChunkWriter writer;
    [[maybe_unused]] const auto write = [&writer]<class T>(const T& value) {
        if constexpr (std::is_convertible_v<const T&, std::string_view>) {
            writer.WriteString(value);
        } else if constexpr (std::is_trivially_copyable_v<T>) {
            writer.Write(value);
        } else {
            writer.WriteBytes(std::as_bytes(std::span(value.data(), value.size())));
        }
    };
    (write(values), ...);
    return writer.Take();
}

/// Makes every checksum of a changed file right again, as far as its header and table can still be followed.
Bytes Reseal(std::vector<std::byte> file);

}  // namespace maquette::test
