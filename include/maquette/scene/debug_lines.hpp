#pragma once

#include "maquette/core/handle.hpp"
#include "maquette/graphics/graphics_device.hpp"
#include "maquette/math/bounding_box.hpp"
#include "maquette/math/bounding_sphere.hpp"
#include "maquette/math/color.hpp"
#include "maquette/math/matrix.hpp"
#include "maquette/scene/object.hpp"

namespace maquette {

namespace detail {
struct DebugLinesState;
}

struct DebugLineOptions {
    /// Whether the lines show through what is in front of them.
    bool OnTop = false;
};

/// A list of lines in the world, one pixel wide, that is drawn at once. It belongs to one thread at a time, which for
/// Draw is the device's drawing thread.
///
/// Colours are shown as given, and their alpha, which is not premultiplied, is opacity. A call that is given a number
/// which is not finite throws ArgumentException, and adds nothing.
class DebugLines : public Handle<detail::DebugLinesState> {
public:
    explicit DebugLines(const GraphicsDevice& device);

    void AddLine(const Vector3& from, const Vector3& to, Color color);
    void AddBox(const BoundingBox& box, Color color);
    /// `transform` takes the box to the world.
    void AddBox(const BoundingBox& box, const Matrix& transform, Color color);
    /// As three circles.
    void AddSphere(const BoundingSphere& sphere, Color color);
    /// From the transform's origin: X in red, Y in green and Z in blue, each `length` long before it is transformed.
    void AddAxes(const Matrix& transform, float length = 1);

    // These take the object as it is posed now. They throw InvalidOperationException if it is null or was removed.

    /// The joints of its skins, as pointed bones. Without skins, each bone is a cross with a line to its parent.
    void AddSkeleton(const Object& object, Color color);
    /// The ObjectMesh::GetBounds of each of its meshes.
    void AddBounds(const Object& object, Color color);

    /// Draws to the device's target and viewport, and keeps the lines. It writes no depth and changes none of the
    /// device's states, but takes the place of the effect pass that was applied.
    void Draw(const Matrix& view, const Matrix& projection, const DebugLineOptions& options = {}) const;
    /// Keeps the memory, so a frame with no more lines than an earlier one allocates nothing.
    void Clear();
};

}  // namespace maquette
