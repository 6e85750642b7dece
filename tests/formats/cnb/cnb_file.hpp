#pragma once

// Builds CNB files for tests: WriteContainer({.Chunks = {{"MSTR", PackChunk(1U, "name")}}}).

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/cnb/chunk_io.hpp"
#include "formats/cnb/container_writer.hpp"
#include "formats/cnb/reseal.hpp"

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

/// The first chunk with this id, which must exist.
formats::cnb::ChunkContents& FindChunk(formats::cnb::ContainerContents& contents, std::string_view id);

/// Overwrites one of the 32-bit words of that chunk.
void SetChunkWord(formats::cnb::ContainerContents& contents, std::string_view id, std::size_t word,
                  std::uint32_t value);

/// Loads the file as "model.cnb", with nothing beside it.
ModelData LoadCnb(const Bytes& file, const LoadOptions& options = {});

/// The code with which that fails, or "none".
std::string FindCnbFault(const Bytes& file, const LoadOptions& options = {});

/// Expects every truncation, and a change of each byte, to be refused with a ContentLoadException. With the checksums
/// made right again, such a change must be refused in the same way or be read.
void ExpectDamageIsRefused(const Bytes& file, const std::function<void(const Bytes&)>& read);

}  // namespace maquette::test
