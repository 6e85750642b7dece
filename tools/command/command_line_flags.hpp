#pragma once

// The flags that several commands have. CLI11 is slow to compile, so only the command_line files include it.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "console.hpp"
#include "effect_file.hpp"
#include "flag_values.hpp"
#include "limit_flag.hpp"
#include "maquette/core/exception.hpp"
#include "model_flags.hpp"
#include "program.hpp"
#include "view.hpp"

namespace maquette::command {

/// Answers --help or --version. CLI11 would not notice a failure to print.
inline ExitStatus PrintRequested(const CLI::App& app, const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    PrintResult(text.str());
    return ExitStatus::Done;
}

inline CLI::Validator FiniteNumber() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && std::isfinite(value) ? "" : text + " is not a finite number";
    };
    return {check, ""};
}

inline CLI::Validator AboveZero() {
    const auto check = [](const std::string& text) {
        float value = 0;
        return CLI::detail::lexical_cast(text, value) && value > 0 ? "" : text + " is not above 0";
    };
    return {check, ""};
}

/// A flag that picks one of the file's clips, cameras or variants.
inline CLI::Option* AddChoice(CLI::App& command, const std::string& name, std::optional<std::string>& choice,
                              const std::string& help) {
    const auto store = [&choice](const std::string& text) { choice = text; };
    return command.add_option_function<std::string>(name, store, help)->type_name("NAME|INDEX");
}

/// A flag that may be repeated. `store` gets one word each time, and may throw ArgumentException.
template <class Store>
void AddRepeated(CLI::App& command, const std::string& name, const std::string& shape, const std::string& help,
                 Store store) {
    const auto read = [=](const std::vector<std::string>& words) {
        try {
            for (const std::string& word : words) store(word);
        } catch (const ArgumentException& error) {
            throw CLI::ValidationError(name, error.what());
        }
    };
    command.add_option_function<std::vector<std::string>>(name, read, help)->type_name(shape)->allow_extra_args(false);
}

inline void AddLoadFlags(CLI::App& command, LoadFlags& flags) {
    command
        .add_option(
            "--root", flags.Root,
            "The folder that references may not leave (default: the nearest one named Content, else the file's)")
        ->type_name("DIR");
    command.add_flag("--strict", flags.Strict, "Refuse a file that has warnings");
    std::string names;
    for (const std::string& name : ListLimitNames()) names += (names.empty() ? "" : ", ") + name;
    AddRepeated(command, "--limit", "NAME=VALUE", "Change what a load may spend, as in MaxFileBytes=8G: " + names,
                [&flags](const std::string& word) { SetLimit(flags.Limits, word); });
}

inline void AddModelFlags(CLI::App& command, ModelFlags& flags) {
    AddLoadFlags(command, flags.Load);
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

inline void AddCompilerFlags(CLI::App& command, CompilerFlags& flags) {
    AddRepeated(command, "-D", "NAME[=VALUE]", "Define a macro for the effect",
                [&flags](const std::string& word) { flags.Defines.push_back(word); });
    AddRepeated(command, "-I", "DIR", "Look for the effect's includes in this folder too",
                [&flags](const std::string& word) { flags.IncludeFolders.push_back(word); });
}

inline void AddEnvironmentFlag(CLI::App& command, std::string& file) {
    command.add_option("--env", file, "Light by this panorama, and not the built-in studio")->type_name("FILE.hdr");
}

inline CLI::Option* AddEffectFlag(CLI::App& command, std::string& file) {
    return command.add_option("--effect", file, "Draw every part with this effect")->type_name("FILE.fx");
}

inline void AddDeviceFlag(CLI::App& command, std::string& device) {
    command
        .add_option("--device", device,
                    "Part of a GPU's name, its index, or cpu (default: $MAQUETTE_DEVICE, else the best)")
        ->type_name("NAME|INDEX|cpu");
}

/// The viewer parses them, and the command needs them for completion and the man page.
inline void AddViewFlags(CLI::App& command, ViewOptions& options) {
    command.add_option("FILE", options.File, "The model")->type_name("");
    AddModelFlags(command, options.Model);
    command.get_option("--clip")->description("Play this clip");
    command.get_option("--time")->description("Pause the clip at this time, clamped to its length");
    AddEnvironmentFlag(command, options.Environment);
    AddEffectFlag(command, options.Effect);
    AddParsed(command, "--size", "WxH", "The window's size (default: 1280x800, if that fits)", ParseSize,
              [&options](const Point& size) {
                  if (size.X > 16384 || size.Y > 16384) {
                      throw CLI::ValidationError("--size", "a window is at most 16384 pixels a side");
                  }
                  options.Size = size;
              });
    command
        .add_option_function<float>(
            "--ui-scale", [&options](float scale) { options.UiScale = scale; },
            "The size of text and panels (default: by the screen's density)")
        ->type_name("S")
        ->check(FiniteNumber())
        ->check(CLI::Range(0.5, 4.0).description(""));
    AddDeviceFlag(command, options.Device);
}

/// Gives `render` its flags, and the callback that draws and sets `status`.
void DeclareRender(CLI::App& command, ExitStatus& status);

}  // namespace maquette::command
