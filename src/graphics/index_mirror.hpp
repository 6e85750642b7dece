#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "maquette/asset/geometry_data.hpp"

namespace maquette::detail {

/// An index buffer's values on the CPU, so that a draw can be checked against them without reading them all.
/// Safe on any thread.
class IndexMirror {
public:
    /// Starts as zeros.
    IndexMirror(IndexElementSize elementSize, std::size_t count);

    void Write(std::size_t byteOffset, std::span<const std::byte> bytes);
    std::uint32_t GetLargest(std::size_t first, std::size_t count) const;

private:
    static constexpr std::size_t BlockLength = 256;

    std::uint32_t Scan(std::size_t first, std::size_t last) const;

    std::size_t elementSize_;
    mutable std::mutex mutex_;
    std::vector<std::byte> bytes_;
    std::vector<std::uint32_t> largestOfBlock_;  // Of each whole block.
};

}  // namespace maquette::detail
