#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "maquette/math/point.hpp"

namespace maquette {

/// An area in whole pixels, with Y down. It excludes its right and bottom edges. A sum that overflows wraps round.
struct Rectangle : detail::Value<Rectangle> {
    int X = 0;
    int Y = 0;
    int Width = 0;
    int Height = 0;

    static const Rectangle Empty;

    constexpr Rectangle() = default;
    constexpr Rectangle(int x, int y, int width, int height) : X(x), Y(y), Width(width), Height(height) {}

    constexpr int GetLeft() const { return X; }
    constexpr int GetTop() const { return Y; }
    constexpr int GetRight() const { return Sum(X, Width); }
    constexpr int GetBottom() const { return Sum(Y, Height); }
    constexpr Point GetCenter() const { return {Sum(X, Width / 2), Sum(Y, Height / 2)}; }
    constexpr Point GetLocation() const { return {X, Y}; }
    constexpr void SetLocation(Point value) { X = value.X, Y = value.Y; }
    /// Whether all four fields are zero.
    constexpr bool GetIsEmpty() const { return *this == Rectangle(); }

    constexpr void Offset(int x, int y) { SetLocation({Sum(X, x), Sum(Y, y)}); }
    constexpr void Offset(Point offset) { Offset(offset.X, offset.Y); }
    /// Moves each edge outwards.
    constexpr void Inflate(int horizontal, int vertical) {
        *this = FromEdges(Difference(X, horizontal), Difference(Y, vertical), Sum(GetRight(), horizontal),
                          Sum(GetBottom(), vertical));
    }

    constexpr bool Contains(int x, int y) const { return X <= x && x < GetRight() && Y <= y && y < GetBottom(); }
    constexpr bool Contains(Point point) const { return Contains(point.X, point.Y); }
    constexpr bool Contains(const Rectangle& other) const {
        return X <= other.X && other.GetRight() <= GetRight() && Y <= other.Y && other.GetBottom() <= GetBottom();
    }
    constexpr bool Intersects(const Rectangle& other) const {
        return other.X < GetRight() && X < other.GetRight() && other.Y < GetBottom() && Y < other.GetBottom();
    }

    /// The shared area, or Empty when there is none.
    static constexpr Rectangle Intersect(const Rectangle& a, const Rectangle& b) {
        const int left = Max(a.X, b.X), right = Min(a.GetRight(), b.GetRight());
        const int top = Max(a.Y, b.Y), bottom = Min(a.GetBottom(), b.GetBottom());
        return left < right && top < bottom ? FromEdges(left, top, right, bottom) : Rectangle();
    }
    /// The smallest rectangle that holds both.
    static constexpr Rectangle Union(const Rectangle& a, const Rectangle& b) {
        return FromEdges(Min(a.X, b.X), Min(a.Y, b.Y), Max(a.GetRight(), b.GetRight()),
                         Max(a.GetBottom(), b.GetBottom()));
    }

    constexpr void Contains(Point point, bool& result) const { result = Contains(point); }
    constexpr void Contains(const Rectangle& other, bool& result) const { result = Contains(other); }
    constexpr void Intersects(const Rectangle& other, bool& result) const { result = Intersects(other); }
    static constexpr void Intersect(const Rectangle& a, const Rectangle& b, Rectangle& result) {
        result = Intersect(a, b);
    }
    static constexpr void Union(const Rectangle& a, const Rectangle& b, Rectangle& result) { result = Union(a, b); }

    constexpr bool operator==(const Rectangle&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;

private:
    static constexpr int Min(int a, int b) { return a < b ? a : b; }
    static constexpr int Max(int a, int b) { return a > b ? a : b; }
    static constexpr int Sum(int a, int b) { return static_cast<int>(std::int64_t{a} + b); }
    static constexpr int Difference(int a, int b) { return static_cast<int>(std::int64_t{a} - b); }
    static constexpr Rectangle FromEdges(int left, int top, int right, int bottom) {
        return {left, top, Difference(right, left), Difference(bottom, top)};
    }
};

inline constexpr Rectangle Rectangle::Empty{};

static_assert(detail::IsPlainData<Rectangle, 16>);

}  // namespace maquette
