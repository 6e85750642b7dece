#pragma once

#include <optional>
#include <string>
#include <vector>

#include "effect_file.hpp"
#include "flag_values.hpp"
#include "maquette/effects/tone_mapping.hpp"
#include "model_flags.hpp"
#include "render_camera.hpp"

namespace maquette::command {

struct RenderEffectFlags {
    std::string File;  ///< To draw every part with. Empty for none.
    CompilerFlags Compiler;
    bool Find = false;  ///< As LoadOptions::FindEffects.
    std::optional<std::string> Technique;
    std::vector<Setting> Settings;
};

struct RenderOptions {
    std::vector<std::string> Files;
    std::string Output;
    ModelFlags Model;
    CameraFlags Camera;
    RenderEffectFlags Effects;
    int Width = 1024;
    int Height = 1024;
    Backdrop Background{{104, 110, 120, 255}};
    std::string Environment;  ///< A .hdr file. Empty for the studio.
    bool Shadows = false;
    float Exposure = 1;
    ToneMapping Tone = ToneMapping::Neutral;
    int Instances = 1;
    float PixelError = 1;
    std::string Device;
    bool Stats = false;
};

/// Whether the output is a folder of pictures, and not one picture.
bool WritesToFolder(const RenderOptions& options);

/// Draws each file to a PNG. A file that fails is reported and the rest go on; then it returns false.
/// Throws Exception if none can be drawn.
bool Render(const RenderOptions& options);

}  // namespace maquette::command
