#pragma once

#include "maquette/math/matrix.hpp"
#include "maquette/math/rectangle.hpp"
#include "maquette/math/vector3.hpp"

namespace maquette {

/// The part of the target that is drawn to, in pixels from its top left.
struct Viewport {
    int X = 0;
    int Y = 0;
    int Width = 0;
    int Height = 0;
    float MinDepth = 0;
    float MaxDepth = 1;

    /// Width over height, or 0 if either is 0.
    float GetAspectRatio() const;
    Rectangle GetBounds() const { return {X, Y, Width, Height}; }
    void SetBounds(const Rectangle& bounds) {
        *this = {bounds.X, bounds.Y, bounds.Width, bounds.Height, MinDepth, MaxDepth};
    }
    /// All of it, as on Windows.
    Rectangle GetTitleSafeArea() const { return GetBounds(); }

    /// From a point in object space to pixels and depth.
    Vector3 Project(const Vector3& source, const Matrix& projection, const Matrix& view, const Matrix& world) const;
    /// From pixels and depth to a point in object space.
    Vector3 Unproject(const Vector3& source, const Matrix& projection, const Matrix& view, const Matrix& world) const;

    bool operator==(const Viewport&) const = default;
};

}  // namespace maquette
