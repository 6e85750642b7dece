#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "asset/environment/environment_maps.hpp"
#include "maquette/math/detail/packed.hpp"

namespace maquette::test {

/// The direction through the middle of a panorama's pixel.
inline Vector3 GetPanoramaDirection(int x, int y, int width, int height) {
    const float around = std::numbers::pi_v<float> * (static_cast<float>(2 * x + 1) / static_cast<float>(width) - 1);
    const float down = std::numbers::pi_v<float> * (static_cast<float>(y) + 0.5F) / static_cast<float>(height);
    return {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
}

/// A panorama, half as high as it is wide, of what `light` gives for each direction.
template <class Light>
std::vector<Vector3> PaintPanorama(int width, const Light& light) {
    std::vector<Vector3> pixels;
    for (int y = 0; y < width / 2; ++y) {
        for (int x = 0; x < width; ++x) pixels.push_back(light(GetPanoramaDirection(x, y, width, width / 2)));
    }
    return pixels;
}

inline Vector3 GetTexel(std::span<const std::uint16_t> halves, int texel) {
    const std::size_t first = 4 * static_cast<std::size_t>(texel);
    return {detail::UnpackHalf(halves[first]), detail::UnpackHalf(halves[first + 1]),
            detail::UnpackHalf(halves[first + 2])};
}

struct CubeTexel {
    Vector3 Direction;
    float SolidAngle;
    Vector3 Light;
};

/// One level of a cube, as a GPU lays it out.
inline std::vector<CubeTexel> ListTexels(const EnvironmentMap& cube, int level = 0) {
    const int size = cube.Width >> level;
    const float step = 2 / static_cast<float>(size);
    std::vector<CubeTexel> texels;
    for (int face = 0; face < 6; ++face) {
        const std::span<const std::uint16_t> halves = cube.GetTexels(level, face);
        for (int y = 0; y < size; ++y) {
            for (int x = 0; x < size; ++x) {
                const float s = (static_cast<float>(x) + 0.5F) * step - 1;
                const float t = (static_cast<float>(y) + 0.5F) * step - 1;
                const Vector3 places[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
                const float length = places[face].Length();
                texels.push_back(
                    {places[face] / length, step * step / (length * length * length), GetTexel(halves, y * size + x)});
            }
        }
    }
    return texels;
}

}  // namespace maquette::test
