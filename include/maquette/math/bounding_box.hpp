#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "maquette/math/containment.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// An axis-aligned box. It contains its surface, so boxes that touch intersect. Min above Max is not checked.
struct BoundingBox : detail::Value<BoundingBox> {
    Vector3 Min;
    Vector3 Max;

    static constexpr int CornerCount = 8;

    constexpr BoundingBox() = default;
    constexpr BoundingBox(const Vector3& min, const Vector3& max) : Min(min), Max(max) {}

    /// Throws ArgumentException when there are no points.
    static BoundingBox CreateFromPoints(std::span<const Vector3> points);
    static BoundingBox CreateFromSphere(const BoundingSphere& sphere);
    static constexpr BoundingBox CreateMerged(const BoundingBox& original, const BoundingBox& additional) {
        return {Vector3::Min(original.Min, additional.Min), Vector3::Max(original.Max, additional.Max)};
    }

    /// Top left, top right, bottom right and bottom left of the face at Max.Z, then of the face at Min.Z.
    constexpr std::array<Vector3, CornerCount> GetCorners() const {
        return {{{Min.X, Max.Y, Max.Z},
                 {Max.X, Max.Y, Max.Z},
                 {Max.X, Min.Y, Max.Z},
                 {Min.X, Min.Y, Max.Z},
                 {Min.X, Max.Y, Min.Z},
                 {Max.X, Max.Y, Min.Z},
                 {Max.X, Min.Y, Min.Z},
                 {Min.X, Min.Y, Min.Z}}};
    }
    /// Fills the first eight. Throws ArgumentOutOfRangeException when there are fewer.
    void GetCorners(std::span<Vector3> corners) const;

    ContainmentType Contains(const BoundingBox& box) const;
    ContainmentType Contains(const BoundingFrustum& frustum) const;
    ContainmentType Contains(const BoundingSphere& sphere) const;
    ContainmentType Contains(const Vector3& point) const;

    constexpr bool Intersects(const BoundingBox& box) const {
        return Min.X <= box.Max.X && Min.Y <= box.Max.Y && Min.Z <= box.Max.Z && box.Min.X <= Max.X &&
               box.Min.Y <= Max.Y && box.Min.Z <= Max.Z;
    }
    bool Intersects(const BoundingFrustum& frustum) const;
    bool Intersects(const BoundingSphere& sphere) const;
    PlaneIntersectionType Intersects(const Plane& plane) const;
    /// See Ray::Intersects.
    std::optional<float> Intersects(const Ray& ray) const;

    static void CreateFromSphere(const BoundingSphere& sphere, BoundingBox& result) {
        result = CreateFromSphere(sphere);
    }
    static constexpr void CreateMerged(const BoundingBox& original, const BoundingBox& additional,
                                       BoundingBox& result) {
        result = CreateMerged(original, additional);
    }
    void Contains(const BoundingBox& box, ContainmentType& result) const { result = Contains(box); }
    void Contains(const BoundingSphere& sphere, ContainmentType& result) const { result = Contains(sphere); }
    void Contains(const Vector3& point, ContainmentType& result) const { result = Contains(point); }
    constexpr void Intersects(const BoundingBox& box, bool& result) const { result = Intersects(box); }
    void Intersects(const BoundingSphere& sphere, bool& result) const { result = Intersects(sphere); }
    void Intersects(const Plane& plane, PlaneIntersectionType& result) const { result = Intersects(plane); }
    void Intersects(const Ray& ray, std::optional<float>& result) const { result = Intersects(ray); }

    constexpr bool operator==(const BoundingBox&) const = default;
    std::size_t GetHashCode() const;
    std::string ToString() const;
};

static_assert(detail::IsPlainData<BoundingBox, 24>);

}  // namespace maquette
