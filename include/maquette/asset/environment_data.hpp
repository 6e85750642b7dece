#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "maquette/core/executor.hpp"
#include "maquette/core/shared_array.hpp"
#include "maquette/math/vector3.hpp"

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

/// The light that surrounds a scene, filtered for shading. Copies share their texels.
struct EnvironmentData {
    /// Multiplies every texel. It is above 1 only where a sun would not fit a half float.
    float Scale = 1;
    /// Unblurred. The direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2 pi, and v = acos(y) / pi from the top.
    EnvironmentMap Panorama;
    /// A cube of irradiance / pi, by normal.
    EnvironmentMap Diffuse;
    /// A cube blurred by the GGX lobe. The perceptual roughness r is at level r (2 - r) (Levels - 1).
    EnvironmentMap Specular;
    /// A cube blurred by the Charlie lobe. The perceptual roughness r is at level r (Levels - 1).
    EnvironmentMap Sheen;
};

struct EnvironmentFilterOptions {
    /// The side of the sharpest reflections' cube: a power of two from 16 to 1024.
    int CubeSize = 256;
    /// Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
};

/// Filters a panorama of linear light, laid out as EnvironmentData::Panorama in rows from the top. A component that is
/// NaN, infinite or negative counts as 0. Needs no GPU, and is safe on any thread. Throws ArgumentException.
EnvironmentData FilterEnvironment(int width, int height, std::span<const Vector3> equirectangular,
                                  const EnvironmentFilterOptions& options = {});

}  // namespace maquette
