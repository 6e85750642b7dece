#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "maquette/core/executor.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette::environment {

inline constexpr int FaceCount = 6;

/// Borrowed pixels, in the layout of EnvironmentMaps::Panorama.
struct Panorama {
    int Width = 0;
    int Height = 0;
    std::span<const Vector3> Pixels;

    /// Finite and not negative, and small enough for sums of it to stay finite.
    Vector3 GetLight(std::size_t index) const {
        const auto clean = [](float value) {
            return value > 0 && value <= std::numeric_limits<float>::max() ? std::min(value, 1e15F) : 0;
        };
        return {clean(Pixels[index].X), clean(Pixels[index].Y), clean(Pixels[index].Z)};
    }
};

/// The unit direction through a place on a face of a cube, in texels from the face's top left corner.
Vector3 GetCubeDirection(int face, float x, float y, int size);

/// The light that comes through one texel of a cube.
struct Patch {
    Vector3 Flux;  ///< Radiance times solid angle.
    float SolidAngle = 0;
    /// Where the light's centre is. A sun thus keeps its place however large a patch holds it.
    Vector3 Direction;
};

/// A panorama as the mip levels of a cube. Each of them holds all of the panorama's energy.
class LightTree {
public:
    /// `size` is a power of two.
    LightTree(const Panorama& panorama, int size, const Executor& executor);

    int GetSize() const { return 1 << (levels_.size() - 1); }

    /// A face has 2 to the power of `depth` patches a side.
    const Patch& At(int depth, int face, int x, int y) const {
        return levels_[static_cast<std::size_t>(depth)][GetIndex(depth, face, x, y)];
    }

    /// The finest level as texels: by face, then by row.
    std::span<const Vector3> GetRadiances() const { return radiances_; }

private:
    static std::size_t GetIndex(int depth, int face, int x, int y) {
        const int index = (((face << depth) + y) << depth) + x;
        return static_cast<std::size_t>(index);
    }

    void SumLevel(int depth, int face);

    std::vector<std::vector<Patch>> levels_;
    std::vector<Vector3> radiances_;
};

}  // namespace maquette::environment
