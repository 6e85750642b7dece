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
    std::vector<std::string> Files;  ///< Or folders.
    std::string FilesFrom;           ///< A list of more. Empty for none.
    std::string Output;              ///< Empty if only the sheet is wanted.
    std::string Base;                ///< The folder that an output folder mirrors. Empty for the working directory.
    command::Shard Shard;
    bool SkipExisting = false;
    std::string ReportFile;
    std::string Sheet;  ///< Ends in ".png". Empty for none.
    int Frames = 0;     ///< 0 for a still.
    bool Webp = false;  ///< Whether the frames make one WebP, and not numbered PNGs.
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

/// Whether the output is a folder of pictures, and not the name of one model's.
bool WritesToFolder(const RenderOptions& options);

/// Draws each file. A file that fails is reported and the rest go on; then it returns false.
/// Throws Exception if none can be drawn.
bool Render(const RenderOptions& options);

}  // namespace maquette::command
