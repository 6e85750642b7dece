#include <memory>

#include "command_line_flags.hpp"
#include "flag_values.hpp"
#include "render.hpp"
#include "text.hpp"

namespace maquette::command {
namespace {

void AddCameraFlags(CLI::App& command, CameraFlags& flags) {
    CLI::Option* eye = AddParsed(command, "--eye", "X,Y,Z", "Where the camera is (default: where it sees everything)",
                                 ParseVector, [&flags](const Vector3& value) { flags.Eye = value; });
    CLI::Option* forward =
        AddParsed(command, "--forward", "X,Y,Z", "Where it looks, with +Y up (default: at the model)", ParseVector,
                  [&flags](const Vector3& value) {
                      if (value == Vector3()) throw CLI::ValidationError("--forward", "it is zero");
                      flags.Forward = value;
                  });
    CLI::Option* fov =
        command.add_option("--fov", flags.FieldOfView, "The vertical field of view (default: 30; 66 for a crowd)")
            ->type_name("DEGREES")
            ->check(FiniteNumber())
            ->check(CLI::Range(0.001, 179.0).description(""));
    AddChoice(command, "--camera", flags.Name, "Look through one of the file's cameras")->excludes(eye, forward, fov);
}

std::optional<ToneMapping> ParseToneMapping(std::string_view text) {
    if (text == "neutral") return ToneMapping::Neutral;
    if (text == "aces") return ToneMapping::Aces;
    if (text == "none") return ToneMapping::None;
    return std::nullopt;
}

void AddLightFlags(CLI::App& command, RenderOptions& options) {
    AddEnvironmentFlag(command, options.Environment);
    command.add_flag("--shadows", options.Shadows, "Cast shadows, and add a ground that catches them");
    AddParsed(command, "--background", "transparent|environment|#RRGGBB", "What is behind the model (default: grey)",
              ParseBackground, [&options](const Backdrop& backdrop) { options.Background = backdrop; });
    AddParsed(command, "--tonemap", "neutral|aces|none", "How bright light is shown (default: neutral)",
              ParseToneMapping, [&options](ToneMapping mode) { options.Tone = mode; });
    command.add_option("--exposure", options.Exposure, "Multiply the light by this (default: 1)")
        ->type_name("FACTOR")
        ->check(FiniteNumber())
        ->check(CLI::NonNegativeNumber.description(""));
}

void AddRenderEffectFlags(CLI::App& command, RenderEffectFlags& flags) {
    CLI::Option* effect = AddEffectFlag(command, flags.File);
    AddCompilerFlags(command, flags.Compiler);
    command.add_flag("--find-effects", flags.Find, "Use <model>.fx, else each <part>.fx, from beside the model")
        ->excludes(effect);
    AddChoice(command, "--technique", flags.Technique, "Draw with this technique, not the effect's first");
    AddRepeated(command, "--set", "NAME=V[,V...]",
                "Give a parameter, by semantic or name, numbers, true or false, or a texture's file",
                [&flags](const std::string& word) {
                    const std::optional<Setting> setting = ParseSetting(word);
                    if (!setting) throw ArgumentException("expected NAME=V[,V...], not " + word);
                    flags.Settings.push_back(*setting);
                });
    CLI::Option* time = command.get_option("--time");
    time->description("The time in the clip, clamped to its length, and an effect's Time (default: 0)");
    time->remove_needs(command.get_option("--clip"));
}

std::optional<bool> ParseIsWebp(std::string_view text) {
    return text == "png" || text == "webp" ? std::optional(text == "webp") : std::nullopt;
}

void AddPictureFlags(CLI::App& command, RenderOptions& options) {
    command.add_option("FILE", options.Files, "Models, or folders to search for them")->type_name("");
    command.add_option("-o,--output", options.Output, "The picture, or a folder for several")->type_name("OUT");
    AddParsed(command, "--size", "WxH", "In pixels (default: 1024x1024)", ParseSize, [&options](const Point& size) {
        options.Width = size.X;
        options.Height = size.Y;
    });
    command.add_option("--frames", options.Frames, "Draw a loop of N frames: the clip, or else a turntable")
        ->type_name("N")
        ->check(CLI::Range(1, 10'000).description(""));
    AddParsed(command, "--format", "png|webp", "Numbered PNGs or an animated WebP (default: as OUT ends, else png)",
              ParseIsWebp, [&options](bool isWebp) { options.Webp = isWebp; });
    command.add_option("--instances", options.Instances, "Draw N copies on a grid, each at its own time in the clip")
        ->type_name("N")
        ->check(CLI::Range(1, 10'000'000).description(""));
    AddDeviceFlag(command, options.Device);
    command.add_flag("--stats", options.Stats, "Print counts and times as a line of JSON");
}

void AddLibraryFlags(CLI::App& command, RenderOptions& options) {
    command
        .add_option("--files-from", options.FilesFrom,
                    "Also draw the paths in this file, parted by lines or NULs; - is standard input")
        ->type_name("LIST");
    command.add_option("--base", options.Base, "The folder that OUT mirrors (default: the working directory)")
        ->type_name("DIR");
    command.add_flag("--skip-existing", options.SkipExisting, "Keep the pictures that are already there");
    AddParsed(command, "--shard", "I/N", "Draw only part I of the files, from 1 to N", ParseShard,
              [&options](const Shard& shard) { options.Shard = shard; });
    command
        .add_option("--report", options.ReportFile,
                    "Add a line of JSON for each input to this file; - is standard output")
        ->type_name("FILE");
    command.add_option("--sheet", options.Sheet, "Make a contact sheet with the names; then -o may be left out")
        ->type_name("FILE.png");
}

/// Also lets the name of one picture choose its format.
void CheckRenderOutput(const CLI::App& command, RenderOptions& options) {
    if (command.count("--sheet") > 0 && !ToLowerAscii(options.Sheet).ends_with(".png")) {
        throw CLI::ValidationError("--sheet", "it takes the name of the sheet, which should end in .png");
    }
    if (options.Output.empty()) {
        if (command.count("--output") > 0) throw CLI::ValidationError("--output", "it is empty");
        if (options.Sheet.empty() || options.Frames > 0 || options.SkipExisting) throw CLI::RequiredError("--output");
    } else if (!WritesToFolder(options)) {
        const std::string name = ToLowerAscii(options.Output.substr(options.Output.find_last_of('/') + 1));
        if (command.count("--format") == 0) options.Webp = name.ends_with(".webp");
        if (name.find('.') != std::string::npos && !name.ends_with(options.Webp ? ".webp" : ".png")) {
            throw CLI::ValidationError("--output", options.Webp
                                                       ? "the picture is a WebP, so its name should end in .webp"
                                                       : "the picture is a PNG, so its name should end in .png");
        }
    }
    if (options.Webp && options.Frames == 0) {
        throw CLI::ValidationError("--frames", "a WebP is an animation, and needs it; a still is a .png");
    }
    if (options.Webp && std::max(options.Width, options.Height) > 16383) {
        throw CLI::ValidationError("--size", "a WebP is at most 16383 pixels a side");
    }
}

}  // namespace

void DeclareRender(CLI::App& command, ExitStatus& status) {
    const auto options = std::make_shared<RenderOptions>();
    const auto startGroup = [&command](const char* name) { command.option_defaults()->group(name); };
    AddPictureFlags(command, *options);
    startGroup("Many files");
    AddLibraryFlags(command, *options);
    startGroup("Camera and light");
    AddCameraFlags(command, options->Camera);
    AddLightFlags(command, *options);
    startGroup("Model");
    AddModelFlags(command, options->Model);
    AddLevelsFlag(command, options->Model.LevelsOfDetail, "Make up to N levels of detail for parts that have none");
    command.add_option("--pixel-error", options->PixelError, "How far a level of detail may stray (default: 1)")
        ->type_name("PIXELS")
        ->check(FiniteNumber())
        ->check(CLI::NonNegativeNumber.description(""));
    startGroup("Effects");
    AddRenderEffectFlags(command, options->Effects);
    command.callback([options, &status, &command] {
        if (options->Files.empty() && options->FilesFrom.empty()) throw CLI::RequiredError("FILE or --files-from");
        CheckRenderOutput(command, *options);
        if (command.count("--time") > 0 && !options->Model.Clip && options->Effects.File.empty() &&
            !options->Effects.Find) {
            throw CLI::ValidationError("--time", "it needs --clip, --effect or --find-effects");
        }
        if (!Render(*options)) status = ExitStatus::Failed;
    });
}

}  // namespace maquette::command
