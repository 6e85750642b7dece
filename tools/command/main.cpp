// The command line. This is the only file that includes CLI11: it fills each command's options and calls the command.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include "console.hpp"
#include "convert.hpp"
#include "effect.hpp"
#include "flag_values.hpp"
#include "inspect.hpp"
#include "model_flags.hpp"
#include "render.hpp"

namespace maquette::command {
namespace {

constexpr int Done = 0;
constexpr int Failed = 1;
constexpr int WrongUsage = 2;

CLI::Validator FiniteNumber() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && std::isfinite(value) ? "" : text + " is not a finite number";
    };
    return {check, ""};
}

CLI::Validator AboveZero() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && value > 0 ? "" : text + " is not above 0";
    };
    return {check, ""};
}

/// A flag that picks one of the file's clips, cameras or variants.
CLI::Option* AddChoice(CLI::App& command, const std::string& name, std::optional<std::string>& choice,
                       const std::string& help) {
    const auto store = [&choice](const std::string& text) { choice = text; };
    return command.add_option_function<std::string>(name, store, help)->type_name("NAME|INDEX");
}

void AddRootFlags(CLI::App& command, std::string& root, bool& strict) {
    command
        .add_option(
            "--root", root,
            "The folder that references may not leave (default: the nearest one named Content, else the file's)")
        ->type_name("DIR");
    command.add_flag("--strict", strict, "Refuse a file that has warnings");
}

void AddModelFlags(CLI::App& command, ModelFlags& flags) {
    AddRootFlags(command, flags.Root, flags.Strict);
    command.add_option("--scene", flags.Scene, "Load this scene, not the file's default")->type_name("NAME|INDEX");
    command.add_option("--unit-scale", flags.UnitScale, "Multiply every length: 0.01 turns centimetres into metres")
        ->type_name("S")
        ->check(FiniteNumber())
        ->check(AboveZero());
    AddChoice(command, "--variant", flags.Variant, "Use this material variant");
    CLI::Option* clip = AddChoice(command, "--clip", flags.Clip, "Pose by this clip, not at rest");
    command.add_option("--time", flags.Time, "The time in the clip, clamped to its length (default: 0)")
        ->type_name("SECONDS")
        ->check(FiniteNumber())
        ->needs(clip);
}

template <class Count>
void AddLevelsFlag(CLI::App& command, Count& count, const std::string& help) {
    command.add_option("--lods", count, help)->type_name("N")->check(CLI::Range(0, 16).description(""));
}

void AddInspect(CLI::App& app, InspectOptions& options) {
    CLI::App& command =
        *app.add_subcommand("inspect", "Describe a model: its bones, meshes, materials, clips and report");
    command.add_option("FILE", options.File, "The model")->required()->type_name("");
    command.add_flag("--all", options.All, "Do not cut long lists, names and tags short");
    command.add_flag("--json", options.Json, "Print everything, as JSON");
    AddModelFlags(command, options.Model);
    AddLevelsFlag(command, options.Model.LevelsOfDetail, "Make up to N levels of detail for parts that have none");
    command.callback([&options] { Inspect(options); });
}

/// A flag whose text goes through `parse`, which returns an optional, and then to `store`.
template <class Parse, class Store>
CLI::Option* AddParsed(CLI::App& command, const std::string& name, const std::string& shape, const std::string& help,
                       Parse parse, Store store) {
    const auto read = [=](const CLI::results_t& texts) {
        const std::string& text = texts.front();
        const auto value = parse(text);
        if (!value) throw CLI::ValidationError(name, "expected " + shape + ", not " + text);
        store(*value);
        return true;
    };
    return command.add_option(name, CLI::callback_t(read), help)->type_name(shape);
}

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
    command.add_option("--env", options.Environment, "Light by this panorama, and not the built-in studio")
        ->type_name("FILE.hdr");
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

/// A flag that may be repeated, and takes one word each time.
CLI::Option* AddRepeated(CLI::App& command, const std::string& name, std::vector<std::string>& words,
                         const std::string& shape, const std::string& help) {
    return command.add_option(name, words, help)->type_name(shape)->allow_extra_args(false);
}

void AddCompilerFlags(CLI::App& command, CompilerFlags& flags) {
    AddRepeated(command, "-D", flags.Defines, "NAME[=VALUE]", "Define a macro for the effect");
    AddRepeated(command, "-I", flags.IncludeFolders, "DIR", "Look for the effect's includes in this folder too");
}

void AddEffect(CLI::App& app, EffectCommandOptions& options, int& status) {
    CLI::App& command = *app.add_subcommand("effect", "Compile an .fx file, and list its techniques and parameters");
    command.add_option("FILE", options.File, "The effect")->required()->type_name("");
    command.add_flag("--json", options.Json, "Print it as JSON");
    AddCompilerFlags(command, options.Compiler);
    AddRootFlags(command, options.Root, options.Strict);
    command.footer("Example: maquette effect Content/toon.fx -D BANDS=3 -I shaders/common");
    command.callback([&options, &status] {
        if (!ListEffect(options)) status = Failed;
    });
}

void AddRenderEffectFlags(CLI::App& command, RenderEffectFlags& flags) {
    CLI::Option* effect =
        command.add_option("--effect", flags.File, "Draw every part with this effect")->type_name("FILE.fx");
    AddCompilerFlags(command, flags.Compiler);
    command.add_flag("--find-effects", flags.Find, "Use <model>.fx, else each <part>.fx, from beside the model")
        ->excludes(effect);
    AddChoice(command, "--technique", flags.Technique, "Draw with this technique, not the effect's first");
    const auto store = [&flags](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            const std::optional<Setting> setting = ParseSetting(word);
            if (!setting) throw CLI::ValidationError("--set", "expected NAME=V[,V...], not " + word);
            flags.Settings.push_back(*setting);
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--set", store, "Give a parameter, by semantic or name, numbers, true or false, or a texture's file")
        ->type_name("NAME=V[,V...]")
        ->allow_extra_args(false);
    CLI::Option* time = command.get_option("--time");
    time->description("The time in the clip, clamped to its length, and an effect's Time (default: 0)");
    time->remove_needs(command.get_option("--clip"));
}

void CheckOutputName(const RenderOptions& options) {
    const std::string name = options.Output.substr(options.Output.find_last_of('/') + 1);
    const std::size_t dot = name.find_last_of('.');
    if (options.Output.empty()) throw CLI::ValidationError("--output", "it is empty");
    if (!WritesToFolder(options) && dot != std::string::npos && CLI::detail::to_lower(name.substr(dot)) != ".png") {
        throw CLI::ValidationError("--output", "the picture is a PNG, so its name should end in .png");
    }
}

void AddRender(CLI::App& app, RenderOptions& options, int& status) {
    CLI::App& command = *app.add_subcommand("render", "Draw models to PNG pictures, with no display");
    command.add_option("FILE", options.Files, "The model, or several")->required()->type_name("");
    command.add_option("-o,--output", options.Output, "The picture, or a folder for several")
        ->required()
        ->type_name("OUT");
    AddParsed(command, "--size", "WxH", "In pixels (default: 1024x1024)", ParseSize, [&options](const Point& size) {
        options.Width = size.X;
        options.Height = size.Y;
    });
    AddCameraFlags(command, options.Camera);
    AddLightFlags(command, options);
    command.add_option("--instances", options.Instances, "Draw N copies on a grid, each at its own time in the clip")
        ->type_name("N")
        ->check(CLI::Range(1, 10'000'000).description(""));
    AddModelFlags(command, options.Model);
    AddLevelsFlag(command, options.Model.LevelsOfDetail, "Make up to N levels of detail for parts that have none");
    command.add_option("--pixel-error", options.PixelError, "How far a level of detail may stray (default: 1)")
        ->type_name("PIXELS")
        ->check(FiniteNumber())
        ->check(CLI::NonNegativeNumber.description(""));
    AddRenderEffectFlags(command, options.Effects);
    command
        .add_option("--device", options.Device,
                    "Part of a GPU's name, its index, or cpu (default: $MAQUETTE_DEVICE, else the best)")
        ->type_name("NAME");
    command.add_flag("--stats", options.Stats, "Print counts and times as a line of JSON");
    command.footer("Example: maquette render fox.glb --clip Run --instances 1000 -o crowd.png");
    command.callback([&options, &status, &command] {
        CheckOutputName(options);
        if (command.count("--time") > 0 && !options.Model.Clip && options.Effects.File.empty() &&
            !options.Effects.Find) {
            throw CLI::ValidationError("--time", "it needs --clip, --effect or --find-effects");
        }
        if (!Render(options)) status = Failed;
    });
}

void CheckConvertOutput(const ConvertOptions& options) {
    const std::string name = CLI::detail::to_lower(options.Output);
    if (!name.ends_with(".glb") && !name.ends_with(".cnb") && !name.ends_with(".cnj")) {
        throw CLI::ValidationError("OUT", "its extension chooses the format, so it must be .glb, .cnb or .cnj");
    }
    if (options.Compress && !name.ends_with(".cnb")) throw CLI::ValidationError("--compress", "it is only for .cnb");
}

void AddConvert(CLI::App& app, ConvertOptions& options) {
    CLI::App& command = *app.add_subcommand("convert", "Write a model as .glb, .cnb or .cnj");
    command.add_option("IN", options.Input, "The model, in any format")->required()->type_name("");
    command.add_option("OUT", options.Output, "The copy, whose extension chooses its format")
        ->required()
        ->type_name("");
    AddLevelsFlag(command, options.Levels, "Give each part up to N levels of detail, in place of its own, for a .cnb");
    command.add_flag("--compress", options.Compress, "Compress a .cnb with Zstandard: smaller, and slower to load");
    command.add_flag("--accept-warnings", options.AcceptWarnings,
                     "Store warnings in a .cnb or .cnj as notes, so that a strict load takes it");
    command.add_flag("--all", options.All, "Print every warning and note, and list every file written");
    AddModelFlags(command, options.Model);
    command.get_option("--strict")->description("Refuse a file that has warnings, or that OUT cannot hold in full");
    command.get_option("--variant")->description("Make this variant the model's materials, and drop the others");
    command.get_option("--clip")->description("Keep only this clip");
    command.get_option("--time")->description("Make the clip's pose at this time the rest pose, and keep no clip");
    command.footer(
        "Examples:\n"
        "  maquette convert Content/tank.xnb tank.glb --unit-scale 0.01   open an old model in Blender\n"
        "  maquette convert fox.gltf Content/fox.cnb                      compile it, to load at once\n"
        "  maquette convert fox.glb Content/models/fox.cnj                JSON and sidecars, as CNA reads them");
    command.callback([&options, &command] {
        CheckConvertOutput(options);
        options.FreezesPose = command.count("--time") > 0;
        Convert(options);
    });
}

int ReportWrongUsage(const CLI::App& app, const CLI::ParseError& error) {
    const bool hasCommand = !app.get_subcommands().empty();
    std::string cause = error.what();
    if (!hasCommand) cause = app.remaining().empty() ? "no command was given" : "unknown word " + app.remaining()[0];
    const std::string command = hasCommand ? app.get_subcommands()[0]->get_name() + " " : "";
    PrintError(cause + "; see `maquette " + command + "--help`");
    return WrongUsage;
}

int Run(int argc, char** argv) {
    CLI::App app("Loads, animates and draws 3D models.", "maquette");
    app.set_version_flag("--version", "maquette " MAQUETTE_VERSION, "Print the version and exit");
    app.require_subcommand(1);
    app.footer("Exit status: 0 done, 1 an input was refused or the work failed, 2 wrong usage.");

    int status = Done;
    RenderOptions render;
    AddRender(app, render, status);
    InspectOptions inspect;
    AddInspect(app, inspect);
    ConvertOptions convert;
    AddConvert(app, convert);
    EffectCommandOptions effect;
    AddEffect(app, effect, status);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return ReportWrongUsage(app, error);
    }
    return status;
}

}  // namespace
}  // namespace maquette::command

int main(int argc, char** argv) {
    using namespace maquette::command;
    try {
        return Run(argc, argv);
    } catch (const std::bad_alloc&) {
        PrintError("there is not enough memory");
    } catch (const std::exception& error) {
        PrintError(error.what());
    }
    return Failed;
}
