#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace maquette::fx {

struct SourceText {
    /// UTF-8, with '\n' between lines, and with each line that ends in a backslash joined to the next.
    std::string Text;
    /// The offsets at which lines were joined, in order.
    std::vector<std::size_t> Splices;
};

/// Reads UTF-16 after its byte order mark, else UTF-8, in which a stray byte is Latin-1.
SourceText DecodeSource(std::span<const std::byte> contents);

}  // namespace maquette::fx
