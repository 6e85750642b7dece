#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "maquette/math/ray.hpp"

namespace maquette::detail {

/// A ray made ready for tests against triangles. It never slips between two that share an edge (Woop, Benthin and
/// Wald, "Watertight Ray/Triangle Intersection", 2013).
class TriangleRay {
public:
    explicit TriangleRay(const Ray& ray) : origin_(ray.Position) {
        const Vector3& direction = ray.Direction;
        if (std::abs(direction.*x_) > std::abs(direction.*z_)) std::swap(x_, z_);
        if (std::abs(direction.*y_) > std::abs(direction.*z_)) std::swap(y_, z_);
        scale_ = 1.0 / direction.*z_;
        shearX_ = direction.*x_ * scale_;
        shearY_ = direction.*y_ * scale_;
    }

    /// The distance to either side, in lengths of the direction. A triangle with no area, or with a NaN, is missed.
    std::optional<float> Intersects(const Vector3& first, const Vector3& second, const Vector3& third) const {
        const Corner a = Project(first);
        const Corner b = Project(second);
        const Corner c = Project(third);
        const double u = c.X * b.Y - c.Y * b.X;
        const double v = a.X * c.Y - a.Y * c.X;
        const double w = b.X * a.Y - b.Y * a.X;
        const bool inside = (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
        if (!inside || u + v + w == 0) return std::nullopt;
        const double distance = (u * a.Z + v * b.Z + w * c.Z) * scale_ / (u + v + w);
        return distance >= 0 ? std::optional(static_cast<float>(distance)) : std::nullopt;
    }

private:
    /// In a space where the ray is the Z axis. X and Y have only a float's digits, so that their products are exact.
    struct Corner {
        double X, Y, Z;
    };

    Corner Project(const Vector3& point) const {
        const double z = static_cast<double>(point.*z_) - origin_.*z_;
        return {static_cast<float>(static_cast<double>(point.*x_) - origin_.*x_ - shearX_ * z),
                static_cast<float>(static_cast<double>(point.*y_) - origin_.*y_ - shearY_ * z), z};
    }

    Vector3 origin_;
    float Vector3::*x_ = &Vector3::X;
    float Vector3::*y_ = &Vector3::Y;
    float Vector3::*z_ = &Vector3::Z;
    double scale_ = 0;
    double shearX_ = 0;
    double shearY_ = 0;
};

}  // namespace maquette::detail
