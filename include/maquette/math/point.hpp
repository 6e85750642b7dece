#pragma once

#include <cstddef>
#include <string>

#include "maquette/math/detail/value.hpp"

namespace maquette {

/// A position in whole pixels.
struct Point : detail::Value<Point> {
    int X = 0;
    int Y = 0;

    static const Point Zero;

    constexpr Point() = default;
    constexpr Point(int x, int y) : X(x), Y(y) {}

    constexpr bool operator==(const Point&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

inline constexpr Point Point::Zero{};

static_assert(detail::IsPlainData<Point, 8>);

}  // namespace maquette
