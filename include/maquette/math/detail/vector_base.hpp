#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "maquette/math/detail/arithmetic.hpp"
#include "maquette/math/math_helper.hpp"

namespace maquette {
struct Matrix;
struct Quaternion;
}  // namespace maquette

namespace maquette::detail {

/// Throws ArgumentException, naming the span, unless `length` items from `index` lie within `size`.
void CheckRange(const char* name, std::size_t size, std::size_t index, std::size_t length);

template <class T, class Function>
void MapRange(std::span<const T> source, std::size_t sourceIndex, std::span<T> destination,
              std::size_t destinationIndex, std::size_t length, Function function) {
    CheckRange("source", source.size(), sourceIndex, length);
    CheckRange("destination", destination.size(), destinationIndex, length);
    const T* from = source.data() + sourceIndex;
    T* to = destination.data() + destinationIndex;
    const std::uintptr_t bytesAhead = reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
    if (bytesAhead != 0 && bytesAhead < length * sizeof(T)) {
        // Going forwards would overwrite items that are not yet read.
        for (std::size_t i = length; i-- > 0;) to[i] = function(from[i]);
    } else {
        for (std::size_t i = 0; i < length; ++i) to[i] = function(from[i]);
    }
}

/// What Vector2, Vector3 and Vector4 share. `*`, `/` and the namesakes of MathHelper's functions work on each field.
template <class T>
struct VectorBase : Euclidean<T> {
    friend constexpr T operator*(const T& left, const T& right) {
        return MapFields<T>([](float a, float b) { return a * b; }, left, right);
    }
    friend constexpr T operator/(const T& left, const T& right) {
        return MapFields<T>([](float a, float b) { return a / b; }, left, right);
    }

    static float Distance(const T& value1, const T& value2) { return (value1 - value2).Length(); }
    static constexpr float DistanceSquared(const T& value1, const T& value2) {
        return (value1 - value2).LengthSquared();
    }
    static constexpr T Min(const T& value1, const T& value2) {
        return MapFields<T>([](float a, float b) { return MathHelper::Min(a, b); }, value1, value2);
    }
    static constexpr T Max(const T& value1, const T& value2) {
        return MapFields<T>([](float a, float b) { return MathHelper::Max(a, b); }, value1, value2);
    }
    static constexpr T Clamp(const T& value, const T& min, const T& max) { return Max(min, Min(max, value)); }
    static constexpr T Lerp(const T& value1, const T& value2, float amount) {
        return value1 + (value2 - value1) * amount;
    }
    static constexpr T Barycentric(const T& value1, const T& value2, const T& value3, float amount1, float amount2) {
        return Lerp(value1, value2, amount1) + (value3 - value1) * amount2;
    }
    static constexpr T Hermite(const T& value1, const T& tangent1, const T& value2, const T& tangent2, float amount) {
        return MapFields<T>([amount](auto... fields) { return MathHelper::Hermite(fields..., amount); }, value1,
                            tangent1, value2, tangent2);
    }
    static constexpr T CatmullRom(const T& value1, const T& value2, const T& value3, const T& value4, float amount) {
        return MapFields<T>([amount](auto... fields) { return MathHelper::CatmullRom(fields..., amount); }, value1,
                            value2, value3, value4);
    }
    static constexpr T SmoothStep(const T& value1, const T& value2, float amount) {
        return MapFields<T>([amount](float a, float b) { return MathHelper::SmoothStep(a, b, amount); }, value1,
                            value2);
    }

    /// Transforms all of `source`, or `length` items of it. The spans may overlap.
    /// Throws ArgumentException, and writes nothing, when either span is too short.
    static void Transform(std::span<const T> source, const Matrix& matrix, std::span<T> destination) {
        Transform(source, 0, matrix, destination, 0, source.size());
    }
    static void Transform(std::span<const T> source, const Quaternion& rotation, std::span<T> destination) {
        Transform(source, 0, rotation, destination, 0, source.size());
    }
    static void Transform(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix,
                          std::span<T> destination, std::size_t destinationIndex, std::size_t length) {
        MapRange(source, sourceIndex, destination, destinationIndex, length,
                 [&](const T& value) { return T::Transform(value, matrix); });
    }
    static void Transform(std::span<const T> source, std::size_t sourceIndex, const Quaternion& rotation,
                          std::span<T> destination, std::size_t destinationIndex, std::size_t length) {
        MapRange(source, sourceIndex, destination, destinationIndex, length,
                 [&](const T& value) { return T::Transform(value, rotation); });
    }

    static void Distance(const T& value1, const T& value2, float& result) { result = Distance(value1, value2); }
    static constexpr void DistanceSquared(const T& value1, const T& value2, float& result) {
        result = DistanceSquared(value1, value2);
    }
    static constexpr void Min(const T& value1, const T& value2, T& result) { result = Min(value1, value2); }
    static constexpr void Max(const T& value1, const T& value2, T& result) { result = Max(value1, value2); }
    static constexpr void Clamp(const T& value, const T& min, const T& max, T& result) {
        result = Clamp(value, min, max);
    }
    static constexpr void Lerp(const T& value1, const T& value2, float amount, T& result) {
        result = Lerp(value1, value2, amount);
    }
    static constexpr void Barycentric(const T& value1, const T& value2, const T& value3, float amount1, float amount2,
                                      T& result) {
        result = Barycentric(value1, value2, value3, amount1, amount2);
    }
    static constexpr void Hermite(const T& value1, const T& tangent1, const T& value2, const T& tangent2, float amount,
                                  T& result) {
        result = Hermite(value1, tangent1, value2, tangent2, amount);
    }
    static constexpr void CatmullRom(const T& value1, const T& value2, const T& value3, const T& value4, float amount,
                                     T& result) {
        result = CatmullRom(value1, value2, value3, value4, amount);
    }
    static constexpr void SmoothStep(const T& value1, const T& value2, float amount, T& result) {
        result = SmoothStep(value1, value2, amount);
    }
    static constexpr void Transform(const T& value, const Matrix& matrix, T& result) {
        result = T::Transform(value, matrix);
    }
    static constexpr void Transform(const T& value, const Quaternion& rotation, T& result) {
        result = T::Transform(value, rotation);
    }
};

/// What Vector2 and Vector3 add, as directions.
template <class T>
struct DirectionBase : VectorBase<T> {
    /// Bounces `vector` off a surface whose `normal` has length 1.
    static constexpr T Reflect(const T& vector, const T& normal) {
        return vector - normal * (2 * T::Dot(vector, normal));
    }

    /// The spans are treated as by Transform.
    static void TransformNormal(std::span<const T> source, const Matrix& matrix, std::span<T> destination) {
        TransformNormal(source, 0, matrix, destination, 0, source.size());
    }
    static void TransformNormal(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix,
                                std::span<T> destination, std::size_t destinationIndex, std::size_t length) {
        MapRange(source, sourceIndex, destination, destinationIndex, length,
                 [&](const T& normal) { return T::TransformNormal(normal, matrix); });
    }

    static constexpr void Reflect(const T& vector, const T& normal, T& result) { result = Reflect(vector, normal); }
    static constexpr void TransformNormal(const T& normal, const Matrix& matrix, T& result) {
        result = T::TransformNormal(normal, matrix);
    }
};

}  // namespace maquette::detail
