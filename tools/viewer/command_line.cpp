#include "command_line.hpp"

#include "command/command_line_flags.hpp"
#include "session/effect_trial.hpp"
#include "viewer.hpp"

namespace maquette::viewer {

command::ExitStatus RunCommandLine(int argc, char** argv) {
    if (argc > 1 && argv[1] == TrialFlag) {
        CompileOnTrial({argv + 2, argv + argc});
        return command::ExitStatus::Done;
    }
    command::ViewOptions options;
    CLI::App app("Opens a window to orbit, play and examine a model. Files reload when they change.", "maquette view");
    app.set_version_flag("--version", "maquette " MAQUETTE_VERSION, "Print the version and exit");
    command::AddViewFlags(app, options);
    app.footer(
        "Examples:\n"
        "  maquette view                                   an empty window to drop files on\n"
        "  maquette view fox.gltf --clip Run               play a clip\n"
        "  maquette view Content/tank.xnb --env noon.hdr   light it by a panorama\n"
        "  maquette view fox.gltf --effect toon.fx         see each edit of an effect as you save it\n"
        "\n"
        "In the window, F1 lists the keys.\n"
        "Exit status: " +
        std::string(command::ExitStatusHelp));
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return command::PrintRequested(app, request);
    } catch (const CLI::ParseError& error) {
        command::PrintError(std::string(error.what()) + "; see `maquette view --help`");
        return command::ExitStatus::WrongUsage;
    }
    options.StartsPaused = app.count("--time") > 0;
    return RunViewer(options);
}

}  // namespace maquette::viewer
