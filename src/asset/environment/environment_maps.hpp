#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "core/access.hpp"
#include "maquette/asset/environment_data.hpp"
#include "maquette/core/shared_array.hpp"

namespace maquette {

/// A picture of linear light, or a cube of six, with its mip levels.
struct EnvironmentMap {
    int Width = 0;
    int Height = 0;
    int Faces = 1;  ///< 1, or 6 in the order and orientation of CubeMapFace.
    int Levels = 1;
    /// Four half floats a texel: red, green, blue and 1. By level, then by face, then by row from the top.
    SharedArray<std::uint16_t> Texels;

    /// One face of one level. Throws ArgumentOutOfRangeException if the map does not hold it.
    std::span<const std::uint16_t> GetTexels(int level = 0, int face = 0) const;
};

/// What an EnvironmentData holds. Copies share their texels.
struct detail::EnvironmentMaps {
    /// Multiplies every texel. It is above 1 only where a sun would not fit a half float.
    float Scale = 1;
    /// Unblurred, and laid out as FilterEnvironment takes it.
    EnvironmentMap Panorama;
    /// A cube of irradiance / pi, by normal.
    EnvironmentMap Diffuse;
    /// A cube blurred by the GGX lobe. The perceptual roughness r is at level r (2 - r) (Levels - 1).
    EnvironmentMap Specular;
    /// A cube blurred by the Charlie lobe. The perceptual roughness r is at level r (Levels - 1).
    EnvironmentMap Sheen;
};

using detail::EnvironmentMaps;

inline EnvironmentData ToEnvironmentData(EnvironmentMaps maps) {
    return detail::Access::Wrap<EnvironmentData>(std::make_shared<const EnvironmentMaps>(std::move(maps)));
}

/// Throws ArgumentNullException.
inline EnvironmentMaps GetMaps(const EnvironmentData& data) {
    if (!data) throw ArgumentNullException("The EnvironmentData is null.");
    return detail::Access::Get(data);
}

}  // namespace maquette
