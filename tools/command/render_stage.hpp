#pragma once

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

struct Stage {
    command::Camera Camera;
    bool HasGround = false;
};

/// Fills an empty scene with the posed model, or with a crowd of it, and with what its shadows need.
Stage SetStage(Scene& scene, const GraphicsDevice& device, Model model, const ModelData& data, const Choices& choices,
               const RenderOptions& options);

}  // namespace maquette::command
