// The command line. This is the only file that includes CLI11: it fills each command's options and calls the command.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <exception>
#include <new>
#include <string>

#include "console.hpp"
#include "inspect.hpp"
#include "model_flags.hpp"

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

void AddModelFlags(CLI::App& command, ModelFlags& flags) {
    command
        .add_option(
            "--root", flags.Root,
            "The folder that references may not leave (default: the nearest one named Content, else the file's)")
        ->type_name("DIR");
    command.add_flag("--strict", flags.Strict, "Refuse a file that has warnings");
    const auto setClip = [&flags](const std::string& clip) { flags.Clip = clip; };
    CLI::Option* clip = command.add_option_function<std::string>("--clip", setClip, "Pose by this clip, not at rest")
                            ->type_name("NAME|INDEX");
    command.add_option("--time", flags.Time, "The time in the clip, clamped to its length (default: 0)")
        ->type_name("SECONDS")
        ->check(FiniteNumber())
        ->needs(clip);
}

void AddInspect(CLI::App& app, InspectOptions& options) {
    CLI::App& command = *app.add_subcommand("inspect", "Describe a model: its meshes, bones, clips, size and report");
    command.add_option("FILE", options.File, "The model")->required()->type_name("");
    command.add_flag("--json", options.Json, "Print everything, as JSON");
    AddModelFlags(command, options.Model);
    command.callback([&options] { Inspect(options); });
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

    InspectOptions inspect;
    AddInspect(app, inspect);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return ReportWrongUsage(app, error);
    }
    return Done;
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
