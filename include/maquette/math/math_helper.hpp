#pragma once

/// Constants and functions of single floats. Angles are in radians.
namespace maquette::MathHelper {

inline constexpr float E = 2.71828182845904524F;
inline constexpr float Log10E = 0.43429448190325183F;
inline constexpr float Log2E = 1.44269504088896341F;
inline constexpr float Pi = 3.14159265358979324F;
inline constexpr float PiOver2 = Pi / 2;
inline constexpr float PiOver4 = Pi / 4;
inline constexpr float TwoPi = Pi * 2;

/// Min and Max give `value2` when either value is NaN.
constexpr float Min(float value1, float value2) { return value1 < value2 ? value1 : value2; }
constexpr float Max(float value1, float value2) { return value1 > value2 ? value1 : value2; }

/// `min` wins when it is above `max`. NaN stays NaN.
constexpr float Clamp(float value, float min, float max) { return Max(min, Min(max, value)); }

constexpr float Distance(float value1, float value2) { return Max(value1 - value2, value2 - value1); }

/// Extrapolates when `amount` is outside 0 to 1.
constexpr float Lerp(float value1, float value2, float amount) { return value1 + (value2 - value1) * amount; }

/// `amount1` is the weight of `value2`, and `amount2` that of `value3`.
constexpr float Barycentric(float value1, float value2, float value3, float amount1, float amount2) {
    return value1 + (value2 - value1) * amount1 + (value3 - value1) * amount2;
}

/// The cubic that leaves `value1` with slope `tangent1` at amount 0, and meets `value2` with slope `tangent2` at 1.
constexpr float Hermite(float value1, float tangent1, float value2, float tangent2, float amount) {
    const float rest = 1 - amount;
    return rest * rest * (value1 * (1 + 2 * amount) + tangent1 * amount) +
           amount * amount * (value2 * (1 + 2 * rest) - tangent2 * rest);
}

/// The spline through four values, from `value2` at amount 0 to `value3` at 1.
constexpr float CatmullRom(float value1, float value2, float value3, float value4, float amount) {
    return Hermite(value2, (value3 - value1) / 2, value3, (value4 - value2) / 2, amount);
}

/// Eases in and out. Clamps `amount` to 0 to 1.
constexpr float SmoothStep(float value1, float value2, float amount) {
    return Hermite(value1, 0, value2, 0, Clamp(amount, 0, 1));
}

constexpr float ToDegrees(float radians) { return static_cast<float>(radians * 57.295779513082321); }
constexpr float ToRadians(float degrees) { return static_cast<float>(degrees * 0.017453292519943296); }

/// The same direction as an angle above -Pi and up to Pi.
float WrapAngle(float angle);

}  // namespace maquette::MathHelper
