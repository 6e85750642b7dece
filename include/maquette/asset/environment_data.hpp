#pragma once

#include <memory>
#include <span>

#include "maquette/core/executor.hpp"
#include "maquette/core/handle.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

namespace detail {
struct EnvironmentMaps;
}

/// The light that surrounds a scene, filtered for shading, from which to make an Environment on any device. It never
/// changes, so any thread may use it.
class EnvironmentData : public Handle<const detail::EnvironmentMaps> {
public:
    EnvironmentData() = default;
};

struct EnvironmentFilterOptions {
    /// The side of the sharpest reflections' cube: a power of two from 16 to 1024.
    int CubeSize = 256;
    /// Null means Executor::Parallel().
    std::shared_ptr<const maquette::Executor> Executor;
};

/// Filters a panorama of linear light, in rows from the top. The direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2 pi
/// and v = acos(y) / pi. A component that is NaN, infinite or negative counts as 0.
/// Needs no GPU, and is safe on any thread. Throws ArgumentException if the size does not match the pixels, and
/// ArgumentOutOfRangeException for a wrong CubeSize.
EnvironmentData FilterEnvironment(int width, int height, std::span<const Vector3> equirectangular,
                                  const EnvironmentFilterOptions& options = {});

}  // namespace maquette
