#pragma once

#include <cstddef>
#include <span>

#include "maquette/math/detail/arithmetic.hpp"
#include "maquette/math/math_helper.hpp"

namespace maquette {
struct Matrix;
struct Quaternion;
}  // namespace maquette

namespace maquette::detail {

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

    /// Transforms all of `source`, or `length` items of it, with SIMD: a result's last bits may differ from those
    /// of the single form. The spans may overlap.
    /// Throws ArgumentException, and writes nothing, when either span is too short.
    static void Transform(std::span<const T> source, const Matrix& matrix, std::span<T> destination) {
        Transform(source, 0, matrix, destination, 0, source.size());
    }
    static void Transform(std::span<const T> source, const Quaternion& rotation, std::span<T> destination) {
        Transform(source, 0, rotation, destination, 0, source.size());
    }
    static void Transform(std::span<const T> source, std::size_t sourceIndex, const Matrix& matrix,
                          std::span<T> destination, std::size_t destinationIndex, std::size_t length);
    static void Transform(std::span<const T> source, std::size_t sourceIndex, const Quaternion& rotation,
                          std::span<T> destination, std::size_t destinationIndex, std::size_t length);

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
                                std::span<T> destination, std::size_t destinationIndex, std::size_t length);

    static constexpr void Reflect(const T& vector, const T& normal, T& result) { result = Reflect(vector, normal); }
    static constexpr void TransformNormal(const T& normal, const Matrix& matrix, T& result) {
        result = T::TransformNormal(normal, matrix);
    }
};

}  // namespace maquette::detail
