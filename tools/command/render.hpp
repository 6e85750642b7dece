#pragma once

#include <optional>
#include <string>
#include <vector>

#include "maquette/effects/pbr_effect.hpp"
#include "maquette/math/color.hpp"
#include "model_flags.hpp"
#include "render_camera.hpp"

namespace maquette::command {

struct RenderOptions {
    std::vector<std::string> Files;
    std::string Output;
    ModelFlags Model;
    CameraFlags Camera;
    int Width = 1024;
    int Height = 1024;
    Color Background{104, 110, 120, 255};
    ToneMapping Tone = ToneMapping::Neutral;
    int Instances = 1;
    std::string Device;
    bool Stats = false;
};

/// Whether the output is a folder of pictures, and not one picture.
bool WritesToFolder(const RenderOptions& options);

/// Draws each file to a PNG. A file that fails is reported and the rest go on; then it returns false.
/// Throws Exception if none can be drawn.
bool Render(const RenderOptions& options);

}  // namespace maquette::command
