#pragma once

#include <cmath>

namespace maquette {

/// From an sRGB value to light (IEC 61966-2-1).
inline float DecodeSrgb(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

/// Of a value of 0 or more.
inline float EncodeSrgb(float value) {
    return value <= 0.0031308F ? value * 12.92F : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

}  // namespace maquette
