#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "maquette/math/math.hpp"

namespace maquette::test {

inline constexpr float NaN = std::numeric_limits<float>::quiet_NaN();
inline constexpr float Infinity = std::numeric_limits<float>::infinity();

template <class T>
using FloatsOf = std::array<float, sizeof(T) / sizeof(float)>;

/// Whether every field of `a` is within `tolerance` of that of `b`.
template <class T>
bool IsNear(const T& a, const T& b, float tolerance = 1e-4F) {
    const auto left = std::bit_cast<FloatsOf<T>>(a), right = std::bit_cast<FloatsOf<T>>(b);
    for (std::size_t i = 0; i < left.size(); ++i) {
        if (!(std::abs(left[i] - right[i]) <= tolerance)) return false;
    }
    return true;
}

// These draw values inside a property.

inline float AnyFloat(float min, float max) {
    constexpr int steps = 10000;
    const int step = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, steps + 1));
    return MathHelper::Lerp(min, max, static_cast<float>(step) / steps);
}

template <class T>
T Any(float min = -4, float max = 4) {
    FloatsOf<T> fields{};
    for (float& field : fields) field = AnyFloat(min, max);
    return std::bit_cast<T>(fields);
}

inline int AnyIndex(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

inline Quaternion AnyRotation() {
    const auto angles = Any<Vector3>();
    return Quaternion::CreateFromYawPitchRoll(angles.X, angles.Y, angles.Z);
}

inline Matrix Compose(const Vector3& scale, const Quaternion& rotation, const Vector3& translation) {
    return Matrix::CreateScale(scale) * Matrix::CreateFromQuaternion(rotation) * Matrix::CreateTranslation(translation);
}

/// Scales unevenly, may mirror, rotates and translates.
inline Matrix AnyPlacement() {
    auto scale = Any<Vector3>(0.25F, 4);
    for (float* field : {&scale.X, &scale.Y, &scale.Z}) *field = std::copysign(*field, AnyFloat(-1, 1));
    const Quaternion rotation = AnyRotation();
    return Compose(scale, rotation, Any<Vector3>());
}

inline void CheckProperty(void (*property)()) { EXPECT_TRUE(rc::check(property)); }

}  // namespace maquette::test
