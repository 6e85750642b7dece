#pragma once

#include <algorithm>

#include "graphics/instance_record.hpp"
#include "maquette/math/packed_vector.hpp"

namespace maquette::detail {

/// The largest half float.
inline constexpr float BrightestTint = 65504;

/// Of an sRGB colour with straight alpha. It is never NoTint, which leaves an .fx its own value: the alpha of white is
/// one step above 1, and whatever reads a tint clamps that.
inline backend::PackedTint PackTint(const Vector4& color) {
    const backend::PackedTint packed = HalfVector4(color).GetPackedValue();
    return packed == backend::NoTint ? packed + (backend::PackedTint{1} << 48) : packed;
}

inline Vector4 UnpackTint(backend::PackedTint tint) {
    HalfVector4 packed;
    packed.SetPackedValue(tint);
    const Vector4 color = packed.ToVector4();
    return {color.X, color.Y, color.Z, std::min(color.W, 1.0F)};
}

}  // namespace maquette::detail
