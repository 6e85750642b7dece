// A user of maquette::math alone.

#include <iostream>
#include <maquette/math/math.hpp>
#include <vector>

int main() {
    const std::vector<maquette::Vector3> points{{-3, 0, 0}, {3, 0, 0}, {0, 1, 0}};
    std::cout << "radius " << maquette::BoundingSphere::CreateFromPoints(points).Radius << '\n';
}
