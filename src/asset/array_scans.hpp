#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

/// Reductions over bulk data, on the widest vectors that the processor has. The data need not be aligned.
namespace maquette::scans {

template <class T>
T LoadUnaligned(const std::byte* source) {
    T value;
    std::memcpy(&value, source, sizeof(T));
    return value;
}

/// The largest of some packed unsigned integers of 1, 2 or 4 bytes, or 0 if there are none.
std::uint32_t FindMaximum(std::span<const std::byte> data, int elementSize);

/// Whether no packed float is infinite or NaN.
bool AreFinite(std::span<const std::byte> floats);

struct Extent {
    std::array<float, 3> Min;
    std::array<float, 3> Max;
};

/// Of one or more triples of floats, `stride` bytes apart. An axis on which a value is not finite gets NaN.
Extent FindExtent(const std::byte* first, std::size_t stride, std::size_t count);

}  // namespace maquette::scans
