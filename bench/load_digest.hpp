#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "maquette/math/vector3.hpp"

namespace maquette::bench {

/// What a loader read, as sums that depend on each node's place and on every corner of every triangle, in order.
class Digest {
public:
    void AddNode(const Vector3& translation) {
        nodes_.push_back(translation.X + 2.0 * translation.Y + 3.0 * translation.Z);
        corners_ = 0;
    }

    /// A corner of the last node's mesh.
    void AddCorner(const Vector3& position, const Vector3& normal, float u, float v) {
        const double value =
            position.X + 2 * position.Y + 3 * position.Z + 4 * normal.X + 5 * normal.Y + 6 * normal.Z + 7 * u + 8 * v;
        nodes_.back() += value * static_cast<double>(1 + corners_++ % 7);
    }

    bool Matches(const Digest& other) const {
        // assimp stores 1 - v, which rounds.
        const auto agree = [](double a, double b) { return std::abs(a - b) <= 1e-3 + 1e-8 * std::abs(a); };
        return !nodes_.empty() &&
               std::equal(nodes_.begin(), nodes_.end(), other.nodes_.begin(), other.nodes_.end(), agree);
    }

private:
    std::vector<double> nodes_;
    std::size_t corners_ = 0;
};

}  // namespace maquette::bench
