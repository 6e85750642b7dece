#pragma once

#include <optional>
#include <span>
#include <string>

#include "maquette/math/bounding_box.hpp"
#include "maquette/math/matrix.hpp"

namespace maquette::command {

/// More copies than this are framed as a crowd.
inline constexpr std::size_t LargestGroup = 9;

/// What is left out is chosen so that everything is in the picture.
struct CameraFlags {
    std::optional<Vector3> Eye;
    std::optional<Vector3> Forward;    ///< Not zero.
    std::optional<float> FieldOfView;  ///< Vertical, in degrees.
    std::optional<std::string> Name;   ///< Of one of the file's cameras, or its index.
};

struct Camera {
    Matrix View;
    Matrix Projection;
};

/// A camera for the things in `boxes`, with its near and far planes fitted to them and to the ground.
Camera FrameCamera(const CameraFlags& flags, std::span<const BoundingBox> boxes, bool isCrowd,
                   const std::optional<BoundingBox>& ground, float aspectRatio);

}  // namespace maquette::command
