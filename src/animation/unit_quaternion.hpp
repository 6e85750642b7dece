#pragma once

#include <array>
#include <cmath>

namespace maquette {

/// X, Y, Z and W at unit length. One with no length names no rotation, and becomes the identity.
inline std::array<float, 4> ToUnitQuaternion(double x, double y, double z, double w) {
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (!(length > 0)) return {0, 0, 0, 1};
    const auto scaled = [&](double value) { return static_cast<float>(value / length); };
    return {scaled(x), scaled(y), scaled(z), scaled(w)};
}

}  // namespace maquette
