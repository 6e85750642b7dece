#pragma once

#include <cmath>

#include "maquette/math/detail/value.hpp"

namespace maquette::detail {

/// Builds a vector, quaternion or matrix field by field, from the same field of each of `values`.
template <class T, class Function, class... Values>
constexpr T MapFields(Function function, const Values&... values) {
    if constexpr (sizeof(T) == 2 * sizeof(float)) {
        return {function(values.X...), function(values.Y...)};
    } else if constexpr (sizeof(T) == 3 * sizeof(float)) {
        return {function(values.X...), function(values.Y...), function(values.Z...)};
    } else if constexpr (sizeof(T) == 4 * sizeof(float)) {
        return {function(values.X...), function(values.Y...), function(values.Z...), function(values.W...)};
    } else {
        return {function(values.M11...), function(values.M12...), function(values.M13...), function(values.M14...),
                function(values.M21...), function(values.M22...), function(values.M23...), function(values.M24...),
                function(values.M31...), function(values.M32...), function(values.M33...), function(values.M34...),
                function(values.M41...), function(values.M42...), function(values.M43...), function(values.M44...)};
    }
}

/// The arithmetic of vectors, quaternions and matrices. Each defines its own `T * T` and `T / T`.
/// Here and in every math type, a `result` may be the same object as an input. Division by zero is not checked.
template <class T>
struct Arithmetic : Value<T> {
    friend constexpr T operator-(const T& value) {
        return MapFields<T>([](float a) { return -a; }, value);
    }
    friend constexpr T operator+(const T& left, const T& right) {
        return MapFields<T>([](float a, float b) { return a + b; }, left, right);
    }
    friend constexpr T operator-(const T& left, const T& right) {
        return MapFields<T>([](float a, float b) { return a - b; }, left, right);
    }
    friend constexpr T operator*(const T& value, float scale) {
        return MapFields<T>([scale](float a) { return a * scale; }, value);
    }
    friend constexpr T operator*(float scale, const T& value) { return value * scale; }
    friend constexpr T operator/(const T& value, float divider) {
        return MapFields<T>([divider](float a) { return a / divider; }, value);
    }

    friend constexpr T& operator+=(T& left, const T& right) { return left = left + right; }
    friend constexpr T& operator-=(T& left, const T& right) { return left = left - right; }
    friend constexpr T& operator*=(T& left, const T& right) { return left = left * right; }
    friend constexpr T& operator/=(T& left, const T& right) { return left = left / right; }
    friend constexpr T& operator*=(T& value, float scale) { return value = value * scale; }
    friend constexpr T& operator/=(T& value, float divider) { return value = value / divider; }

    static constexpr T Negate(const T& value) { return -value; }
    static constexpr T Add(const T& left, const T& right) { return left + right; }
    static constexpr T Subtract(const T& left, const T& right) { return left - right; }
    static constexpr T Multiply(const T& left, const T& right) { return left * right; }
    static constexpr T Multiply(const T& value, float scale) { return value * scale; }
    static constexpr T Divide(const T& left, const T& right) { return left / right; }
    static constexpr T Divide(const T& value, float divider) { return value / divider; }

    static constexpr void Negate(const T& value, T& result) { result = -value; }
    static constexpr void Add(const T& left, const T& right, T& result) { result = left + right; }
    static constexpr void Subtract(const T& left, const T& right, T& result) { result = left - right; }
    static constexpr void Multiply(const T& left, const T& right, T& result) { result = left * right; }
    static constexpr void Multiply(const T& value, float scale, T& result) { result = value * scale; }
    static constexpr void Divide(const T& left, const T& right, T& result) { result = left / right; }
    static constexpr void Divide(const T& value, float divider, T& result) { result = value / divider; }
};

/// The dot product and the length of vectors and quaternions.
template <class T>
struct Euclidean : Arithmetic<T> {
    static constexpr float Dot(const T& left, const T& right) {
        float sum = left.X * right.X + left.Y * right.Y;
        if constexpr (sizeof(T) >= 3 * sizeof(float)) sum += left.Z * right.Z;
        if constexpr (sizeof(T) >= 4 * sizeof(float)) sum += left.W * right.W;
        return sum;
    }
    constexpr float LengthSquared() const { return Dot(static_cast<const T&>(*this), static_cast<const T&>(*this)); }
    float Length() const { return std::sqrt(LengthSquared()); }

    /// Scales to length 1. A length of 0 gives NaN.
    static T Normalize(const T& value) { return value / value.Length(); }
    void Normalize() { static_cast<T&>(*this) /= Length(); }

    static constexpr void Dot(const T& left, const T& right, float& result) { result = Dot(left, right); }
    static void Normalize(const T& value, T& result) { result = Normalize(value); }
};

}  // namespace maquette::detail
