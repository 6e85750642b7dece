#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "maquette/math/matrix.hpp"

namespace maquette {

enum class ProjectionKind : std::uint8_t { Perspective, Orthographic };

/// A camera that looks along its bone's -Z, with +Y up.
struct CameraData {
    std::string Name;
    int Bone = 0;  ///< An index into ModelData::Bones.
    ProjectionKind Kind = ProjectionKind::Perspective;
    float FieldOfView = 0;             ///< Perspective: vertical, in radians.
    std::optional<float> AspectRatio;  ///< Perspective: width over height, if the file names one.
    float Width = 0;                   ///< Orthographic: the whole width in view.
    float Height = 0;                  ///< Orthographic: the whole height in view.
    float NearPlane = 0;               ///< A distance in front of the camera, like FarPlane.
    std::optional<float> FarPlane;     ///< Without one, a perspective camera sees without limit.

    /// The projection for a picture of this shape. The vertical extent is kept, so nothing is stretched.
    /// Throws ArgumentOutOfRangeException unless the ratio is finite and above 0.
    Matrix GetProjection(float aspectRatio) const;
    /// The view from a bone whose transform to the world is `placement`. Its scale is left out, as glTF asks.
    static Matrix GetView(const Matrix& placement);
};

}  // namespace maquette
