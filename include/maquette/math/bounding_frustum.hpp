#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "maquette/math/matrix.hpp"
#include "maquette/math/plane.hpp"

namespace maquette {

/// The volume that a camera sees. Frustums are equal when their matrices are.
/// An infinite projection gives the far plane (0, 0, 0, -1e30), which everything is behind, and infinite far corners.
class BoundingFrustum : public detail::Value<BoundingFrustum> {
public:
    static constexpr int CornerCount = 8;

    constexpr BoundingFrustum() = default;
    /// `view * projection` gives a frustum in world space.
    explicit BoundingFrustum(const Matrix& value) { SetMatrix(value); }

    constexpr Matrix GetMatrix() const { return matrix_; }
    void SetMatrix(const Matrix& value);

    /// The planes are normalised, and their normals point outwards.
    constexpr Plane GetNear() const { return planes_[0]; }
    constexpr Plane GetFar() const { return planes_[1]; }
    constexpr Plane GetLeft() const { return planes_[2]; }
    constexpr Plane GetRight() const { return planes_[3]; }
    constexpr Plane GetTop() const { return planes_[4]; }
    constexpr Plane GetBottom() const { return planes_[5]; }

    /// Top left, top right, bottom right and bottom left of the near face, then of the far face.
    std::array<Vector3, CornerCount> GetCorners() const;
    /// Fills the first eight. Throws ArgumentOutOfRangeException when there are fewer.
    void GetCorners(std::span<Vector3> corners) const;

    /// The quick tests for culling. They try each plane alone, so a volume just off an edge counts as Intersects.
    ContainmentType Contains(const BoundingBox& box) const;
    ContainmentType Contains(const BoundingSphere& sphere) const;

    /// The other tests are exact, but for rounding.
    ContainmentType Contains(const BoundingFrustum& frustum) const;
    ContainmentType Contains(const Vector3& point) const;
    bool Intersects(const BoundingBox& box) const;
    bool Intersects(const BoundingFrustum& frustum) const;
    bool Intersects(const BoundingSphere& sphere) const;
    PlaneIntersectionType Intersects(const Plane& plane) const;
    /// See Ray::Intersects.
    std::optional<float> Intersects(const Ray& ray) const;

    void Contains(const BoundingBox& box, ContainmentType& result) const { result = Contains(box); }
    void Contains(const BoundingSphere& sphere, ContainmentType& result) const { result = Contains(sphere); }
    void Contains(const Vector3& point, ContainmentType& result) const { result = Contains(point); }
    void Intersects(const BoundingBox& box, bool& result) const { result = Intersects(box); }
    void Intersects(const BoundingSphere& sphere, bool& result) const { result = Intersects(sphere); }
    void Intersects(const Plane& plane, PlaneIntersectionType& result) const { result = Intersects(plane); }
    void Intersects(const Ray& ray, std::optional<float>& result) const { result = Intersects(ray); }

    constexpr bool operator==(const BoundingFrustum& other) const { return matrix_ == other.matrix_; }
    std::size_t GetHashCode() const { return matrix_.GetHashCode(); }
    std::string ToString() const;

private:
    Matrix matrix_;
    std::array<Plane, 6> planes_;
    std::array<Vector4, CornerCount> corners_;  // W is 1, or 0 for the direction of a corner at infinity.
};

}  // namespace maquette
