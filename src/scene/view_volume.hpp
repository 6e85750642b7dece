#pragma once

#include <array>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"
#include "model/mesh_extent.hpp"

namespace maquette::detail {

/// The six planes of a camera, for culling. Unlike a BoundingFrustum it needs no corners, so any matrix will do.
class ViewVolume {
public:
    explicit ViewVolume(const Matrix& viewProjection) {
        const Matrix& m = viewProjection;
        const Vector4 x{m.M11, m.M21, m.M31, m.M41};
        const Vector4 y{m.M12, m.M22, m.M32, m.M42};
        const Vector4 z{m.M13, m.M23, m.M33, m.M43};
        const Vector4 w{m.M14, m.M24, m.M34, m.M44};
        inward_ = {w + x, w - x, w + y, w - y, z, w - z};
    }

    /// A point is inside a plane where X x + Y y + Z z + W is not negative. The planes need not be normalised.
    explicit ViewVolume(const std::array<Vector4, 6>& inwardPlanes) : inward_(inwardPlanes) {}

    const std::array<Vector4, 6>& GetPlanes() const { return inward_; }

    /// False only if nothing in the box can be seen.
    bool MaySee(const BoundingBox& box) const {
        if (IsEmpty(box)) return false;
        for (const Vector4& plane : inward_) {
            const float farthestIn = plane.X * (plane.X < 0 ? box.Min.X : box.Max.X) +
                                     plane.Y * (plane.Y < 0 ? box.Min.Y : box.Max.Y) +
                                     plane.Z * (plane.Z < 0 ? box.Min.Z : box.Max.Z) + plane.W;
            if (farthestIn < 0) return false;
        }
        return true;
    }

private:
    std::array<Vector4, 6> inward_;
};

}  // namespace maquette::detail
