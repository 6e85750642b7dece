#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "maquette/math/vector3.hpp"

namespace maquette::modeling {

/// Maps the unit square to model space. Seen from outside, u runs right and v runs down.
using Patch = std::function<Vector3(float u, float v)>;

inline float Ratio(int count, int total) { return static_cast<float>(count) / static_cast<float>(total); }

/// By central differences, taken a little inside the square because its edges may shrink to poles.
Vector3 GetNormal(const Patch& patch, float u, float v);

/// Appends the counter-clockwise triangles of the grid of quads whose corners end `positions`, row by row. Leaves out
/// a triangle that has two corners on one pole.
void AddGridTriangles(std::span<const Vector3> positions, int columns, int rows, bool isMirrored,
                      std::vector<std::uint16_t>& indices);

}  // namespace maquette::modeling
