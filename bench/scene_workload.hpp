#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "maquette/math/matrix.hpp"

namespace maquette::bench {

/// Objects of 4 shapes and 4 materials, strewn in no order through a cube, of which the camera at its centre sees a
/// tenth. They are turned by quarters, so that a cull by boxes has one right answer in whichever space it is done.
struct Field {
    static constexpr std::size_t ShapeCount = 4;
    static constexpr std::size_t MaterialCount = 4;

    explicit Field(std::size_t count);

    std::vector<Matrix> Worlds;
    std::vector<std::uint8_t> Kinds;  ///< The material times ShapeCount, plus the shape.
    Matrix View;
    Matrix Projection;
};

/// What is in view.
struct FieldCounts {
    std::size_t Objects = 0;
    std::uint64_t Triangles = 0;
};

/// The corners of a double pyramid's triangles. Each shape has another number of them.
std::vector<Vector3> MakeShape(std::size_t shape);

/// How far every object has moved by a frame. It goes round a circle.
Vector3 GetDrift(int frame);

inline Matrix Shift(Matrix world, const Vector3& drift) {
    world.SetTranslation(world.GetTranslation() + drift);
    return world;
}

}  // namespace maquette::bench
