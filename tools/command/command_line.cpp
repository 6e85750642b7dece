// The one description of the commands, from which the parser, --help, completion and the man page all come.

#include "command_line.hpp"

#include <algorithm>
#include <memory>
#include <span>

#include "command_line_flags.hpp"
#include "console.hpp"
#include "convert.hpp"
#include "effect.hpp"
#include "inspect.hpp"
#include "text.hpp"
#include "usage.hpp"
#include "view.hpp"

namespace maquette::command {
namespace {

void DeclareInspect(CLI::App& command, ExitStatus& /*status*/) {
    const auto options = std::make_shared<InspectOptions>();
    command.add_option("FILE", options->File, "The model")->required()->type_name("");
    command.add_flag("--all", options->All, "Do not cut long lists, names and tags short");
    command.add_flag("--json", options->Json, "Print everything, as JSON");
    AddModelFlags(command, options->Model);
    AddLevelsFlag(command, options->Model.LevelsOfDetail, "Make up to N levels of detail for parts that have none");
    command.callback([options] { Inspect(*options); });
}

void DeclareEffect(CLI::App& command, ExitStatus& status) {
    const auto options = std::make_shared<EffectCommandOptions>();
    command.add_option("FILE", options->File, "The effect")->required()->type_name("");
    command.add_flag("--json", options->Json, "Print it as JSON");
    AddCompilerFlags(command, options->Compiler);
    AddLoadFlags(command, options->Load);
    command.callback([options, &status] {
        if (!ListEffect(*options)) status = ExitStatus::Failed;
    });
}

void CheckConvertOutput(const ConvertOptions& options) {
    const std::string name = ToLowerAscii(options.Output);
    if (!name.ends_with(".glb") && !name.ends_with(".cnb") && !name.ends_with(".cnj")) {
        throw CLI::ValidationError("OUT", "its extension chooses the format, so it must be .glb, .cnb or .cnj");
    }
    if (options.Compress && !name.ends_with(".cnb")) throw CLI::ValidationError("--compress", "it is only for .cnb");
}

void DeclareConvert(CLI::App& command, ExitStatus& /*status*/) {
    const auto options = std::make_shared<ConvertOptions>();
    command.add_option("IN", options->Input, "The model, in any format")->required()->type_name("");
    command.add_option("OUT", options->Output, "The copy, whose extension chooses its format")
        ->required()
        ->type_name("");
    AddLevelsFlag(command, options->Levels, "Give each part up to N levels of detail, in place of its own, for a .cnb");
    command.add_flag("--compress", options->Compress, "Compress a .cnb with Zstandard: smaller, and slower to load");
    command.add_flag("--accept-warnings", options->AcceptWarnings,
                     "Store warnings in a .cnb or .cnj as notes, so that a strict load takes it");
    command.add_flag("--all", options->All, "Print every warning and note, and list every file written");
    AddModelFlags(command, options->Model);
    command.get_option("--strict")->description("Refuse a file that has warnings, or that OUT cannot hold in full");
    command.get_option("--variant")->description("Make this variant the model's materials, and drop the others");
    command.get_option("--clip")->description("Keep only this clip");
    command.get_option("--time")->description("Make the clip's pose at this time the rest pose, and keep no clip");
    command.callback([options, &command] {
        CheckConvertOutput(*options);
        options->FreezesPose = command.count("--time") > 0;
        Convert(*options);
    });
}

/// Only for completion and the man page. The viewer reads its own arguments.
void DeclareView(CLI::App& command, ExitStatus& /*status*/) {
    const auto options = std::make_shared<ViewOptions>();
    AddViewFlags(command, *options);
    command.callback([options] { throw CLI::ValidationError("view", "it must be the first word"); });
}

Usage DescribeUsage(const CLI::App& app);

void DeclareCompletion(CLI::App& command, ExitStatus& /*status*/) {
    command.add_option("SHELL", CLI::callback_t([](const CLI::results_t&) { return true; }), "The shell")
        ->type_name("bash")
        ->check(CLI::IsMember({"bash"}).description(""));
    command.callback([&command] { PrintResult(ToBashCompletion(DescribeUsage(*command.get_parent()))); });
}

void DeclareManual(CLI::App& command, ExitStatus& /*status*/) {
    command.callback([&command] { PrintResult(ToManPage(DescribeUsage(*command.get_parent()))); });
}

struct Command {
    std::string Name;
    std::string Help;
    void (*Declare)(CLI::App& command, ExitStatus& status);
    std::vector<Example> Examples;
    bool DescribesOthers = false;
};

std::vector<Command> ListCommands() {
    return {{"render",
             "Draw models to pictures, with no display",
             DeclareRender,
             {{"Draw a model", "maquette render helmet.glb -o helmet.png"},
              {"Draw a running crowd", "maquette render fox.glb --clip Run --instances 1000 -o crowd.png"},
              {"Animate a clip", "maquette render fox.glb --clip Run --frames 30 --size 512x512 -o run.webp"},
              {"Draw a library, or go on where a run stopped",
               "maquette render models -o pictures --size 256x256 --skip-existing --report report.jsonl"},
              {"See a library at a glance", "maquette render models --sheet sheet.png"}}},
            {"view",
             "Orbit, play and examine a model in a window",
             DeclareView,
             {{"Open a model and play a clip", "maquette view fox.glb --clip Run"}}},
            {"inspect",
             "Describe a model: its bones, meshes, materials, clips and report",
             DeclareInspect,
             {{"Read a summary", "maquette inspect fox.glb"},
              {"Find the extent of a pose", "maquette inspect fox.glb --clip Run --time 0.5 --json | jq .bounds"}}},
            {"convert",
             "Write a model as .glb, .cnb or .cnj",
             DeclareConvert,
             {{"Open an old model in Blender", "maquette convert Content/tank.xnb tank.glb --unit-scale 0.01"},
              {"Compile it, to load at once", "maquette convert fox.gltf Content/fox.cnb"},
              {"Write JSON and sidecars, as CNA reads them", "maquette convert fox.glb Content/models/fox.cnj"}}},
            {"effect",
             "Compile an .fx file, and list its techniques and parameters",
             DeclareEffect,
             {{"Check an effect", "maquette effect Content/toon.fx -D BANDS=3 -I shaders/common"}}},
            {"completion",
             "Print a script with which bash completes these commands",
             DeclareCompletion,
             {{"Use it in this shell", "source <(maquette completion)"}},
             true},
            {"manual", "Print the man page", DeclareManual, {{"Read it", "maquette manual | man -l -"}}, true}};
}

std::vector<Example> ListFirstSteps() {
    return {{"Draw a model", "maquette render fox.glb -o fox.png"},
            {"See a command's flags and examples", "maquette render --help"}};
}

std::string WriteFooter(std::span<const Example> examples) {
    std::string footer = "Examples:";
    for (const Example& example : examples) footer += "\n  # " + example.Purpose + "\n  " + example.Line;
    return footer;
}

CommandUsage DescribeCommand(const CLI::App& command, std::vector<Example> examples) {
    CommandUsage usage{command.get_name(), command.get_description(), {}, std::move(examples)};
    for (const CLI::Option* option : command.get_options()) {
        FlagUsage flag{.Help = option->get_description(), .Repeats = option->get_items_expected_max() > 1};
        for (const std::string& name : option->get_snames()) flag.Names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) flag.Names.push_back("--" + name);
        if (option->get_items_expected_max() > 0) flag.Value = option->get_type_name();
        if (option->get_positional() && flag.Value.empty()) flag.Value = option->get_name(true);
        if (option->get_group() != "Options") flag.Group = option->get_group();
        usage.Flags.push_back(std::move(flag));
    }
    return usage;
}

Usage DescribeUsage(const CLI::App& app) {
    Usage usage{MAQUETTE_VERSION, ExitStatusHelp, DescribeCommand(app, ListFirstSteps())};
    for (const Command& command : ListCommands()) {
        usage.Commands.push_back(DescribeCommand(*app.get_subcommand(command.Name), command.Examples));
    }
    return usage;
}

ExitStatus ReportWrongUsage(const CLI::App& app, const CLI::ParseError& error) {
    const bool hasCommand = !app.get_subcommands().empty();
    std::string cause = error.what();
    if (!hasCommand) cause = app.remaining().empty() ? "no command was given" : "unknown word " + app.remaining()[0];
    const std::string command = hasCommand ? app.get_subcommands()[0]->get_name() + " " : "";
    PrintError(cause + "; see `maquette " + command + "--help`");
    return ExitStatus::WrongUsage;
}

}  // namespace

ExitStatus RunCommandLine(int argc, char** argv) {
    const std::string first = argc > 1 ? argv[1] : "";
    if (first == "view") BecomeViewer({argv + 2, argv + argc});

    CLI::App app("Loads, animates and draws 3D models.", "maquette");
    app.set_version_flag("--version", "maquette " MAQUETTE_VERSION, "Print the version and exit");
    app.require_subcommand(1);

    // Declaring flags takes time, so a command that is named first is the only one to get them.
    ExitStatus status = ExitStatus::Done;
    const std::vector<Command> commands = ListCommands();
    const auto named = std::ranges::find(commands, first, &Command::Name);
    for (const Command& command : commands) {
        if (named != commands.end() && !named->DescribesOthers && command.Name != first) continue;
        command.Declare(*app.add_subcommand(command.Name, command.Help)->footer(WriteFooter(command.Examples)), status);
    }
    app.footer(WriteFooter(ListFirstSteps()) + "\n\nExit status: " + ExitStatusHelp);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return PrintRequested(app, request);
    } catch (const CLI::ParseError& error) {
        return ReportWrongUsage(app, error);
    }
    return status;
}

}  // namespace maquette::command
