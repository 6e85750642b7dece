#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <type_traits>

namespace maquette::detail {

std::ostream& Print(std::ostream& stream, const std::string& text);

/// The empty base of every math type `T`. Equality is exact: -0 equals 0 and hashes like it, and NaN equals nothing.
/// `ToString` gives up to seven significant digits, the same in every locale.
template <class T>
struct Value {
    constexpr bool Equals(const T& other) const { return static_cast<const T&>(*this) == other; }
    friend std::ostream& operator<<(std::ostream& stream, const T& value) { return Print(stream, value.ToString()); }

    /// Lets `T` default its own, which hides this one.
    constexpr bool operator==(const Value&) const = default;
};

template <class T>
concept MathValue = std::is_class_v<T> && requires(const T* value, void (*take)(const Value<T>*)) {
    take(value);
};

/// Whether a `T` is `Size` bytes that may be copied to a file or a GPU as they are.
template <class T, std::size_t Size>
inline constexpr bool IsPlainData = sizeof(T) == Size &&
                                    (std::is_trivially_copyable_v<T> && std::is_standard_layout_v<T>);

}  // namespace maquette::detail

template <maquette::detail::MathValue T>
struct std::hash<T> {
    std::size_t operator()(const T& value) const noexcept { return value.GetHashCode(); }
};
