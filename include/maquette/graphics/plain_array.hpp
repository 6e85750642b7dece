#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>

namespace maquette {

/// A span, vector, std::array or C array of values that can be copied as bytes.
template <class T>
concept PlainArray = requires(T& array) {
    std::size(array);
    requires std::is_trivially_copyable_v<std::remove_pointer_t<decltype(std::data(array))>>;
};

namespace detail {

template <PlainArray Array>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<Array&>()))>;

template <PlainArray Array>
std::span<const std::byte> BytesOf(const Array& array) {
    return std::as_bytes(std::span(std::data(array), std::size(array)));
}

template <PlainArray Array>
std::span<std::byte> WritableBytesOf(Array& array) {
    return std::as_writable_bytes(std::span(std::data(array), std::size(array)));
}

}  // namespace detail
}  // namespace maquette
