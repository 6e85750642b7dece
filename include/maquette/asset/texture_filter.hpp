#pragma once

#include <cstdint>

namespace maquette {

enum class TextureAddressMode : std::uint8_t { Wrap, Clamp, Mirror };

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
