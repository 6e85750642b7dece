#pragma once

#include <cstdint>

namespace maquette {

/// What is read outside the coordinates 0 to 1.
enum class TextureAddressMode : std::uint8_t { Wrap, Clamp, Mirror };

/// XNA's filters, for minifying, magnifying and choosing between mip levels.
enum class TextureFilter : std::uint8_t {
    Linear,
    Point,
    Anisotropic,
    LinearMipPoint,
    PointMipLinear,
    MinLinearMagPointMipLinear,
    MinLinearMagPointMipPoint,
    MinPointMagLinearMipLinear,
    MinPointMagLinearMipPoint,
};

}  // namespace maquette
