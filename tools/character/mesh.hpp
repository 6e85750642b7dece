#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shapes.hpp"
#include "texture.hpp"

namespace maquette::modeling::character {

/// A shape's vertices at rest.
class Grid {
public:
    explicit Grid(const Shape& shape);

    /// The point of the triangles at (u, v). Painting by this, not by the exact surface, keeps fine lines straight.
    Vector3 Interpolate(float u, float v) const;

private:
    const Vector3& At(int column, int row) const;

    int columns_;
    int rows_;
    std::vector<Vector3> points_;
};

struct MorphTarget {
    std::vector<Vector3> Positions;
    std::vector<Vector3> Normals;
};

/// Counter-clockwise triangles, in glTF's layout.
struct Mesh {
    std::vector<Vector3> Positions;
    std::vector<Vector3> Normals;
    std::vector<Vector2> TextureCoordinates;
    std::vector<std::array<std::uint8_t, 4>> Joints;
    std::vector<Vector4> Weights;
    std::vector<MorphTarget> Targets;  ///< One for each expression, or none.
    std::vector<std::uint16_t> Indices;
};

/// `tiles` has one tile for each of the part's shapes.
Mesh Tessellate(const Part& part, std::span<const Tile> tiles);

}  // namespace maquette::modeling::character
