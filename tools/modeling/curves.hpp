#pragma once

#include <algorithm>
#include <cmath>

#include "maquette/math/math_helper.hpp"

namespace maquette::modeling {

using MathHelper::Pi;

template <class T>
T Mix(const T& from, const T& to, float amount) {
    return from + (to - from) * amount;
}

/// Rises smoothly from 0, where x is `from`, to 1, where it is `to`. Either may be the larger.
inline float Ease(float from, float to, float x) {
    const float t = std::clamp((x - from) / (to - from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// 1 between `start` and `end`, easing to 0 within `ramp` outside them.
inline float Hold(float start, float end, float ramp, float x) {
    return Ease(start - ramp, start, x) * Ease(end + ramp, end, x);
}

/// Sine and cosine of an angle in whole turns.
inline float Sin(float turns) { return std::sin(2 * Pi * turns); }
inline float Cos(float turns) { return std::cos(2 * Pi * turns); }

}  // namespace maquette::modeling
