#include "modeling/surface.hpp"

#include <algorithm>
#include <array>

namespace maquette::modeling {

Vector3 GetNormal(const Patch& patch, float u, float v) {
    constexpr float step = 0.005F;
    u = std::clamp(u, step, 1 - step);
    v = std::clamp(v, step, 1 - step);
    const Vector3 right = patch(u + step, v) - patch(u - step, v);
    const Vector3 down = patch(u, v + step) - patch(u, v - step);
    return Vector3::Normalize(Vector3::Cross(down, right));
}

void AddGridTriangles(std::span<const Vector3> positions, int columns, int rows, bool isMirrored,
                      std::vector<std::uint16_t>& indices) {
    const auto addTriangle = [&](std::array<int, 3> corners) {
        if (isMirrored) std::swap(corners[1], corners[2]);
        const auto position = [&](std::size_t corner) {
            return positions[static_cast<std::size_t>(corners[corner % 3])];
        };
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (Vector3::Distance(position(corner), position(corner + 1)) < 1e-6F) return;
        }
        for (const int corner : corners) indices.push_back(static_cast<std::uint16_t>(corner));
    };
    const int stride = columns + 1;
    const int first = static_cast<int>(positions.size()) - stride * (rows + 1);
    for (int row = 1; row <= rows; ++row) {
        for (int column = 1; column <= columns; ++column) {
            const int last = first + row * stride + column;
            addTriangle({last - stride - 1, last - 1, last});
            addTriangle({last - stride - 1, last, last - stride});
        }
    }
}

}  // namespace maquette::modeling
