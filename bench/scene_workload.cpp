#include "scene_workload.hpp"

#include <cmath>
#include <random>

#include "maquette/math/math_helper.hpp"

namespace maquette::bench {

Field::Field(std::size_t count) {
    const float reach = 4 * std::cbrt(static_cast<float>(count));
    std::mt19937 random(1);
    std::uniform_real_distribution<float> across(-reach, reach);
    Worlds.reserve(count);
    Kinds.reserve(count);
    while (Worlds.size() < count) {
        const Vector3 place{across(random), across(random), across(random)};
        const float turn = static_cast<float>(random() % 4) * MathHelper::PiOver2;
        Worlds.push_back(Matrix::CreateRotationY(turn) * Matrix::CreateTranslation(place));
        Kinds.push_back(static_cast<std::uint8_t>(random() % (ShapeCount * MaterialCount)));
    }
    // A pyramid whose base is a by b of a face of the cube holds a b / 6 of the cube.
    constexpr float aspect = 16.0F / 9;
    View = Matrix::CreateLookAt({}, Vector3::Forward, Vector3::Up);
    Projection = Matrix::CreatePerspectiveFieldOfView(2 * std::atan(std::sqrt(0.6F / aspect)), aspect, 0.5F, reach);
}

std::vector<Vector3> MakeShape(std::size_t shape) {
    const std::size_t sides = 4 * (shape + 1);
    const auto getRim = [sides](std::size_t corner) {
        const float angle = MathHelper::TwoPi * static_cast<float>(corner) / static_cast<float>(sides);
        return Vector3(std::cos(angle), 0, std::sin(angle)) * 0.5F;
    };
    std::vector<Vector3> corners;
    for (std::size_t side = 0; side < sides; ++side) {
        corners.insert(corners.end(), {Vector3::Up, getRim(side), getRim(side + 1)});
        corners.insert(corners.end(), {Vector3::Down, getRim(side + 1), getRim(side)});
    }
    return corners;
}

Vector3 GetDrift(int frame) {
    const float angle = static_cast<float>(frame) / 10;
    return {std::cos(angle), std::sin(angle), 0};
}

}  // namespace maquette::bench
