#pragma once

#include <optional>
#include <span>
#include <vector>

#include "maquette/scene/scene.hpp"
#include "render.hpp"

namespace maquette::command {

/// What the flags chose from a file. Throws KeyNotFoundException for a clip, camera or variant that it lacks.
struct Choices {
    Choices(const ModelData& data, const RenderOptions& options);

    std::optional<int> Clip;
    std::optional<int> Camera;
    std::optional<int> Variant;
};

/// The posed model, or a crowd of it, with what its shadows need and a camera that holds every frame.
///
/// The frames go once through the clip, or with no clip once round a turntable. The last is one step before the first.
class Stage {
public:
    /// Fills an empty scene. The arguments must outlive it.
    Stage(Scene& scene, const GraphicsDevice& device, Model& model, const ModelData& data, const Choices& choices,
          const RenderOptions& options);

    /// Poses the scene, and returns the camera. A still is frame 0.
    Camera ShowFrame(int frame);

    /// How long all the frames take to play.
    float GetSeconds() const;
    bool HasGround() const { return ground_.has_value(); }

private:
    float GetClipTime(int copy, int frame) const;
    void PoseCopies(int frame);
    /// A box for each copy that shows anything, around it in all its frames.
    std::vector<BoundingBox> MeasureCopies();
    /// Finds the turntable's axis, and returns the upright edges of a prism in which the boxes turn.
    std::vector<BoundingBox> SetTurntable(std::span<const BoundingBox> boxes);

    Scene& scene_;
    const Model& model_;
    const ModelData& data_;
    const Choices& choices_;
    const RenderOptions& options_;
    float duration_;  // Of the clip. 0 with none.
    bool turns_;
    Vector3 axis_;  // A point on the turntable's.
    std::vector<Object> copies_;
    std::vector<Vector3> places_;
    int frame_ = 0;
    std::optional<BoundingBox> ground_;
    Camera camera_;  // Unless it is the file's.
};

}  // namespace maquette::command
