#pragma once

#include <cstdint>

namespace maquette {

/// XNA's texel formats, in its order. Each has the layout of the packed vector or vector of the same name.
enum class SurfaceFormat : std::uint8_t {
    Color,
    Bgr565,
    Bgra5551,
    Bgra4444,
    Dxt1,
    Dxt3,
    Dxt5,
    NormalizedByte2,
    NormalizedByte4,
    Rgba1010102,
    Rg32,
    Rgba64,
    Alpha8,
    Single,
    Vector2,
    Vector4,
    HalfSingle,
    HalfVector2,
    HalfVector4,
    HdrBlendable,  ///< The same as HalfVector4.
};

/// A target gets at least the precision that it asks for.
enum class DepthFormat : std::uint8_t { None, Depth16, Depth24, Depth24Stencil8 };

}  // namespace maquette
