#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <limits>

#include "command/console.hpp"
#include "command/flag_values.hpp"

namespace maquette::viewer {
namespace {

/// CLI::Range lets NaN through.
CLI::Validator Between(float least, float most, const std::string& expected) {
    const auto check = [=](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && value >= least && value <= most ? ""
                                                                                         : text + " is not " + expected;
    };
    return {check, ""};
}

void AddModelFlags(CLI::App& app, command::ModelFlags& flags) {
    using Float = std::numeric_limits<float>;
    app.add_option("--root", flags.Root,
                   "The folder that references may not leave (default: the nearest one named Content, else the file's)")
        ->type_name("DIR");
    app.add_flag("--strict", flags.Strict, "Refuse a file that has warnings");
    app.add_option("--scene", flags.Scene, "Load this scene, not the file's default")->type_name("NAME|INDEX");
    app.add_option("--unit-scale", flags.UnitScale, "Multiply every length: 0.01 turns centimetres into metres")
        ->type_name("S")
        ->check(Between(Float::min(), Float::max(), "a finite number above 0"));
    app.add_option_function<std::string>(
           "--variant", [&flags](const std::string& text) { flags.Variant = text; }, "Use this material variant")
        ->type_name("NAME|INDEX");
    CLI::Option* clip = app.add_option_function<std::string>(
        "--clip", [&flags](const std::string& text) { flags.Clip = text; }, "Play this clip");
    clip->type_name("NAME|INDEX");
    app.add_option("--time", flags.Time, "Pause the clip at this time, clamped to its length")
        ->type_name("SECONDS")
        ->check(Between(Float::lowest(), Float::max(), "a finite number"))
        ->needs(clip);
}

void AddWindowFlags(CLI::App& app, CommandLine& line) {
    const auto storeSize = [&line](const std::string& text) {
        line.Size = command::ParseSize(text);
        if (!line.Size || line.Size->X > 16384 || line.Size->Y > 16384) {
            throw CLI::ValidationError("--size", text + " is not a size such as 1280x800, up to 16384x16384");
        }
    };
    app.add_option_function<std::string>("--size", storeSize, "The window's size (default: 1280x800, if that fits)")
        ->type_name("WxH");
    app.add_option_function<float>(
           "--ui-scale", [&line](float scale) { line.UiScale = scale; },
           "The size of text and panels (default: by the screen's density)")
        ->type_name("S")
        ->check(Between(0.5F, 4, "from 0.5 to 4"));
    app.add_option("--device", line.Device, "The GPU: part of its name, its index, or cpu")->type_name("NAME|INDEX");
}

}  // namespace

std::variant<CommandLine, ExitStatus> ParseCommandLine(int argc, char** argv) {
    CommandLine line;
    CLI::App app("Opens a window to orbit, play and examine a model. Files reload when they change.", "maquette view");
    app.set_version_flag("--version", "maquette " MAQUETTE_VERSION, "Print the version and exit");
    app.add_option("FILE", line.File, "A .gltf, .glb, .xnb, .cnb, .cnj or .skinnedmodel.json")->type_name("");
    AddModelFlags(app, line.Model);
    app.add_option("--env", line.Environment, "Light by this panorama, not the studio")->type_name("FILE.hdr");
    app.add_option("--effect", line.Effect, "Draw every part with this effect")->type_name("FILE.fx");
    AddWindowFlags(app, line);
    app.footer(
        "Examples:\n"
        "  maquette view                                   an empty window to drop files on\n"
        "  maquette view fox.gltf --clip Run               play a clip\n"
        "  maquette view Content/tank.xnb --env noon.hdr   light it by a panorama\n"
        "  maquette view fox.gltf --effect toon.fx         see each edit of an effect as you save it\n"
        "\n"
        "In the window, F1 lists the keys.\n"
        "Exit status: 0 done, 1 an input was refused or the work failed, 2 wrong usage.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Done;
    } catch (const CLI::ParseError& error) {
        command::PrintError(std::string(error.what()) + "; see `maquette view --help`");
        return WrongUsage;
    }
    line.HasTime = app.count("--time") > 0;
    return line;
}

}  // namespace maquette::viewer
