#pragma once

#include <utility>
#include <vector>

#include "maquette/asset/geometry_data.hpp"

namespace maquette::test {

/// The bytes of `values` at an odd address, with nothing after them.
template <class T>
Bytes Misalign(const std::vector<T>& values) {
    const auto bytes = std::as_bytes(std::span(values));
    std::vector<std::byte> shifted(bytes.size() + 1);
    std::copy(bytes.begin(), bytes.end(), shifted.begin() + 1);
    return Bytes(std::move(shifted)).Slice(1, bytes.size());
}

/// A tightly packed attribute.
template <class T>
VertexAttribute MakeAttribute(VertexElementUsage usage, VertexElementFormat format, const std::vector<T>& values) {
    return {usage, 0, format, static_cast<std::uint32_t>(GetSize(format)), Misalign(values)};
}

template <class T>
IndexData MakeIndices(const std::vector<T>& values) {
    return {sizeof(T) == 2 ? IndexElementSize::SixteenBits : IndexElementSize::ThirtyTwoBits, Misalign(values)};
}

}  // namespace maquette::test
